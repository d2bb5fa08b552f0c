/**
 * One hold of one session: the handler of a queue item. It fails to have the queue deliver the item again, and it is
 * interrupted to hand the session over.
 */
import { problem } from "@mortise/remote"
import { Cause, Effect, Exit } from "effect"
import { RepositoryError } from "../copy/WorkingCopy.ts"
import { Database, type Waking } from "../database/Database.ts"
import { type Fence, letGo, note, replyTo, type Rest, take } from "../sessions/fence.ts"
import { isWork, unreadMail } from "../sessions/mail.ts"
import { IDLE, type SessionRow } from "../sessions/rows.ts"
import { attend } from "./attend.ts"
import { batchSpending } from "./budgets.ts"
import { CannotGoOn, LeaseLost } from "./errors.ts"
import { openSession } from "./HeldSession.ts"
import type { Watch } from "./Lookout.ts"
import { Worker } from "./Worker.ts"

/** Holds in a row that may end badly. A repository that is out of reach is seldom back soon. */
const MAX_FAILURES = 8
const MAX_REPOSITORY_FAILURES = 3
const HAND_OVER_MS = 3000

export const holdSession = Effect.fnUntraced(function*(waking: Waking, attempt: number) {
  const [{ patiently }, { lookout, name, report = () => {} }] = [yield* Database, yield* Worker]
  const row = yield* patiently(take(waking, attempt, name))
  if (!row) return
  const fence: Fence = { session: row.id, epoch: row.epoch }
  const say = (words: string) => report(`${row.id.slice(0, 8)} ${row.repository}: ${words}`)
  say(row.failures > 0 ? `taken, after ${row.failures} failed` : "taken")

  const handOver = Effect.andThen(
    Effect.ignore(Effect.timeout(patiently(note(fence, { worker: null })), HAND_OVER_MS)),
    Effect.sync(() => say("handed over"))
  )
  const decide = Effect.gen(function*() {
    const watch = yield* lookout.watch(row)
    const exit = yield* Effect.exit(work(row, watch))
    if (Exit.isSuccess(exit)) return exit.value
    const error = Cause.squash(exit.cause)
    if (error instanceof LeaseLost) {
      say("lost to another worker, or deleted")
      return yield* error
    }
    const message = error instanceof Error ? error.message : String(error)
    if (row.failures + 1 >= triesFor(error)) return yield* giveUp(row, watch, message)
    say(`to be tried again: ${message}`)
    yield* patiently(note(fence, { worker: null, failures: row.failures + 1 }))
    return yield* Effect.fail(message)
  })
  const rest: Rest = yield* Effect.onInterrupt(Effect.scoped(decide), () => handOver)
  yield* patiently(letGo(fence, rest))
  say([rest.end?.state ?? "let go", rest.end?.problem ?? []].flat().join(": "))
})

const work = Effect.fnUntraced(function*(row: SessionRow, watch: Watch) {
  if (row.failures >= MAX_FAILURES) {
    return yield* new CannotGoOn({
      message:
        `${row.failures} workers in a row were lost or failed while they held this session. It may be what ends them, ` +
        "as by using up their memory."
    })
  }
  const spending = row.batch !== null && row.base === null ? yield* batchSpending(row.batch) : undefined
  if (spending && spending.spent >= spending.budget) {
    return yield* new CannotGoOn({
      message: `It was not begun, since the batch's cost limit of $${spending.budget} is reached.`
    })
  }
  const session = yield* openSession(row, watch.news)
  return yield* Effect.raceAllFirst([attend(session, watch), session.log.failure, watch.loss])
}, Effect.scoped)

const triesFor = (error: unknown) => {
  if (error instanceof RepositoryError) return error.isPassing ? MAX_REPOSITORY_FAILURES : 1
  return error instanceof CannotGoOn || (error instanceof Error && error.name === "SettingsError") ? 1 : MAX_FAILURES
}

/** Those who wait for a reply get the reason. Work stays in the mail, and an open run in the log, for a retry. */
const giveUp = Effect.fnUntraced(function*({ epoch, id: session, live }: SessionRow, watch: Watch, message: string) {
  const { patiently } = yield* Database
  const { mail, state } = watch.row()
  for (const { id, message: asked } of yield* patiently(unreadMail(session))) {
    if (!isWork(asked)) yield* patiently(replyTo({ session, epoch }, id, { problem: problem("unavailable", message) }))
  }
  return {
    mail,
    live: { ...IDLE, pending: state === "waiting" ? live.pending : [] },
    end: state === "working" ? { state: "failed", problem: message } : undefined
  } satisfies Rest
})
