/** Builds the index before anything asks for it, so that the first change finds it ready. */
import type { CodeGraphService } from "@mortise/codegraph/effect"
import { isSource } from "@mortise/codegraph/text"
import { Workspace } from "@mortise/core"
import { Effect } from "effect"
import { Graphs } from "../Graphs.ts"

/** Sessions may share a graph. */
const started = new WeakSet<CodeGraphService>()

/** A run that is over by then has no use for an index. A review that needs one sooner starts it itself. */
const DELAY_MS = 1000

/** It says nothing if that fails: the next query meets the same failure, and has someone to tell. */
const refresh: Effect.Effect<void, never, Graphs | Workspace> = Effect.gen(function*() {
  if (!(yield* (yield* Graphs).isProject)) return
  const graph = yield* (yield* Graphs).current
  if (started.has(graph)) return
  started.add(graph)
  yield* graph.refresh()
}).pipe(Effect.catchDefect(Effect.fail), Effect.ignore)

export const startIndex: Effect.Effect<void, never, Graphs | Workspace> = Effect.delay(refresh, DELAY_MS)

const PROJECT_MARK =
  /^(\.(git|hg|svn|jj)|src|lib|app|package\.json|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|build\.gradle.*|composer\.json|Gemfile|CMakeLists\.txt|.*\.(sln|csproj))$/

/** Not in a folder that only holds other things, such as many projects. There, the first change to source starts it. */
export const startIndexInProject: Effect.Effect<void, never, Graphs | Workspace> = Effect.gen(function*() {
  yield* Effect.sleep(DELAY_MS)
  const entries = yield* Effect.orElseSucceed((yield* Workspace).list("."), () => [])
  if (entries.some(({ name }) => PROJECT_MARK.test(name) || isSource(name))) yield* refresh
})
