/** Builds the index before anything asks for it, so that the first change finds it ready. */
import type { CodeGraphService } from "@mortise/codegraph/effect"
import { isSource } from "@mortise/codegraph/text"
import { Workspace } from "@mortise/core"
import { Effect } from "effect"
import { Graphs } from "../Graphs.ts"

/** Sessions may share a graph. */
const started = new WeakSet<CodeGraphService>()

/** It says nothing if that fails: the next query meets the same failure, and has someone to tell. */
export const startIndex: Effect.Effect<void, never, Graphs | Workspace> = Effect.gen(function*() {
  if (!(yield* (yield* Graphs).isProject)) return
  const graph = yield* (yield* Graphs).current
  if (started.has(graph)) return
  started.add(graph)
  yield* graph.refresh()
}).pipe(Effect.catchDefect(Effect.fail), Effect.ignore)

const PROJECT_MARK =
  /^(\.(git|hg|svn|jj)|src|lib|app|package\.json|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|build\.gradle.*|composer\.json|Gemfile|CMakeLists\.txt|.*\.(sln|csproj))$/

/** Not in a folder that only holds other things, such as many projects. There, the first change to source starts it. */
export const startIndexInProject: Effect.Effect<void, never, Graphs | Workspace> = Effect.gen(function*() {
  const entries = yield* Effect.orElseSucceed((yield* Workspace).list("."), () => [])
  if (entries.some(({ name }) => PROJECT_MARK.test(name) || isSource(name))) yield* startIndex
})
