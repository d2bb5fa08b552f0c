import { describe, expect, it } from "@effect/vitest"
import {
  Advice,
  byteLength,
  Dispatcher,
  InfrastructureError,
  Registry,
  Tool,
  ToolFailure,
  Workspace
} from "@mortise/core"
import { snapshot } from "@mortise/testing"
import { Deferred, Effect, Fiber, Result, Schema } from "effect"
import { TestClock } from "effect/testing"
import { callPath, logged, tool } from "./fixture.ts"

const run = (...calls) =>
  Dispatcher.use((dispatcher) =>
    dispatcher.run(calls.map(([name, args], id) => ({ id: `${id}`, name, arguments: args })))
  )
const call = (name, args) => Effect.map(run([name, args]), ([{ result }]) => result)
const said = (text) => () => Effect.succeed(text)

const create = Tool.writer({
  name: "create",
  description: "",
  input: Schema.Struct({ path: Schema.String }),
  paths: ({ path }) => [path],
  plan: ({ path }) =>
    Effect.succeed({
      changes: [{ type: "write", path, before: undefined, after: Buffer.from("new\n") }],
      summary: "made"
    })
})

describe("the registry", () => {
  const tools = [tool("b", said("first")), tool("a", said(""), { tier: "lazy" }), tool("b", said("second"))]
  const names = (list) => list.map(({ name }) => name)

  it.effect("sorts, filters, shadows and takes subsets", () =>
    Effect.gen(function*() {
      const registry = yield* Registry
      registry.register(tool("c", said("")), { tier: "profile" })
      expect(names(registry.list())).toEqual(["a", "b", "c"])
      expect(["core", "profile", "lazy"].map((tier) => names(registry.list(tier)))).toEqual([["b"], ["c"], ["a"]])
      expect(names(registry.subset(["c", "a", "unknown"]).list())).toEqual(["a", "c"])
      expect(registry.subset([]).list()).toEqual([])
      expect((yield* call("b")).content).toBe("second")
    }).pipe(Effect.provide(callPath(tools))))

  it.effect("binds a copy to another root", () =>
    Effect.gen(function*() {
      const registry = yield* Registry
      const rootOf = (of) => Effect.flatMap(Result.getOrThrow(of.find("root")).prepare({}), ({ execute }) => execute)
      expect((yield* rootOf(yield* registry.withRoot("tree"))).content).toBe("/workspace/tree")
      expect((yield* rootOf(registry)).content).toBe("/workspace")
    }).pipe(
      Effect.provide(callPath([tool("root", () => Workspace.useSync(({ root }) => root))], { files: { "tree/": "" } }))
    ))

  it("refuses a name that providers would", () => {
    expect(() => tool("my tool", said(""))).toThrow(/cannot name a tool/)
  })
})

describe("the call path", () => {
  it.effect("answers bad calls with results that say what to do", () =>
    Effect.gen(function*() {
      const outcomes = yield* run(
        ["raed"],
        ["read", { n: "x" }],
        ["read", '{"n": 1'],
        ["read", { m: 1 }],
        ["create", { path: "a", append: true }]
      )
      expect(outcomes.map(({ result }) => `${result.isError}: ${result.content}`).join("\n")).toMatchInlineSnapshot(`
        "true: There is no tool named "raed". The nearest are read, create.
        true: read was not run. Bad arguments: Expected number at ["n"].
        true: read was not run. Its arguments cannot be read: they were cut off before their end. Send them again, whole; split long content over several calls.
        false: ok
        [Unknown argument m: read takes n. The call ran without it.]
        true: create was not run. Unknown argument append: create takes path.
        Schema: {"properties":{"path":{"type":"string"}},"required":["path"],"type":"object"}"
      `)
      expect(yield* snapshot).toEqual({})
    }).pipe(Effect.provide(callPath([tool("read", said("ok")), create]))))

  it.effect("previews a change before middleware refuses it, and then changes nothing", () => {
    const seen = []
    const refuse = ({ paths }) =>
      Effect.suspend(() => (seen.push(...paths), Effect.fail(new ToolFailure({ message: "no" }))))
    return Effect.gen(function*() {
      expect(yield* call("create", { path: "link" })).toEqual({ isError: true, content: "no" })
      expect((yield* logged()).map(({ type }) => type)).toEqual(["tool_call", "preview", "tool_result"])
      expect(seen).toEqual(["link", "target"])
      expect(yield* snapshot).toEqual({ link: { symlink: "target" } })
    }).pipe(Effect.provide(callPath([create], { files: { link: { symlink: "target" } }, middleware: [refuse] })))
  })

  it.effect("checks the files again after middleware has waited", () => {
    const meanwhile = (pending, next) =>
      Effect.andThen(Workspace.use((workspace) => workspace.create("a", Buffer.from("the user's"))), next(pending))
    return Effect.gen(function*() {
      expect((yield* call("create", { path: "a" })).content).toMatch(/changed since/)
      expect(yield* snapshot).toEqual({ a: "the user's" })
    }).pipe(Effect.provide(callPath([create], { middleware: [meanwhile] })))
  })

  it.effect("bounds a result on a character, and keeps the rest readable", () =>
    Effect.gen(function*() {
      const { content } = yield* call("long")
      expect(byteLength(content)).toBeLessThanOrEqual(50_000)
      expect(content).toMatch(/🙂\n+\[Showing 499\d\d of 90000 bytes/u)
      const rest = yield* (yield* Workspace).read(/See (\S+)/.exec(content)[1])
      expect(rest.length).toBe(90_000)
    }).pipe(
      Effect.provide(callPath([tool("long", said("🙂🙂\n".repeat(10_000)))])),
      Effect.provideService(Advice, { readRest: (path) => `See ${path} for more.` })
    ))

  it.effect("runs neighbouring reads side by side, writes alone, and reports in call order", () => {
    const times = []
    const wait = ({ n }) => Effect.gen(function*() {
      times.push(yield* Effect.clockWith((clock) => clock.currentTimeMillis))
      return yield* Effect.as(Effect.sleep(n), `${n}`)
    })
    return Effect.gen(function*() {
      const fiber = yield* Effect.forkChild(
        run(["read", { n: 30 }], ["read", { n: 10 }], ["write", { n: 5 }], ["write", { n: 6 }], ["read", { n: 1 }])
      )
      yield* TestClock.adjust(100)
      yield* Fiber.join(fiber)
      expect(times).toEqual([0, 0, 30, 35, 41])
      expect((yield* logged("tool_result")).map(({ content }) => content)).toEqual(["30", "10", "5", "6", "1"])
    }).pipe(Effect.provide(callPath([tool("read", wait), tool("write", wait, { readOnly: false })])))
  })

  it.effect("runs eight reads at once, and lets the ninth wait", () => {
    let started = 0
    const hang = tool("hang", () => Effect.andThen(Effect.sync(() => started++), Effect.never))
    return Effect.gen(function*() {
      yield* Effect.forkChild(run(...Array(9).fill(["hang"])))
      yield* TestClock.adjust(100)
      expect(started).toBe(8)
    }).pipe(Effect.provide(callPath([hang])))
  })

  it.effect("gives every call a result when interrupted", () => {
    const started = Deferred.makeUnsafe()
    const hang = tool("hang", () => Effect.andThen(Deferred.succeed(started, 0), Effect.never))
    return Effect.gen(function*() {
      const fiber = yield* Effect.forkChild(run(["quick"], ["hang"], ["quick"], ["create", { path: "a" }]))
      yield* Deferred.await(started)
      yield* TestClock.adjust(1)
      yield* Fiber.interrupt(fiber)
      expect((yield* logged("tool_result")).map(({ content }) => content)).toEqual([
        "ok",
        "This call did not finish. The run was interrupted.",
        "ok",
        "This call was not run. The run was interrupted."
      ])
      expect(yield* snapshot).toEqual({})
    }).pipe(Effect.provide(callPath([hang, tool("quick", said("ok")), create])))
  })

  it.effect("reports a write as done if the interruption came after it", () => {
    const written = Deferred.makeUnsafe()
    const linger = (pending, next) =>
      next(pending).pipe(Effect.andThen(Deferred.succeed(written, 0)), Effect.andThen(Effect.never))
    return Effect.gen(function*() {
      const fiber = yield* Effect.forkChild(call("create", { path: "a" }))
      yield* Effect.andThen(Deferred.await(written), Fiber.interrupt(fiber))
      expect(yield* logged("tool_result")).toMatchObject([{ isError: false, content: "made" }])
    }).pipe(Effect.provide(callPath([create], { middleware: [linger] })))
  })

  it.effect("lets a failure of the infrastructure through as a typed error", () =>
    Effect.gen(function*() {
      expect((yield* Effect.flip(run(["broken"], ["create", { path: "a" }])))._tag).toBe("InfrastructureError")
      expect(yield* logged("tool_result")).toHaveLength(2)
    }).pipe(Effect.provide(callPath([tool("broken", () => new InfrastructureError({ message: "disk" })), create]))))
})
