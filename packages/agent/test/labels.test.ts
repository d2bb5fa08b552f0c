import { expect, it } from "@effect/vitest"
import { addNotes, Dispatcher } from "@mortise/core"
import { Effect } from "effect"
import { callPath, logged, tool } from "./fixture.ts"

const ok = () => Effect.succeed("Its own.")
const call = (name, args = {}) => Dispatcher.use((dispatcher) => dispatcher.call({ id: "1", name, arguments: args }))

const TOOLS = [
  tool("titled", ok, { title: ({ n }) => `number\n${n + 1}`, kind: "think" }),
  tool("door", ok, { forward: (input) => ({ name: "titled", arguments: input }) }),
  tool("faulty", ok, { readOnly: false, title: () => JSON.parse("{") })
]

it.effect.each([
  ["titled", { tool: "titled", title: "number ⏎ 2", kind: "think", resumable: true }],
  ["door", { tool: "titled", title: "number ⏎ 2", kind: "think", resumable: true }],
  ["faulty", { tool: "faulty", title: "", kind: "other" }],
  ["unknown", undefined]
])("logs what the definition says of a call: %j", ([name, label]) =>
  Effect.gen(function*() {
    yield* call(name, { n: "1" })
    expect((yield* logged("tool_call"))[0].label).toEqual(label)
  }).pipe(Effect.provide(callPath(TOOLS))))

const noting = (source) => (it, next) =>
  Effect.map(next(it), (result) => addNotes(result, [{ source, text: `From ${source}.` }]))

it.effect("gives the model the notes as text, and a front end as data", () =>
  Effect.gen(function*() {
    expect(yield* call("titled")).toEqual({
      isError: false,
      content: "Its own.\n\nFrom inner.\n\nFrom outer.",
      output: "Its own.",
      notes: [{ source: "inner", text: "From inner." }, { source: "outer", text: "From outer." }]
    })
  }).pipe(Effect.provide(callPath(TOOLS, { middleware: [noting("outer"), noting("inner")] }))))

const hiding = (it, next) => Effect.map(next(it), (result) => ({ ...result, content: "Hidden." }))

it.effect("logs nothing that a stage has taken out of the content", () =>
  Effect.gen(function*() {
    yield* call("titled")
    expect(yield* logged("tool_result")).toEqual([{ type: "tool_result", id: "1", isError: false, content: "Hidden." }])
  }).pipe(Effect.provide(callPath(TOOLS, { middleware: [hiding, noting("inner")] }))))
