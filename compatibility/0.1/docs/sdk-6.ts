import { type Middleware, Tool, ToolFailure, Workspace } from "@mortise/core"
import { Agent, layerAgent } from "@mortise/sdk"
import { Effect, Schema } from "effect"

const fileSize = Tool.make({
  name: "file_size",
  description: "The size of a file in bytes.",
  input: Schema.Struct({ path: Schema.String }),
  readOnly: true,
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*({ path }) {
    const workspace = yield* Workspace
    const stat = yield* workspace.stat(yield* workspace.resolve(path))
    return stat ? `${stat.size}` : yield* new ToolFailure({ message: `There is no ${path}.` })
  })
})

const keepLicence: Middleware = (call, next) =>
  call.changes && call.paths.includes("LICENSE")
    ? Effect.fail(new ToolFailure({ message: "The licence is not yours to change." }))
    : next(call)

const layer = layerAgent({ model: "ollama/NAME", tools: [fileSize], middleware: [keepLicence] })
await Effect.runPromise(Effect.provide(Agent.use((agent) => agent.run("How big is README.md?")), layer))
