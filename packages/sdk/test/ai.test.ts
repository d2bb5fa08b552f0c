import { makeTempFolder } from "@mortise/testing"
import { generateText, stepCountIs } from "ai"
import { MockLanguageModelV3 } from "ai/test"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { toAiSdkTools } from "../src/ai.ts"
import { createTools } from "../src/index.ts"

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } }
const reply = (unified, content) => ({ content, finishReason: { unified }, usage, warnings: [] })

it("gives the AI SDK's model text, images and refusals, with the schemas as they are", async () => {
  const { home, remove, root } = makeTempFolder({ "a.txt": "oak\n" })
  Fs.writeFileSync(`${root}/a.png`, Buffer.from(PNG, "base64"))
  const mortise = await createTools({ cwd: root, home })
  onTestFinished(() => mortise.close().finally(remove))
  const calls = [
    ["read_file", { file_path: "a.txt" }],
    ["use_tool", { name: "read_file", args: { path: "a.png" } }],
    ["write_file", { path: "b.txt", content: "" }]
  ].map(([toolName, input], id) => ({ type: "tool-call", toolCallId: `${id}`, toolName, input: JSON.stringify(input) }))
  const replies = [reply("tool-calls", calls), reply("stop", [{ type: "text", text: "Done." }])]
  const model = new MockLanguageModelV3({ doGenerate: async () => replies.shift() })

  const tools = await toAiSdkTools(mortise)
  expect((await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(5) })).text).toBe("Done.")

  const [first, second] = model.doGenerateCalls
  expect(first.tools.map(({ inputSchema, name }) => [name, inputSchema]))
    .toEqual((await mortise.list()).map(({ name, parameters }) => [name, parameters]))
  expect(second.prompt.at(-1).content.map(({ output }) => output)).toMatchObject([
    { type: "text", value: expect.stringContaining("1\toak") },
    { type: "content", value: [{ type: "text" }, { type: "image-data", data: PNG, mediaType: "image/png" }] },
    { type: "error-text", value: expect.stringMatching(/approv/i) }
  ])
  expect(Fs.existsSync(`${root}/b.txt`)).toBe(false)
})
