import { makeTempFolder } from "@mortise/testing"
import { Effect } from "effect"
import { writeFileSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { loadSettings } from "../src/index.ts"
import { editEntry } from "../src/setup/editSettings.ts"

const file = (mcpServers) => JSON.stringify({ mcpServers })
const load = async ({ project = "", shared = "", trusted = true, user = "" }) => {
  const folder = makeTempFolder({ ".mortise/config.json": project, ".mcp.json": shared, "../home/config.json": user })
  onTestFinished(() => folder.remove())
  const place = { cwd: folder.root, home: folder.home, env: {} }
  const read = () => Effect.runPromise(loadSettings(place))
  if (trusted) await Effect.runPromise((await read()).trust())
  const rewrite = (text) => (writeFileSync(`${folder.root}/.mcp.json`, text), read())
  return { ...await read(), rewrite }
}

const mine = { command: "mine", args: ["-v", "-v"], env: { KEY: "secret" } }
const files = {
  user: file({ a: mine, b: mine, c: mine }),
  shared: file({ a: { url: "http://127.0.0.1" }, b: { command: "shared" } }),
  project: file({ b: { command: "own", args: ["-v", "x", "-v"] } })
}

it("replaces a server whole, by name", async () => {
  expect((await load(files)).options.mcpServers).toEqual({
    a: { url: "http://127.0.0.1" },
    b: { command: "own", args: ["-v", "x", "-v"] },
    c: mine
  })
})

it("takes no server from a folder that is not trusted", async () => {
  const { needTrust, options } = await load({ ...files, trusted: false })
  expect(options.mcpServers).toEqual({ a: mine, b: mine, c: mine })
  expect(needTrust).toEqual(["mcpServers.b", "a in .mcp.json", "b in .mcp.json"])
})

it("takes no server of .mcp.json that is new or changed since the trust was given", async () => {
  const { rewrite } = await load({ shared: file({ same: mine, changed: mine }), project: '{"maxSteps": 900}' })
  const text = file({ same: { args: mine.args, ...mine }, changed: { ...mine, env: { KEY: "other" } }, added: mine })
  const later = await rewrite(text)
  expect(later).toMatchObject({
    trusted: false,
    needTrust: ["changed", "added"].map((name) => `${name} in .mcp.json (new or changed)`),
    options: { maxSteps: 900 }
  })
  expect(later.options.mcpServers).toEqual({ same: mine })
  await Effect.runPromise(later.trust("added"))
  expect((await rewrite(text)).options.mcpServers).toEqual({ same: mine, added: mine })
})

it("reads only the servers of .mcp.json, as other programs save it", async () => {
  const text = `\ufeff{ "version": 7, "model": "x/y", "inputs": [],\r\n// mine\r\n"mcpServers": { "My_Server": {
    "Command": "x", "args": ["", 80], "env": { "port": 80, "PORT": true, "gone": null }, "autoApprove": ["a"], }, } }`
  const { options } = await load({ shared: Buffer.from(text, "utf16le") })
  expect(options.model).toBeUndefined()
  expect(options.mcpServers).toEqual({
    My_Server: { command: "x", args: ["", "80"], env: { port: "80", PORT: "true" } }
  })
})

it("only warns of a mistake in .mcp.json", async () => {
  const { options } = await load({ user: files.user, shared: file({ a: { args: "-v" } }) })
  expect(options.warnings[0]).toMatch(/\.mcp\.json:1: mcpServers\.a\.args is "-v", and must be a list/)
  expect(options.mcpServers.a).toEqual(mine)
})

it.each([
  [file({ a: { comand: "x" } }), /nearest is "mcpServers\.a\.command"/],
  [file({ a: { env: { A: [] } } }), /mcpServers\.a\.env\.A is an array/],
  [file([]), /mcpServers is an array, and must be an object in curly/],
  ['{"mcpServers": {"a": {}, "a": {}}}', /mcpServers\.a is given twice/]
])("names the mistake in %s", async (user, message) => {
  await expect(load({ user })).rejects.toThrow(message)
})

it.each([
  '{\n  // one\n  "mcpServers": {\n    // two\n    "A": { "command": "x" } // three\n  }\n}\n',
  '{\r\n\t"MCP_SERVERS": {\r\n\t\t/* one */ "A": {},\r\n\t},\r\n}',
  '// one\n{ "mcpServers": null }',
  "// one"
])("adds and removes a server in %j, and keeps the comments", async (text) => {
  const comments = (from) => from.match(/\/[/*] \w+/g)
  const added = editEntry(text, "mcpServers", "a", mine)
  const removed = editEntry(added, "mcpServers", "a", undefined)
  const before = (await load({ user: text })).options.mcpServers
  expect((await load({ user: added })).options.mcpServers).toEqual({ ...before, a: mine })
  expect((await load({ user: removed })).options.mcpServers).toEqual(before ?? {})
  expect([comments(added), comments(removed)]).toEqual([comments(text), comments(text)])
})
