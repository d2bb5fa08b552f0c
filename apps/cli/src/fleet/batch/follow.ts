/** Waits for a batch to end, and shows its progress. */
import { type Batch, batchEntries, type BatchEntry, Database, isUnfinished, readBatch } from "@mortise/fleet"
import { Effect } from "effect"
import { Invocation, shortId } from "./open.ts"
import { hasOwnPool, withWorker } from "./ownWorker.ts"
import { makeProgress } from "./progress.ts"

const LOOK_MS = 250
const NO_WORKER_MS = 5000
const NO_WORKER = "No worker is taking these sessions: all are busy, or there is none. " +
  '"mortise worker --database URL" starts one. Still waiting.'

/** With `sessions`, it waits only for those. Gives the batch and all its entries as they are then. */
export const follow = Effect.fnUntraced(function*(id: string, sessions?: ReadonlyArray<string>) {
  const [{ patiently }, { command, lines }] = [yield* Database, yield* Invocation]
  const removed = { error: "not_found", message: `Batch ${shortId({ id })} has been removed.` }
  const batch = (yield* patiently(readBatch(id))) ?? (yield* Effect.fail(removed))
  const awaited = sessions && new Set(sessions)
  const isOpen = (entry: BatchEntry) => (awaited?.has(entry.session) ?? true) && !isSettled(batch, entry)
  const showProgress = makeProgress(batch, lines)
  let unattendedSinceMs = Date.now()

  const look = Effect.gen(function*() {
    const entries = yield* patiently(batchEntries(id))
    if (entries.length === 0) return yield* Effect.fail(removed)
    showProgress(entries)
    const working = entries.filter(({ outcome }) => outcome === "working")
    if (hasOwnPool(batch) || working.length === 0 || working.some(({ worker }) => worker !== null)) {
      unattendedSinceMs = Date.now()
    } else if (Date.now() - unattendedSinceMs >= NO_WORKER_MS) {
      lines.say(NO_WORKER)
      unattendedSinceMs = Infinity
    }
    return entries
  })
  let entries = yield* look
  const wait = Effect.gen(function*() {
    while (entries.some(isOpen)) {
      // A look costs more the more rows it reads.
      yield* Effect.sleep(Math.max(LOOK_MS, entries.length / 2))
      entries = yield* look
    }
  })
  const sayHowToGoOn = Effect.sync(() => {
    lines.show([])
    lines.say(
      hasOwnPool(batch)
        ? "Stopping. A command that is under way gets 20 s to end, unless you interrupt again. Nothing is lost."
        : `The batch goes on without you. To stop it: ${command("cancel", batch)}`
    )
    lines.say(`To go on with it, give the same command again, or: ${command("status", batch, "--wait")}`)
  })

  if (entries.some(isOpen)) yield* withWorker(batch, Effect.onInterrupt(wait, () => sayHowToGoOn))
  lines.show([])
  return { batch, entries }
})

/** One that was cancelled has its commit only once a worker has let go of it. */
const isSettled = (batch: Batch, { isAwake, outcome, worker }: BatchEntry) =>
  outcome === "interrupted" ? !(hasOwnPool(batch) ? isAwake : worker !== null) : !isUnfinished(outcome)
