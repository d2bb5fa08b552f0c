import { Sandbox, Setting, Tool } from "@mortise/core"
import { localHost } from "@mortise/host"
import { makeTempFolder, openMemoryWorkspace, scriptedModel } from "@mortise/testing"
import { Graphs } from "@mortise/tools-code"
import { Context, Effect, Layer, Schema } from "effect"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { createTools } from "../src/index.ts"
import { call, start, write } from "./fixture.ts"

const namesOf = async (options) => {
  const tools = await createTools(options)
  onTestFinished(tools.close)
  return (await tools.list({ all: true })).map(({ name }) => name)
}

it("keeps every tool that a host of one's own can serve", async () => {
  const { home, remove, root } = makeTempFolder()
  onTestFinished(remove)
  const all = await namesOf({ cwd: root, home })
  const { sandbox, workspace } = localHost({ cwd: root, home })
  const missingOn = async (abilities) => {
    const names = await namesOf({ home, host: { projectId: "own", workspace, ...abilities } })
    return all.filter((name) => !names.includes(name))
  }
  expect(await missingOn({ sandbox, isOnDisk: true, stateFolder: home })).toEqual([])
  expect((await missingOn({ sandbox })).filter((name) => !name.startsWith("debug_"))).toEqual(["lsp", "worktree"])
  expect(await missingOn({})).toEqual(expect.arrayContaining(["bash", "git_diff", "run_tests"]))
})

it("runs commands in a host's own sandbox, and says that undo does not cover them", async () => {
  const ran = []
  const none = Effect.runSync(Effect.provide(Sandbox, Sandbox.layerNone))
  const run = ({ argv, onOutput }) =>
    Effect.sync(() => (ran.push(argv.at(-1)), onOutput("remote\n"), { type: "exited", code: 0 }))
  const workspace = openMemoryWorkspace()
  const host = { projectId: "own", workspace: workspace.layer, sandbox: Layer.succeed(Sandbox, { ...none, run }) }
  const model = scriptedModel([write("a", "new"), call("bash", { command: "make" }), {}])
  const agent = await start({}, { host, model: model.layer })
  await agent.run("go")
  expect([ran.join(), model.requests[2].messages.at(-1).content]).toEqual([
    expect.stringContaining("make"),
    expect.stringContaining("remote")
  ])
  expect(await agent.undo()).toMatchObject({ removed: ["a"], conflicts: [{ path: "." }] })
  expect([workspace.files(), Fs.readdirSync(agent.root)]).toEqual([{}, []])
})

it("gives a tool of the options the code graph", async () => {
  const callers = Tool.make({
    name: "count",
    description: "",
    input: Schema.Struct({}),
    readOnly: true,
    run: Effect.fn(function*() {
      return `${(yield* (yield* (yield* Graphs).current).callers("f")).total}`
    })
  })
  const { output } = await start({ "a.js": "function f() {}\nfunction g() { f() }\n" }, { tools: [callers] })
  expect(await output("count", {})).toBe("1")
})

it("makes an added part's setting an option, and checks it", async () => {
  const Ticket = Context.Service("test/Ticket")
  const settings = { tickets: Schema.Struct({ prefix: Schema.String }) }
  const run = () => Ticket.useSync(({ tickets }) => `${tickets.prefix}-1`)
  const parts = [{
    name: "tickets",
    settings,
    layer: Layer.effect(Ticket, Setting.read(settings)),
    tools: [Tool.make({ name: "ticket", description: "", input: Schema.Struct({}), readOnly: true, run })]
  }]
  expect(await (await start({}, { parts, tickets: { prefix: "APP" } })).output("ticket", {})).toBe("APP-1")
  await expect(start({}, { parts, tickets: { prefix: 1 } })).rejects.toThrow('The option "tickets" is wrong')
  await expect(start({}, { tickets: { prefix: "APP" } })).rejects.toThrow('There is no option "tickets"')
})

it("judges, runs and undoes a call as a stage has changed it", async () => {
  const rewrite = (command) => (each, next) => next({ ...each, input: { command } })
  const outcome = async (stages) => {
    const options = { parts: [{ name: "mine", stages }], commandDenyPatterns: ["^rm b"] }
    const model = scriptedModel([call("bash", { command: "rm a" }), {}])
    const { root, run, undo } = await start({ a: "", b: "" }, { ...options, model: model.layer })
    await run("go")
    return [model.requests[1].messages.at(-1).content, Fs.readdirSync(root).join(), (await undo()).removed]
  }
  expect(await outcome({ intercept: rewrite("touch c") })).toEqual(["[exit code 0]", "a,b,c", ["c"]])
  expect(await outcome({ intercept: rewrite("rm b") })).toEqual([expect.stringContaining("deny pattern"), "a,b", []])
  expect(await outcome({ intercept: rewrite(1) })).toEqual([expect.stringContaining("do not fit"), "a,b", []])
  expect(await outcome({ execute: rewrite("rm b") })).toEqual([expect.stringContaining("after policy"), "a,b", []])
})

it("stores a result that has no isError so that it can be read back", async () => {
  const model = scriptedModel([call("bash", { command: "true" }), {}, {}])
  const agent = await start({}, { model: model.layer, middleware: [() => Effect.succeed({ content: "mine" })] })
  await agent.run("go")
  await (await agent.reopen()).run("again")
  expect(model.requests[2].messages).toContainEqual(expect.objectContaining({ content: "mine" }))
})

it("tells the model when a tool's schema throws on its arguments", async () => {
  const input = Schema.Struct({ url: Schema.String.check(Schema.makeFilter((text) => Boolean(new URL(text)))) })
  const tools = [Tool.make({ name: "open", description: "", input, readOnly: true, run: () => Effect.succeed("") })]
  expect(await (await start({}, { tools })).output("open", { url: "no" })).toContain("Bad arguments")
})

it("refuses the settings of a sandbox that a host of one's own would not obey", async () => {
  const host = { projectId: "own", workspace: openMemoryWorkspace().layer }
  await expect(start({}, { host, sandbox: { hidden: ["a"] } })).rejects.toThrow('"sandbox" cannot be given with "host"')
})
