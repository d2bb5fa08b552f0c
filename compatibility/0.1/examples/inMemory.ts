/** An agent whose files are in memory. It has the file tools and the code graph, and no shell. */
import { createAgent } from "@mortise/sdk"
import { openMemoryWorkspace } from "@mortise/testing"

const workspace = openMemoryWorkspace({ "add.js": "export const add = (a, b) => a - b\n" })

const { MORTISE_BASE_URL: baseUrl, MORTISE_MODEL: model = "" } = process.env
const agent = await createAgent({ model, baseUrl, workspace: workspace.layer, profile: "trusted" })
try {
  await agent.run("Fix the bug in add.js.")
  console.log(workspace.files()["add.js"])
} finally {
  await agent.close()
}
