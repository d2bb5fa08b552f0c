/** `mortise batch retry`, `cancel`, `push` and `remove`. */
import { plural } from "@mortise/core"
import {
  batchEntries,
  type BatchEntry,
  cancelBatch,
  Database,
  listBatches,
  pushBatch,
  removeBatch,
  request,
  retryBatch,
  settingsForRetry
} from "@mortise/fleet"
import { Effect } from "effect"
import type { RenewingFlags, WhichFlags, WorkFlags } from "../../commands/batch.ts"
import { ExitStatus, Reported, UsageError } from "../../exit.ts"
import { printResult } from "../../output/terminal.ts"
import { hasUnfinished, shownName } from "./describe.ts"
import { follow } from "./follow.ts"
import { findId, Invocation, isRunning, select, shortId, withDatabase } from "./open.ts"
import { checkMachine, hasOwnPool, withWorker } from "./ownWorker.ts"
import { endWith, report } from "./report.ts"
import { storedFlags } from "./settings.ts"
import { renewTokens } from "./tokens.ts"

const idsOf = (entries: ReadonlyArray<BatchEntry> | undefined) => entries?.map(({ session }) => session)
const repositories = (count: number) => plural(count, "repository", "repositories")

export const retry = (flags: RenewingFlags & WorkFlags) =>
  withDatabase(
    flags.database,
    Effect.gen(function*() {
      const [{ once }, { lines }] = [yield* Database, yield* Invocation]
      const { batch, entries, named } = yield* select(flags.words)
      const { maxCost: budget, parallel } = flags
      const changes = { ...yield* storedFlags(flags), ...yield* renewTokens(batch, flags) }
      if (hasOwnPool(batch) && entries.some(({ isRunComplete }) => !isRunComplete)) {
        yield* checkMachine(settingsForRetry(batch.settings, changes), budget ?? batch.budget)
      }
      const { length } = yield* once(retryBatch(batch.id, { ...changes, budget, parallel, sessions: idsOf(named) }))
      lines.say(`Batch ${shortId(batch)}: ${length > 0 ? `trying ${repositories(length)} again` : "nothing to retry"}.`)
      const end = yield* follow(batch.id)
      yield* report(end, flags.json)
      yield* endWith(end.entries.filter(({ session }) => idsOf(named)?.includes(session) ?? true))
    })
  )

export const cancel = (flags: WhichFlags) =>
  withDatabase(
    flags.database,
    Effect.gen(function*() {
      const [{ once }, { lines }] = [yield* Database, yield* Invocation]
      const running = (yield* once(listBatches())).filter(isRunning)
      const { batch, isBatchNamed, named } = yield* select(flags.words, running[0])
      if (!isBatchNamed && running.length > 1) {
        return yield* new UsageError({
          message: `Several batches are unfinished: ${running.map(shortId).join(", ")}. Name the one to cancel.`
        })
      }
      const count = yield* once(cancelBatch(batch.id, idsOf(named)))
      lines.say(`Batch ${shortId(batch)}: ${count > 0 ? `cancelled ${repositories(count)}` : "nothing to cancel"}.`)
      const entries = yield* once(batchEntries(batch.id))
      // A worker of this process would also go on with the others.
      return yield* report(hasUnfinished(entries) ? { batch, entries } : yield* follow(batch.id), false)
    })
  )

export const push = (flags: RenewingFlags & { readonly json: boolean }) =>
  withDatabase(
    flags.database,
    Effect.gen(function*() {
      const [{ once }, { command, lines }] = [yield* Database, yield* Invocation]
      const { batch, entries, named } = yield* select(flags.words)
      if (hasUnfinished(hasOwnPool(batch) ? entries : named ?? [])) {
        return yield* new UsageError({
          message: `Batch ${shortId(batch)} is unfinished. First let it end, with: ${
            command("status", batch, "--wait")
          }`
        })
      }
      yield* renewTokens(batch, flags)
      const pushing = yield* once(pushBatch(batch.id, idsOf(named)))
      // Work that did not complete is pushed only by name, and its outcome stays what it was.
      const partial = (named ?? []).filter(({ commit, isRunComplete, pushed }) => commit && !pushed && !isRunComplete)
      const count = pushing.length + partial.length
      lines.say(
        `Batch ${shortId(batch)}: ${count > 0 ? `pushing ${plural(count, "branch", "branches")}` : "nothing to push"}.`
      )
      const pushPartial = (entry: BatchEntry) =>
        Effect.catch(
          request(entry.session, { type: "publish", push: true }),
          ({ message }) => Effect.sync(() => lines.say(`${shownName(entry)}: ${message}`))
        )
      if (partial.length > 0) yield* withWorker(batch, Effect.forEach(partial, pushPartial))
      const wanted = [...pushing, ...idsOf(partial) ?? []]
      const end = yield* follow(batch.id, wanted)
      yield* report(end, flags.json)
      const isLeft = end.entries.some(({ pushed, session }) => !pushed && wanted.includes(session))
      return yield* isLeft ? new Reported({ status: ExitStatus.failed }) : Effect.void
    })
  )

export const remove = (flags: { readonly id: string; readonly database: string | undefined }) =>
  withDatabase(
    flags.database,
    Effect.gen(function*() {
      const [{ once }, { command }] = [yield* Database, yield* Invocation]
      const batch = { id: yield* findId(flags.id) }
      const entries = yield* once(batchEntries(batch.id))
      if (hasUnfinished(entries)) {
        return yield* new UsageError({
          message: `Batch ${shortId(batch)} is unfinished. First stop it, with: ${command("cancel", batch)}`
        })
      }
      yield* removeBatch(batch.id, process.env)
      return printResult(`Removed batch ${shortId(batch)} and its ${plural(entries.length, "session")}.\n`)
    })
  )
