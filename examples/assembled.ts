/** An agent from the packages alone. It has undo, lazy tools, and a tool of its own that asks the code graph. */
import { Agent, assemble } from "@mortise/agent"
import { connectModel } from "@mortise/config"
import { Tool, ToolFailure } from "@mortise/core"
import { localHost } from "@mortise/host"
import { code, Graphs } from "@mortise/tools-code"
import { files } from "@mortise/tools-files"
import { shell } from "@mortise/tools-shell"
import { Console, Effect, Schema } from "effect"

const countCallers = Tool.make({
  name: "count_callers",
  description: "How many places call a function.",
  input: Schema.Struct({ symbol: Schema.String }),
  readOnly: true,
  run: Effect.fn(function*({ symbol }) {
    const graph = yield* (yield* Graphs).current
    return `${(yield* graph.callers(symbol)).total} places`
  }, Effect.mapError(({ message }) => new ToolFailure({ message })))
})

const model = connectModel({ model: process.env["MORTISE_MODEL"] ?? "", baseUrl: process.env["MORTISE_BASE_URL"] })
const parts = [files(), shell(), code(), { name: "mine", tools: [countCallers] }] as const

await Effect.runPromise(
  Effect.gen(function*() {
    const agent = yield* Agent
    yield* Console.log((yield* agent.run(process.argv[2] ?? "Delete the functions that nothing calls.")).text)
    yield* Console.log(`Taken back: ${(yield* agent.undo())?.restored.join(", ")}`)
  }).pipe(Effect.provide(assemble({ model, host: localHost(), parts })))
)
