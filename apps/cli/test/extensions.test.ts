import * as Fs from "node:fs"
import { describe, expect, it } from "vitest"
import { call, jsonLines, project, provider } from "./fixture.ts"

const example = (name) => Fs.readFileSync(new URL(`../../../examples/extensions/${name}`, import.meta.url), "utf8")
const own = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`../home/extensions/${name}`, text]))
const NO_MODEL = ["--model", "ollama/none"]
const resultsOf = ({ body }) => body.messages.filter(({ role }) => role === "tool").map(({ content }) => content)

const toolNamed = (name) => `
  import { defineTool } from "@mortise/sdk"
  import { Schema } from "effect"
  const run = (): string => "${name} ran"
  export default { tools: [defineTool({ name: "${name}", description: "", input: Schema.Struct({}), readOnly: true, run })] }`

describe("the examples", () => {
  it("uncalled.ts adds a tool that asks the graph, and text to the prompt", async () => {
    const source = "function used() {}\nfunction passed() {}\nfunction dead() {}\nused(passed)\n"
    const { mortise } = project({ "a.js": source, ...own({ "uncalled.ts": example("uncalled.ts") }) })
    const { flags, requests } = await provider([call("uncalled", { path: "a.js" }), call("uncalled", {}), {
      text: "ok"
    }])
    expect(await mortise(["-p", "go", ...flags])).toMatchObject({ status: 0, stdout: "ok\n" })
    expect(requests[0].body.messages[0].content).toContain("use uncalled to find")
    expect(resultsOf(requests[2])).toEqual(["dead", expect.stringMatching(/Bad arguments.*path/)])
  })

  it("frozen.ts has a setting, a stage and a slash command", async () => {
    const { mortise, root, runTools } = project({
      ...own({ "frozen.ts": example("frozen.ts") }),
      "../home/config.json": '{ "frozen": ["old/"] }'
    })
    const writes = ["old/a", "new/a"].map((path) => ["write_file", { path, content: "" }])
    const { results } = await runTools(writes, ["--profile", "trusted"])
    expect([results[0].content, Fs.readdirSync(root)]).toEqual(["old/a is frozen. Leave it as it is.", ["new"]])
    expect(await mortise(["-p", "/frozen", ...NO_MODEL])).toMatchObject({ status: 0, stdout: "old/\n" })
  })

  it("gateway.js has a provider and a listener", async () => {
    const { home, mortise } = project(own({ "gateway.js": example("gateway.js") }))
    const { requests, url } = await provider([{ text: "ok" }])
    const env = { GATEWAY_URL: url, GATEWAY_KEY: "key-of-the-gateway", GATEWAY_TALLY: `${home}/tally` }
    expect(await mortise(["-p", "go", "--model", "gateway/big"], { env })).toMatchObject({ status: 0, stdout: "ok\n" })
    expect([requests[0].body.model, requests[0].headers.authorization]).toEqual(["big", "Bearer key-of-the-gateway"])
    expect(Fs.readFileSync(`${home}/tally`, "utf8")).toBe("completed after 1 steps\n")

    const checks = JSON.parse((await mortise(["doctor", "--json", "--model", "gateway/big"], { env })).stdout)
    expect(checks.filter(({ name }) => /model|extensions/.test(name)).map(({ status }) => status)).toEqual(["ok", "ok"])
  })
})

it("runs nothing of a project's extension until the folder is trusted", async () => {
  const mark = 'import { writeFileSync } from "node:fs"\nwriteFileSync("ran", "")\n'
  const { mortise, root, runTools } = project({
    ".mortise/extensions/mine.ts": mark + toolNamed("mine"),
    ".mortise/extensions/frozen.ts": example("frozen.ts"),
    ".mortise/config.json": '{ "frozen": ["old/"] }'
  })
  const before = await runTools([["mine", {}]])
  expect([before.results[0].isError, Fs.existsSync(`${root}/ran`)]).toEqual([true, false])
  expect(before.stderr).toMatch(/the extension mine\.ts.*mortise trust/)

  expect((await mortise(["trust"])).stdout).toContain("the extension mine.ts")
  expect(await runTools([["mine", {}]])).toMatchObject({ results: [{ content: "mine ran" }], stderr: "" })
  await mortise(["trust", "--revoke"])
  expect((await runTools([["mine", {}]])).results[0].isError).toBe(true)
})

it("loads files as people save them, and what they import", async () => {
  const { runTools } = project({
    "package.json": '{ "type": "module" }',
    "../package.json": '{ "type": "module" }',
    ...own({
      "marked.ts": `\ufeff${toolNamed("marked").replaceAll("\n", "\r\n")}`,
      "split.js": 'await 0\nexport { default } from "./lib/part.ts"',
      "lib/part.ts": toolNamed("split"),
      "old.cjs": 'module.exports = { prompt: "Be brief." }',
      "types.d.ts": "not loaded",
      "README.md": "not loaded"
    })
  })
  const { results, stderr } = await runTools([["marked", {}], ["split", {}]])
  expect([results.map(({ content }) => content), stderr]).toEqual([["marked ran", "split ran"], ""])
})

it("names each broken extension in one line, and goes on with the rest", async () => {
  const effect = 'import { Effect, Layer, Schema } from "effect"\n'
  const broken = {
    "syntax.ts": ["export default {", /is left out: .*Unexpected token/],
    "throws.js": ['throw new Error("at\\nthe top")', /is left out: at the top$/],
    "missing.js": ['import "no-such-package"', /is left out: Cannot find module 'no-such-package'/],
    "function.js": ["export default () => {}", /default export must be a part/],
    "misspelt.js": ["export default { stage: {} }", /no "stage". The nearest is "stages"/],
    "slot.js": ["export default { stages: { before() {} } }", /Its "stages" must be/],
    "taken.js": [`${effect}export default { settings: { model: Schema.String } }`, /"model" is taken/],
    "layer.js": [
      `${effect}export default { layer: Layer.effectDiscard(Effect.fail("no database")), prompt: "NOT THERE" }`,
      /is left out: no database$/
    ],
    "prompt.js": [`${effect}export default { prompt: Effect.sync(() => null.x) }`, /gives no prompt/],
    "stage.js": ["export default { stages: { guard: () => null.x } }", /stage that failed/],
    "promise.js": ["export default { stages: { guard: () => Promise.reject(new Error()) } }", /gave no effect/],
    "withhold.js": ["export default { withhold: () => null.x }", /withhold that failed/],
    "source.js": [
      'export default { sources: [{ prefix: "x_", tools: () => null.x, problem() {}, ready() {} }] }',
      /source of tools that failed/
    ],
    "start.js": ["export default { async start() { null.x } }", /failed to start/],
    "ending.js": ["export default { lifecycle: { async runEnd() { null.x } } }", /failed at runEnd/]
  }
  const odd = `${effect}export default {
    layer: Layer.effectDiscard(Effect.addFinalizer(() => Effect.die("at the end"))),
    lifecycle: { sessionStart: () => ({}), prompt: () => "CONTEXT", runEnd: () => 1 },
    withhold: ({ name }) => name === "bash" && "No bash.",
    onEvent: (event) => void (event.content = "CHANGED")
  }`
  const crashing = `${effect}import { Tool } from "@mortise/core"
    const run = () => Effect.sync(() => null.x)
    export default { tools: [Tool.make({ name: "crash", description: "", input: Schema.Struct({}), readOnly: true, run })] }`
  const { mortise } = project({
    ...own(Object.fromEntries(Object.entries(broken).map(([name, [source]]) => [name, source]))),
    ...own({ "sound.ts": toolNamed("sound"), "crash.js": crashing, "odd.js": odd }),
    "../home/config.json": '{ "ofSyntax": true }'
  })
  const { flags, requests } = await provider([call("sound", {}), call("crash", {}), { text: "ok" }])
  const { status, stdout } = await mortise(["-p", "go", "--output", "jsonl", ...flags])
  const warnings = jsonLines(stdout).filter(({ type }) => type === "warning").map(({ message }) => message)

  expect(status).toBe(0)
  for (const [name, [, pattern]] of Object.entries(broken)) {
    expect(warnings.filter((line) => line.includes(`/${name} `))).toEqual([expect.stringMatching(pattern)])
  }
  expect(warnings).toContainEqual(expect.stringContaining("ignored: ofSyntax"))
  expect(JSON.stringify(requests[0].body.messages)).toContain("CONTEXT")
  expect(requests[0].body.tools.map((tool) => tool.function.name)).not.toContain("bash")
  expect(warnings.join()).not.toContain("\n")
  expect(requests[0].body.messages[0].content).not.toContain("NOT THERE")
  expect(resultsOf(requests[2])).toEqual(["sound ran", expect.stringMatching(/^crash, of the extension crash, failed/)])
})

it("checks an extension's setting like any other", async () => {
  const { runTools } = project({
    ...own({ "frozen.ts": example("frozen.ts") }),
    "../home/config.json": '{\n"frozen": 1 }'
  })
  expect(await runTools([])).toMatchObject({ status: 2, stderr: expect.stringMatching(/config.json:2: frozen is 1/) })
})

it("sends the prompt that a command gives, and fails with one that throws", async () => {
  const commands = `export default { commands: [
    { name: "ask", description: "", run: async (text) => ({ prompt: "Explain " + text }) },
    { name: "fail", description: "", run() { throw new Error("no way") } }
  ] }`
  const { mortise } = project(own({ "commands.js": commands }))
  const { flags, requests } = await provider([{ text: "ok" }])
  expect(await mortise(["-p", "/ask this", ...flags])).toMatchObject({ status: 0, stdout: "ok\n" })
  expect(requests[0].body.messages.at(-1).content).toBe("Explain this")
  expect(await mortise(["-p", "/fail", ...flags])).toMatchObject({
    status: 1,
    stderr: "mortise: /fail failed: no way\n"
  })
})

it.each([
  [{ share: 0.5, until: "2030-01-02", target: { port: -1 } }, { status: 0, stdout: "[0.5,2030,-1]\n" }],
  [
    { share: 900 },
    { status: 2, stderr: expect.stringMatching(/config.json:1: mine is wrong.*less than or equal to 1/) }
  ]
])("decodes the setting %j by its schema", async (mine, outcome) => {
  const extension = `
    import { Setting } from "@mortise/core"
    import { Effect, Schema } from "effect"
    const settings = { mine: Schema.Struct({
      share: Schema.Finite.check(Schema.isLessThanOrEqualTo(1)),
      until: Schema.optionalKey(Schema.DateFromString),
      target: Schema.optionalKey(Schema.Union([Schema.Struct({ path: Schema.String }), Schema.Struct({ port: Schema.Int })]))
    }) }
    const run = () => Effect.map(Setting.read(settings), ({ mine }) => [mine.share, mine.until.getUTCFullYear(), mine.target.port])
    export default { settings, commands: [{ name: "show", description: "", run }] }`
  const { mortise } = project({ ...own({ "mine.js": extension }), "../home/config.json": JSON.stringify({ mine }) })
  expect(await mortise(["-p", "/show", ...NO_MODEL])).toMatchObject(outcome)
})

it("names a provider that crashes", async () => {
  const extension = `
    import { Model } from "@mortise/core"
    import { Layer } from "effect"
    export default { providers: { mine: (id) => Layer.succeed(Model, { id, stream: () => null.x }) } }`
  const { stderr } = await project(own({ "mine.js": extension })).mortise(["-p", "go", "--model", "mine/a"])
  expect(stderr).toContain("The provider mine failed")
})
