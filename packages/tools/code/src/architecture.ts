import { formatArchitecture, SECTIONS } from "@mortise/codegraph/text"
import { Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"
import { Graphs } from "./Graphs.ts"

export const architecture = Tool.make({
  name: "architecture",
  readOnly: true,
  description: "Map the project, with file and line: layout, frameworks and entry points (overview), patterns, " +
    "central symbols and import cycles (call-graph), middleware, HTTP endpoints with full paths, and data models.",
  input: Schema.Struct({ section: Schema.optionalKey(Schema.Literals(SECTIONS)) }),
  run: ({ section }) =>
    Graphs.use((graphs) => Effect.flatMap(graphs.current, (graph) => graph.architecture(section))).pipe(
      Effect.map(formatArchitecture),
      Effect.mapError(({ message }) => new ToolFailure({ message }))
    )
})
