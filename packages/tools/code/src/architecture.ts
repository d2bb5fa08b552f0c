import { formatArchitecture, SECTIONS } from "@mortise/codegraph/text"
import { Tool } from "@mortise/core"
import { Schema } from "effect"
import { ask } from "./graphTools.ts"

export const architecture = Tool.make({
  name: "architecture",
  kind: "search",
  readOnly: true,
  description: "Map the project, with file and line: layout, frameworks and entry points (overview), patterns, " +
    "central symbols and import cycles (call-graph), middleware, HTTP endpoints with full paths, and data models.",
  input: Schema.Struct({ section: Schema.optionalKey(Schema.Literals(SECTIONS)) }),
  run: ({ section }) => ask((graph) => graph.architecture(section), formatArchitecture)
})
