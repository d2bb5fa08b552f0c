import { resolveEndpoint } from "@mortise/adapters-llm"
import { makeTempFolder } from "@mortise/testing"
import { Effect, Redacted, Result } from "effect"
import { readFileSync, statSync } from "node:fs"
import { createServer } from "node:http"
import { expect, it, onTestFinished } from "vitest"
import { checkProvider, loadCommands, loadSettings, saveSetup } from "../src/index.ts"

const run = Effect.runPromise
const placeWith = (files = {}) => {
  const folder = makeTempFolder(files)
  onTestFinished(() => folder.remove())
  return { cwd: folder.root, home: folder.home, env: {} }
}
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le")

it.each([
  ["", '{\n  "model": "ollama/m"\n}\n'],
  ["// mine", '// mine\n{\n  "model": "ollama/m"\n}\n'],
  ['{\n\t"maxSteps": 1 // few\n}', '{\n\t"model": "ollama/m",\n\t"maxSteps": 1 // few\n}'],
  [utf16('{\r\n "Model": "a/b", // é\r\n "base_url": "http://x"\r\n}'), utf16('{\r\n "Model": "ollama/m" // é\r\n}')]
])("edits the settings in place (%#)", async (before, after) => {
  const place = placeWith({ "../home/config.json": before })
  await run(saveSetup(place, { model: "ollama/m" }))
  expect(readFileSync(`${place.home}/config.json`, "latin1")).toBe(Buffer.from(after).toString("latin1"))
})

it.each(["config.json", "credentials.json"])("leaves a newer %s untouched", async (name) => {
  const place = placeWith({ [`../home/${name}`]: '{"version":2}' })
  await expect(run(saveSetup(place, { model: "openai/m", apiKey: "k" }))).rejects.toThrow("newer Mortise")
  expect(readFileSync(`${place.home}/${name}`, "utf8")).toBe('{"version":2}')
})

it("keeps keys private, and gives each only to its own address", async () => {
  const place = placeWith()
  const baseUrl = "http://localhost:1/v1"
  await run(saveSetup(place, { model: "anthropic/m", apiKey: "plain" }))
  await run(saveSetup(place, { model: "openai/m", apiKey: " bound\n", baseUrl }))
  expect(statSync(`${place.home}/credentials.json`).mode & 0o777).toBe(0o600)
  const keyFor = async (spec, env = {}) => {
    const { options } = await run(loadSettings({ ...place, env }))
    const key = Result.getOrUndefined(resolveEndpoint(spec, options.env))?.apiKey
    return key && Redacted.value(key)
  }
  expect(await keyFor({ model: "openai/m", baseUrl: `${baseUrl}/` })).toBe("bound")
  expect(await keyFor({ model: "openai/m" })).toBeUndefined()
  expect(await keyFor({ model: "anthropic/m" })).toBe("plain")
  expect(await keyFor({ model: "anthropic/m" }, { ANTHROPIC_API_KEY: "own" })).toBe("own")
})

it("proves a key although the list is public, and ranks the models", async () => {
  const ids = ["claude-sonnet-4.5", "gpt-5", "claude-sonnet-4-20250514", "gpt-5-mini", "aardvark", "a-embed"]
  const server = createServer(({ headers, url }, response) => {
    response.statusCode = url === "/v1/key" && headers.authorization !== "Bearer good" ? 401 : 200
    response.end(JSON.stringify({ data: ids.map((id) => ({ id })) }))
  })
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))
  onTestFinished(() => void server.close())
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`
  const check = (apiKey) => run(checkProvider({ provider: "openrouter", baseUrl, apiKey }))
  await expect(check("bad")).rejects.toThrow("answered 401")
  expect((await check("good")).map(({ id }) => id)).toEqual(ids.map((id) => `openrouter/${id}`))
})

it.each([
  ["Fix it.", " now ", "Fix it.\n\nnow"],
  ["Fix $ARGUMENTS", "$1 $& $ARGUMENTS", "Fix $1 $& $ARGUMENTS"],
  ["$2|$1|$3 for $10", `"a b" don't`, "don't|a b| for $10"],
  [utf16("---\r\nargument-hint: [a] [b]\r\n---\r\n!`date` $1"), "x", "!`date` x"]
])("expands a command (%#)", async (text, args, expected) => {
  const { commands, warnings } = await run(loadCommands(placeWith({ ".claude/commands/git/Fix.md": text })))
  expect([commands[0].name, commands[0].expand(args), warnings]).toEqual(["git:fix", expected, []])
  expect(commands[0].argumentHint).toBe(typeof text === "string" ? undefined : "[a] [b]")
})
