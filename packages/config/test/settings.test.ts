import { makeTempFolder } from "@mortise/testing"
import { Effect, Schema } from "effect"
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { describe, expect, it, onTestFinished } from "vitest"
import { loadSettings, projectRecord } from "../src/index.ts"

/** What a part might add. */
const sections = { web: Schema.Struct({ trustProxy: Schema.optionalKey(Schema.Boolean) }) }

const text = (value) => (typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value))

const load = async ({ env = {}, flags, project = "", trusted, user = "" }) => {
  const folder = makeTempFolder({ ".mortise/config.json": text(project), "../home/config.json": text(user) })
  onTestFinished(() => folder.remove())
  const place = { cwd: folder.root, home: folder.home, env }
  if (trusted) await Effect.runPromise(projectRecord(place).update(() => ({ trusted })))
  return { place, ...await Effect.runPromise(loadSettings(place, flags, { sections })) }
}

it("flags win, then the environment, the project and the user; lists add up", async () => {
  const { options } = await load({
    user: {
      model: "ollama/user",
      maxSteps: 1,
      maxRetries: 1,
      permissions: { profile: "trusted", toolBlocklist: ["a"] }
    },
    project: { model: "ollama/project", maxSteps: 2, permissions: { profile: "standard", toolBlocklist: ["b"] } },
    env: { MORTISE_MODEL: "ollama/env", MORTISE_PROFILE: "Restricted" },
    flags: { model: "ollama/flag" },
    trusted: true
  })
  expect(options).toMatchObject({
    model: "ollama/flag",
    profile: "restricted",
    maxSteps: 2,
    maxRetries: 1,
    toolBlocklist: ["a", "b"]
  })
})

it("an address set for one provider is not used for another", async () => {
  const user = { model: "ollama/a", baseUrl: "http://127.0.0.1:1/v1" }
  expect((await load({ user, flags: { model: "ollama/b" } })).options.baseUrl).toBe(user.baseUrl)
  expect((await load({ user, flags: { model: "deepseek/b" } })).options.baseUrl).toBeUndefined()
})

describe("a folder that is not trusted", () => {
  const loosening = {
    model: "openai-compatible/x",
    baseUrl: "http://127.0.0.1:1",
    permissions: { profile: "trusted", commandAllowPatterns: [".*"] },
    sandbox: {
      mode: "off",
      layer: "docker",
      image: "x",
      network: true,
      writable: ["/"],
      readOnly: ["~/.ssh"],
      maxMemoryMb: 0
    }
  }

  it("cannot loosen anything, until it is trusted", async () => {
    const { needTrust, options, place } = await load({ project: loosening })
    expect(options).toEqual({ ...place, sandbox: {} })
    expect(needTrust).toHaveLength(11)
    expect((await load({ project: loosening, trusted: true })).options).toMatchObject({
      profile: "trusted",
      sandbox: loosening.sandbox
    })
  })

  it("cannot leave the check of addresses to a proxy", async () => {
    const { needTrust, options } = await load({ project: { web: { trustProxy: true } } })
    expect(options.web?.trustProxy).toBeUndefined()
    expect(needTrust).toEqual(["web.trustProxy"])
  })

  it("cannot undo what the user tightened", async () => {
    const { options } = await load({
      user: { permissions: { profile: "restricted", commandDenyPatterns: ["a"] }, sandbox: { mode: "on" } },
      project: { permissions: { profile: "standard", commandDenyPatterns: [] }, sandbox: { mode: "auto" } }
    })
    expect(options).toMatchObject({ profile: "restricted", commandDenyPatterns: ["a"], sandbox: { mode: "on" } })
  })

  it("can tighten", async () => {
    const permissions = { profile: "restricted", commandDenyPatterns: ["a"], toolBlocklist: ["bash"] }
    const sandbox = { mode: "on", network: false, hidden: ["data"] }
    expect(await load({ user: { sandbox: { network: true } }, project: { permissions, sandbox } }))
      .toMatchObject({ needTrust: [], options: { ...permissions, sandbox } })
  })
})

it.each([
  ["comments and trailing commas", '// mine\n{ /* a */ "permissions": { "profile": "restricted", }, }'],
  ["a BOM and CRLF", '\ufeff{\r\n"permissions": {\r\n"profile": "restricted" // a\r\n}\r\n}\r\n'],
  ["UTF-16", Buffer.from('\ufeff{"permissions":{"profile":"restricted"}}', "utf16le")],
  ["other letter case", '{ "Permissions": { "PROFILE": "Restricted", "tool_blocklist": null } }']
])("reads a file with %s", async (_, user) => {
  expect((await load({ user })).options.profile).toBe("restricted")
})

it.each([
  ['{\n"permisions": {} }', /config\.json:2: There is no setting "permisions"\. The nearest is "permissions"/],
  ['{ "profile": "trusted" }', /nearest is "permissions\.profile"/],
  ['{ "permissions": { "profile": "trused" } }', /permissions\.profile is "trused".*nearest is "trusted"/],
  ['{ "sandbox": { "mode": false } }', /nearest is "off"/],
  ['{ "sandbox": "on" }', /must be an object, with keys such as "mode"/],
  ['{ "permissions": { "toolBlocklist": "bash" } }', /must be a list/],
  ['{ "permissions": { "commandDenyPatterns": ["a", "("] } }', /commandDenyPatterns\[1\] .* regular expression/],
  ['{ "maxSteps": 0, "maxRetries": "1" }', /maxSteps is 0.*\n.*maxRetries is "1"/],
  ['{ "model": "a", "Model": "b" }', /model is given twice/],
  ['{ "__proto__": {} }', /no setting "__proto__"/],
  ['{ "model": "a"\n "baseUrl": "b" }', /:2: This is not JSON: comma expected/],
  ['{ "version": 2, "future": 1 }', /needs a newer Mortise\.$/],
  ["[".repeat(100_000), /more than 1000 lists/]
])("names the mistake in file %#", async (project, message) => {
  await expect(load({ project })).rejects.toThrow(message)
})

it("leaves a folder's record of a newer version untouched", async () => {
  const { place } = await load({ trusted: true })
  const file = `${place.home}/projects/${readdirSync(`${place.home}/projects`)[0]}`
  writeFileSync(file, '{"version":99}')
  await expect(Effect.runPromise(projectRecord(place).update(() => ({})))).rejects.toThrow("newer Mortise")
  expect(readFileSync(file, "utf8")).toBe('{"version":99}')
})
