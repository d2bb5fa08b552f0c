/** Attends to a session that is open, until it is time to let go of it. */
import { Effect, Fiber } from "effect"
import { Database } from "../database/Database.ts"
import { type End, noteEnd, type Rest } from "../sessions/fence.ts"
import { IDLE } from "../sessions/rows.ts"
import type { HeldSession } from "./HeldSession.ts"
import type { Watch } from "./Lookout.ts"
import { makeMailReader } from "./mailReader.ts"
import { countDenied, endOf, isAtRest } from "./progress.ts"
import { publish } from "./publish.ts"
import { Worker } from "./Worker.ts"

/** For a session that is idle while others may be waiting for its slot. */
const CROWDED_IDLE_MS = 2000
/** For one whose only work is in the background, such as a development server. */
const JOBS_IDLE_MS = 30 * 60_000
const LOOK_MS = 1000

/** Gives what to leave in the session's row. */
export const attend = Effect.fnUntraced(function*(session: HeldSession, watch: Watch) {
  const [{ patiently }, { isFull, times }] = [yield* Database, yield* Worker]
  const { answers, hold, log, row } = session
  const mail = yield* makeMailReader(session, watch)
  const isInBatch = row.batch !== null
  const lengthAtFirst = log.events.length
  const hasGrown = () => log.events.length > lengthAtFirst
  let growth = { length: lengthAtFirst, atMs: Date.now() }

  const isFinished = () => {
    if (hold.work() || mail.isDelivering()) return false
    if (isInBatch && mail.seen().state === "working") return true
    const idleMs = Date.now() - Math.max(mail.wantedAtMs(), !isInBatch && hasGrown() ? hold.idleSinceMs() : 0)
    if (!isInBatch && hold.jobs().length > 0) return idleMs >= JOBS_IDLE_MS
    return idleMs >= (isFull() ? Math.min(CROWDED_IDLE_MS, times.idleMs) : times.idleMs)
  }

  const hasWaitedLong = () =>
    hold.asking.list().length > 0 && Date.now() - growth.atMs >= times.waitingMs && isAtRest(log.events)

  /** The run stays open, and an answer resumes it on any worker. */
  const park = Effect.gen(function*() {
    const { pending } = session.live()
    yield* log.sealAtRest
    yield* session.close("The session waits")
    yield* log.saveFiles
    const rest: Rest = { mail: mail.seen().mail, live: { ...IDLE, pending }, cost: session.cost() }
    return { ...rest, end: { state: "waiting" } } satisfies Rest
  })

  /** If its work was refused, and so never became a run. */
  const refusedEnd = (): End | undefined => {
    const problem = mail.refusal()
    const hasRun = log.events.findLastIndex(({ type }) => type === "done") >= lengthAtFirst
    return mail.seen().state === "working" && problem !== undefined && !hasRun
      ? { state: "failed", problem }
      : undefined
  }

  /** The session is kept in case more comes, but users must not be told that it still works. */
  let shownAt = ""
  const showEnd = Effect.suspend(() => {
    const { mail: count, state } = mail.seen()
    const now = `${count} ${log.events.length}`
    const mayHaveRun = state === "working" || (state === "new" && hasGrown())
    if (isInBatch || !mayHaveRun || now === shownAt || mail.isDeliveringWork()) return Effect.void
    const end = refusedEnd() ?? (hold.agent.hasUnfinishedRun() ? undefined : endOf(log.events))
    shownAt = now
    return end ? patiently(noteEnd(session.fence, count, end)) : Effect.void
  })

  const conclude = Effect.gen(function*() {
    const live = { ...IDLE, pending: session.live().pending }
    const isOpen = hold.agent.hasUnfinishedRun()
    yield* session.close(isInBatch ? "The task ended" : "The session was idle")
    yield* log.saveFiles
    const { mail: count, state } = mail.seen()
    const rest: Rest = { mail: count, live, cost: session.cost() }
    const refused = refusedEnd()
    if (refused) return { ...rest, end: refused } satisfies Rest
    if (isOpen) return rest
    const end = endOf(log.events)
    if (isInBatch && (state === "working" || hasGrown())) {
      yield* session.record({ last_run: end.state, denied: countDenied(log.events), cost: session.cost() })
      yield* publish(session, state === "working" && end.state === "completed" && row.settings.push === true)
    }
    return state === "working" || state === "waiting" ? { ...rest, end } : rest
  })

  for (;;) {
    watch.news.closeUnsafe()
    yield* mail.readNew
    if (log.events.length !== growth.length) growth = { length: log.events.length, atMs: Date.now() }
    answers.matchEarly(hasWaitedLong())
    const work = hold.work()
    if (mail.isUpToDate()) {
      const mayPark = hasWaitedLong() && !mail.owesReply()
      if (isFinished()) return yield* conclude
      if (work?.activity === "run" && mail.seen().state === "working" && mayPark) return yield* park
      // Only a run can go on elsewhere. And one may have begun just after the interrupt that was meant for it.
      const isUnwanted = work?.activity === "run" ? mail.seen().state === "interrupted" : hasWaitedLong()
      if (work && isUnwanted) yield* Fiber.interrupt(work.fiber)
    }
    yield* session.noteStatus
    if (!hold.work()) yield* showEnd
    yield* Effect.timeoutOption(watch.news.await, Math.min(LOOK_MS, times.waitingMs, times.idleMs))
  }
}, Effect.scoped)
