import { createAgent } from "@mortise/sdk"
import { openMemoryWorkspace, scriptedModel } from "@mortise/testing"
import { deepStrictEqual } from "node:assert"

const workspace = openMemoryWorkspace()
const model = scriptedModel([{ calls: [{ name: "write_file", args: { path: "a.txt", content: "hi" } }] }, { text: "Done." }])
const agent = await createAgent({ model: model.layer, workspace: workspace.layer, profile: "trusted" })
await agent.run("Write a.txt.").finally(agent.close)
deepStrictEqual(workspace.files(), { "a.txt": "hi" })
