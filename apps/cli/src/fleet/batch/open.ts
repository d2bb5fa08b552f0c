/** Opens the database of a `mortise batch` command, and finds the batch and the repositories that it names. */
import { homeOf } from "@mortise/config"
import { clip } from "@mortise/core"
import {
  type Address,
  type Batch,
  batchEntries,
  type BatchEntry,
  type BatchSummary,
  Database,
  listBatches,
  readBatch
} from "@mortise/fleet"
import { Context, Effect, type Scope } from "effect"
import * as Path from "node:path"
import { type Failure, UsageError } from "../../exit.ts"
import { takeAddress } from "../flags.ts"
import { type LiveLines, makeLiveLines } from "./liveLines.ts"

/** How long a batch waits for a process that was killed. */
const LOCAL_LEASE_SECONDS = 5
const MAX_NAMED = 10

export class Invocation extends Context.Service<Invocation, {
  /** No database was given. */
  readonly isLocal: boolean
  readonly lines: LiveLines
  /** What to type for another subcommand on this batch. */
  readonly command: (verb: string, batch: { readonly id: string }, rest?: string) => string
}>()("@mortise/cli/Invocation") {}

/** What the library refuses, as it would over HTTP. */
interface Refusal {
  readonly error: string
  readonly message: string
}

export const shortId = ({ id }: { readonly id: string }): string => id.slice(0, 8)

export const withDatabase = Effect.fnUntraced(function*<A>(
  flag: string | undefined,
  use: Effect.Effect<A, Failure | Refusal, Database | Invocation | Scope.Scope>
) {
  const given = yield* takeAddress(flag)
  const path = Path.join(homeOf({}), "batches", "batches.db")
  const address: Address = given ?? { type: "sqlite", path, name: path }
  const lines = makeLiveLines()
  const ending = flag === undefined ? [] : ["--database URL"]
  const leaseSeconds = given ? undefined : LOCAL_LEASE_SECONDS
  return yield* Effect.scoped(use).pipe(
    Effect.provideService(Invocation, {
      isLocal: given === undefined,
      lines,
      command: (verb, batch, rest) =>
        ["mortise batch", verb, shortId(batch), ...rest ? [rest] : [], ...ending].join(" ")
    }),
    Effect.provide(Database.layer({ address, leaseSeconds, report: lines.say })),
    Effect.mapError((error): Failure =>
      "_tag" in error ? error : { _tag: error.error === "invalid" ? "UsageError" : "Refused", message: error.message }
    ),
    Effect.ensuring(Effect.sync(() => lines.show([])))
  )
})

export const nameOf = ({ ref, repo }: BatchEntry): string => ref === null ? repo : `${repo}#${ref}`

export const isRunning = ({ counts }: BatchSummary): boolean => counts.pending + counts.working + counts.waiting > 0

export interface Selection {
  readonly batch: Batch
  readonly entries: ReadonlyArray<BatchEntry>
  /** Undefined if no repository is named. */
  readonly named: ReadonlyArray<BatchEntry> | undefined
  readonly isBatchNamed: boolean
}

/** The first word is a batch's id, unless the batch that is meant by default has a repository of that name. */
export const select = Effect.fnUntraced(function*(words: ReadonlyArray<string>, byDefault?: BatchSummary) {
  const { once } = yield* Database
  const usual = byDefault ?? (yield* once(listBatches({ limit: 1 })))[0]
  if (!usual) return yield* new UsageError({ message: 'There is no batch. "mortise batch run" starts one.' })
  const ofUsual = yield* once(batchEntries(usual.id))
  const [first = ""] = words
  const isBatchNamed = /^[\da-f-]+$/i.test(first) && matching(ofUsual, first).length === 0
  const id = isBatchNamed ? yield* findId(first) : usual.id
  const batch = yield* once(readBatch(id))
  if (!batch) return yield* new UsageError({ message: "That batch has just been removed." })
  const entries = id === usual.id ? ofUsual : yield* once(batchEntries(id))
  const names = words.slice(isBatchNamed ? 1 : 0)
  const named = new Set((yield* Effect.forEach(names, (name) => findEntries(batch, entries, name))).flat())
  return { batch, entries, named: names.length === 0 ? undefined : [...named], isBatchNamed } satisfies Selection
})

export const findId = Effect.fnUntraced(function*(start: string) {
  const { once } = yield* Database
  const found = start === "" ? [] : yield* once(listBatches({ id: start.toLowerCase(), limit: MAX_NAMED }))
  const [only, another] = found
  if (only && !another) return only.id
  return yield* new UsageError({
    message: only
      ? `Several batches begin with ${start}: ${found.map(shortId).join(", ")}.`
      : `No batch begins with "${clip(start, 100)}". "mortise batch status" lists them.`
  })
})

const trimmed = (name: string) => name.replace(/\/\/.*@/s, "//").replace(/^\.\/|(\.git)?\/*$/g, "")

/** By the name as it was written, or else by its last parts. */
const matching = (entries: ReadonlyArray<BatchEntry>, name: string) => {
  const exact = entries.filter((entry) => trimmed(nameOf(entry)) === trimmed(name))
  if (exact.length > 0) return exact
  const endsSo = (whole: string) => `/${trimmed(whole).replaceAll(":", "/")}`.endsWith(`/${trimmed(name)}`)
  return entries.filter((entry) =>
    entry.session === name || entry.repo === name || [nameOf(entry), entry.repo].some(endsSo)
  )
}

const findEntries = (batch: Batch, entries: ReadonlyArray<BatchEntry>, name: string) => {
  const found = matching(entries, name)
  if (found.length === 1) return Effect.succeed(found)
  const shown = clip(trimmed(name), 200)
  return Effect.fail(
    new UsageError({
      message: found.length === 0
        ? `Batch ${shortId(batch)} has no repository "${shown}".`
        : `"${shown}" may mean ${found.slice(0, MAX_NAMED).map(nameOf).join(", ")}. Give more of its name.`
    })
  )
}
