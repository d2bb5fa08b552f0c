/** Finds out which source files a command changes. Undo's record says, and where nothing records, the graph compares. */
import type { ChangesSince, Mark } from "@mortise/codegraph"
import { ChangedSoFar, Jobs, type PreparedCall } from "@mortise/core"
import { Context, Effect, Option } from "effect"
import { Graphs } from "../Graphs.ts"
import { commandFiles, isReviewed, NO_CHANGES } from "./changedFiles.ts"

/** A folder that takes longer than this to go through is not compared again. */
const MAX_MARK_MS = 10_000

const NOTHING_RECORDS = Context.get(Context.empty(), ChangedSoFar)

export const makeCommandWatch = Effect.gen(function*() {
  const graph = Graphs.use((graphs) => graphs.current)
  const jobs = Option.getOrUndefined(yield* Effect.serviceOption(Jobs))
  let canMark = yield* (yield* Graphs).isProject
  let hasRecordFailed = false
  /** The files when something lasting was last looked at, and those of them that have been reviewed since. */
  let lasting: { readonly mark: Mark; readonly reviewed: Set<string> } | undefined
  const endedJobs = new Set<string>()

  const takeMark = Effect.gen(function*() {
    if (!canMark) return undefined
    const mark = yield* Effect.timeoutOption(Effect.flatMap(graph, (it) => it.mark()), MAX_MARK_MS)
    canMark = Option.isSome(mark)
    return Option.getOrUndefined(mark)
  })

  const since = Effect.fnUntraced(function*(mark: Mark, reviewed?: ReadonlySet<string>) {
    const { changes, unknown } = yield* (yield* graph).changesSince(mark)
    const isWanted = (path: string) => isReviewed(path) && !reviewed?.has(path)
    return { changes: changes.filter(({ path }) => isWanted(path)), unknown: unknown.filter(isWanted) }
  })

  const sinceLasting = Effect.gen(function*() {
    if (!lasting) return NO_CHANGES
    const found = yield* since(lasting.mark, lasting.reviewed)
    const mark = yield* takeMark
    lasting = mark && { mark, reviewed: new Set() }
    return found
  })

  const newlyEnded = () =>
    jobs?.list().filter((job) => !job.awaited && !endedJobs.has(job.id) && job.status().end !== undefined) ?? []
  const isAnyJobOpen = () => jobs?.list().some((job) => !job.awaited && !endedJobs.has(job.id)) ?? false
  let hasTerminal = false

  return {
    /** Run it before the call. It gives what to run after, which gives undefined if there is no telling what changed. */
    before: Effect.fnUntraced(function*({ input, tool }: PreparedCall) {
      const changedSoFar = yield* ChangedSoFar
      if (tool.name === "terminal" || tool.access(input).lasting) {
        const mark = lasting && (hasTerminal || isAnyJobOpen()) ? undefined : yield* takeMark
        if (mark) lasting = { mark, reviewed: new Set() }
        if (tool.name !== "terminal") return Effect.succeed<ChangesSince | undefined>(NO_CHANGES)
        hasTerminal = true
        return sinceLasting
      }
      // Asking costs a look at the files, so a record is trusted until it has failed once.
      const isRecorded = hasRecordFailed ? (yield* changedSoFar) !== undefined : changedSoFar !== NOTHING_RECORDS
      const couldMark = canMark
      const mark = isRecorded ? undefined : yield* takeMark
      return Effect.gen(function*() {
        const recorded = yield* changedSoFar
        if (recorded) return yield* commandFiles(recorded)
        hasRecordFailed = true
        if (mark) return yield* since(mark)
        return couldMark ? undefined : NO_CHANGES
      })
    }),

    /** What changed while background jobs ran, once one of them has ended. */
    afterJobs: Effect.suspend(() => {
      const ended = newlyEnded()
      for (const { id } of ended) endedJobs.add(id)
      return ended.length > 0 ? sinceLasting : Effect.succeed(NO_CHANGES)
    }),

    markReviewed({ changes }: ChangesSince) {
      for (const { path } of changes) lasting?.reviewed.add(path)
    }
  }
})
