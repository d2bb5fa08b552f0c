/** What needs no session and no model: the project, its files and its code graph. */
import { type Query, query, type QuestionOf, type Reading, type Setup } from "@mortise/remote"
import { layerTools } from "@mortise/sdk"
import { Effect, Layer } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { Api } from "../Api.ts"

const makeAsk = Effect.map(
  Effect.context<Reading>(),
  (reading) => <Name extends Query>(name: Name, input: QuestionOf<Name>) =>
    Effect.provideContext(query(name, input), reading)
)

const project = HttpApiBuilder.group(
  Api,
  "project",
  Effect.fnUntraced(function*(handlers) {
    const ask = yield* makeAsk
    return handlers.handleAll({
      get: () => Effect.map(ask("project", {}), (about) => ({ ...about, isLocal: true })),
      diff: ({ query }) => ask("diff", query),
      facts: ({ query }) => ask("facts", query),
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
    const ask = yield* makeAsk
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

/** Git is read as the tools read it. None of the settings that could start a server or a hook are passed on. */
export const layerReading = (
  { options: { cwd, env, home, project } }: Setup["Service"]
): ReturnType<typeof layerTools> => layerTools({ cwd, env, home, project, sandbox: { mode: "off" } })

export const projectRoutes = Layer.merge(project, graph)
