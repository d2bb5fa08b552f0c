import { type ChangeSet, Tool, ToolFailure, Workspace } from "@mortise/core"
import { Effect, Schema } from "effect"
import { summarize } from "./summary.ts"

export const mkdir = Tool.writer({
  name: "mkdir",
  description: "Create a folder and the folders above it.",
  input: Schema.Struct({ path: Schema.String }),
  paths: ({ path }) => [path],
  plan: Effect.fnUntraced(function*(input) {
    const workspace = yield* Workspace
    const path = yield* workspace.resolve(input.path)
    const stat = yield* workspace.stat(path)
    if (stat?.type === "directory") return { changes: [], summary: `${path}/ already exists.` }
    if (stat) {
      return yield* new ToolFailure({ message: `${path} already exists, and is not a folder. Choose another name.` })
    }
    const changes: ChangeSet = [{ type: "mkdir", path }]
    return { changes, summary: summarize(changes) }
  })
})
