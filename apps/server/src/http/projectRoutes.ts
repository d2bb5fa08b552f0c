/** What needs no session and no model: the project, its files and its code graph. */
import { Effect, Layer } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { Api } from "../Api.ts"
import { Backend } from "../Backend.ts"

const files = HttpApiBuilder.group(
  Api,
  "project",
  Effect.fnUntraced(function*(handlers) {
    const { ask, project } = yield* Backend
    return handlers.handleAll({
      get: () => project,
      diff: ({ query }) => ask("diff", query),
      facts: ({ query }) => ask("facts", query),
      recoverable: ({ query }) => ask("recoverable", query),
      tools: () => ask("tools", {}),
      version: () => ask("version", {}),
      models: () => ask("models", {}),
      model: ({ query }) => ask("model", query),
      commands: () => ask("commands", {}),
      files: ({ query }) => ask("files", query),
      source: ({ query }) => ask("source", query)
    })
  })
)

const graph = HttpApiBuilder.group(
  Api,
  "graph",
  Effect.fnUntraced(function*(handlers) {
    const { ask } = yield* Backend
    return handlers.handleAll({
      status: () => ask("status", {}),
      search: ({ query }) => ask("search", query),
      node: ({ query }) => ask("node", query),
      outline: ({ query }) => ask("outline", query),
      architecture: ({ query }) => ask("architecture", query),
      focus: ({ query }) => ask("focus", query),
      explore: ({ payload }) => ask("explore", payload),
      modules: ({ query }) => ask("modules", query),
      dependency: ({ query }) => ask("dependency", query),
      previewRename: ({ query }) => ask("previewRename", query),
      callers: ({ query }) => ask("callers", query),
      callees: ({ query }) => ask("callees", query),
      references: ({ query }) => ask("references", query),
      impact: ({ query }) => ask("impact", query),
      changes: ({ query }) => ask("changes", query)
    })
  })
)

export const projectRoutes = Layer.merge(files, graph)
