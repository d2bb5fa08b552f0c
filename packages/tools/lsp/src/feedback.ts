/** A stage of the call path that adds to a call's result the errors that a running language server sees it cause. */
import { formatFiles } from "@mortise/codegraph/text"
import {
  ChangedSoFar,
  type ChangeSet,
  type FeedbackSource,
  feedbackWaits,
  LateFeedback,
  type Middleware,
  plural,
  Workspace
} from "@mortise/core"
import { addFeedback } from "@mortise/tools-code"
import { makeAttempts } from "@mortise/tools-code"
import { mayChangeAnyFile } from "@mortise/tools-code"
import { listFiles } from "@mortise/tools-files"
import { Effect } from "effect"
import { formatDiagnostic, listOf } from "./format.ts"
import { type Diagnostic, LanguageServers, type ServerPool } from "./LanguageServers.ts"
import { type Fate, fatesOf, type Watched, watchedFiles } from "./watched.ts"

const MAX_ERRORS = 10
const FAILED = "[The language server's check failed, so callers are unchecked by it. Ask lsp for diagnostics.]"

/** By path, each file's errors before a change. Without them, an old error cannot be told from a new one. */
type Baselines = ReadonlyMap<string, ReadonlyArray<Diagnostic> | undefined>

interface Plan {
  readonly baselines: Baselines
  readonly isWhole: boolean
}

export const makeLspFeedback: Effect.Effect<Middleware, never, LanguageServers | Workspace> = Effect.gen(function*() {
  const [servers, workspace] = [yield* LanguageServers, yield* Workspace]
  const { feedbackMs: withinMs } = servers
  const { atEndMs } = yield* feedbackWaits
  /** The files that were not checked in time. */
  const owed = new Map<string, ReadonlyArray<Diagnostic> | undefined>()
  /** What each file had when it was last checked. It is the baseline for a command, whose files are not known beforehand. */
  const lastSeen = new Map<string, ReadonlyArray<Diagnostic>>()
  let changeCount = 0

  // Nothing that goes wrong here may stop a write, or make it look as if it had failed.
  const orElse = <A, E, B>(effect: Effect.Effect<A, E, Workspace>, otherwise: B) =>
    effect.pipe(
      Effect.catchDefect(Effect.fail),
      Effect.orElseSucceed(() => otherwise),
      Effect.provideService(Workspace, workspace)
    )

  const compare = Effect.fnUntraced(function*(pool: ServerPool, baselines: Baselines, waitMs: number) {
    const { files } = yield* pool.check([...baselines.keys()], { withinMs: waitMs })
    const errorsWhere = (hasBaseline: boolean) =>
      [...baselines].filter(([, before]) => (before !== undefined) === hasBaseline)
        .flatMap(([path, before]) => newErrors(before, files.get(path)))
    const listed = (heading: string, errors: ReadonlyArray<Diagnostic>) =>
      errors.length === 0 ? [] : [heading, listOf(errors, formatDiagnostic, MAX_ERRORS)]
    for (const [path, found] of files) lastSeen.set(path, found)
    return {
      lines: [
        ...listed("New errors from the language server:", errorsWhere(true)),
        ...listed("Errors from the language server, which may be older than the change:", errorsWhere(false))
      ],
      missed: [...baselines.keys()].filter((path) => !files.has(path))
    }
  })

  const checkOwed = Effect.gen(function*() {
    const [pool, count] = [servers.opened(), changeCount]
    const failed = { lines: [], missed: [...owed.keys()] }
    const check = Effect.gen(function*() {
      const present = yield* Effect.filter([...owed], ([path]) => Effect.map(workspace.stat(path), Boolean))
      return pool ? yield* compare(pool, new Map(present), atEndMs / 4) : failed
    })
    return { count, ...yield* orElse(check, failed) }
  })
  // Errors that were found some time ago may have been mended since.
  const attempts = yield* makeAttempts(
    checkOwed,
    ({ count, lines }) => Effect.succeed(count === changeCount && lines.length === 0)
  )

  const source: FeedbackSource = {
    owed: () => [...owed.keys()],
    take: Effect.fnUntraced(function*(waitMs) {
      const found = owed.size === 0 ? undefined : yield* attempts.settle(waitMs)
      if (!found) return undefined
      owed.clear()
      const { lines, missed } = found
      const unchecked = missed.length === 0
        ? []
        : [`The language server gave no answer about ${formatFiles(missed, 5)}, so callers there are unchecked by it.`]
      const clear = "The language server has now checked the earlier changes, and sees no new error."
      const text = [...lines, ...unchecked].join("\n")
      return { text: text || clear, isClear: text === "" }
    })
  }

  const planFor = ({ files, isWhole }: Watched, before: ReadonlyMap<string, ReadonlyArray<Diagnostic>>): Plan => ({
    baselines: new Map(files.map(({ from, path }) => [path, from === undefined ? [] : before.get(from)])),
    isWhole
  })

  const planWrite = Effect.fnUntraced(function*(pool: ServerPool, changes: ChangeSet) {
    const watched = yield* watchedFiles(pool, yield* fatesOf(changes), withinMs)
    if (!watched) return undefined
    return planFor(watched, (yield* pool.check(watched.files.flatMap(({ from }) => from ?? []), { withinMs })).files)
  })

  const planCommand = Effect.fnUntraced(function*(pool: ServerPool) {
    const changed = (yield* yield* ChangedSoFar) ?? []
    const served = new Set(yield* pool.served(changed.map(({ path }) => path), { running: true }))
    if (served.size === 0) return undefined
    const unignored = new Set(yield* listFiles("."))
    const fates: Array<Fate> = []
    for (const { before, path } of changed.filter((file) => served.has(file.path))) {
      if (unignored.has(path)) fates.push([before && path, path])
      else if (!(yield* workspace.stat(path))) fates.push([path, undefined])
    }
    const watched = yield* watchedFiles(pool, fates, withinMs)
    return watched && planFor(watched, lastSeen)
  })

  const report = Effect.fnUntraced(function*(pool: ServerPool, { baselines, isWhole }: Plan) {
    const later = yield* LateFeedback
    changeCount++
    const { lines, missed } = yield* compare(pool, baselines, withinMs)
    if (missed.length > 0) {
      later?.add(source)
      for (const path of later ? missed : []) if (!owed.has(path)) owed.set(path, baselines.get(path))
      const done = `${baselines.size - missed.length} of ${plural(baselines.size, "file")}`
      const next = later ? "You will be told the answer at a later step." : "Ask lsp for diagnostics."
      lines.push(
        `[The language server checked only ${done} near this change in time, so callers are unchecked. ${next}]`
      )
    }
    if (!isWhole) {
      lines.push(
        "[The language server was not asked about every file that may use this, so some callers are unchecked.]"
      )
    }
    return lines.join("\n")
  })

  return Effect.fnUntraced(function*(call, next) {
    const [pool, { changes }] = [servers.opened(), call]
    if (!pool || withinMs === 0 || !(changes || mayChangeAnyFile(call))) return yield* next(call)
    const planned = changes && (yield* orElse(planWrite(pool, changes), "failed" as const))
    const result = yield* next(call)
    if (changes && result.isError) return result
    const plan = changes ? planned : yield* orElse(planCommand(pool), "failed" as const)
    if (plan === undefined) return result
    const text = plan === "failed" ? FAILED : yield* orElse(report(pool, plan), FAILED)
    return yield* addFeedback(result, { source: "lsp", text })
  })
})

/** An edit moves the errors below it, so an old one is known by its words and its line of code, else by its words. */
const newErrors = (before: ReadonlyArray<Diagnostic> = [], after: ReadonlyArray<Diagnostic> = []) => {
  const isError = ({ severity }: Diagnostic) => severity === "error"
  const old = before.filter(isError)
  const takeOld = (error: Diagnostic, isAlike: (other: Diagnostic) => boolean) => {
    const at = old.findIndex((it) => it.code === error.code && it.message === error.message && isAlike(it))
    return at !== -1 && old.splice(at, 1)
  }
  return after.filter(isError)
    .filter((error) => !takeOld(error, ({ text }) => text === error.text))
    .filter((error) => !takeOld(error, () => true))
}
