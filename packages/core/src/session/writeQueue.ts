/** Carries a log's new events to its store, one batch at a time, and only then to its listeners. */
import { type Cause, Effect, Exit, Semaphore } from "effect"
import type { Event } from "./Event.ts"
import type { OpenSession } from "./SessionStore.ts"

const GATHER_MS = 25

const isPiece = (event: Event | undefined) => event?.type === "text" || event?.type === "reasoning"

/**
 * Whether an event may wait for the next, `GATHER_MS` at most, since a write for each is costly. So it is with a
 * streaming reply, from its second piece up to its first call.
 */
const mayWait = (event: Event | undefined, previous: Event | undefined) => {
  if (event?.type === "usage") return event.source === undefined
  if (event?.type === "reply") return event.finishReason === "tool_calls"
  return isPiece(event) && isPiece(previous)
}

/** `events` is the log's own list, which grows in place. */
export const makeWriteQueue = (
  session: OpenSession,
  events: ReadonlyArray<Event>,
  tell: (event: Event, position: number) => void
) => {
  const oneAtATime = Semaphore.makeUnsafe(1)
  /** How many events the store has been given, how many it has confirmed, and how many the listeners have heard. */
  const count = { given: events.length, stored: events.length, told: events.length }
  let timer: ReturnType<typeof setTimeout> | undefined
  /** What a listener or the store threw while no fiber was waiting. The next to append gets it. */
  let defect: Cause.Cause<never> | undefined

  const storeUpTo = Effect.fnUntraced(function*(end: number) {
    for (const event of events.slice(count.given, end)) {
      const rest = session.append(event, count.given)
      if (rest) yield* rest
      count.given++
    }
    yield* session.flush
    count.stored = end
  })

  const tellUpTo = (end: number) => {
    for (const event of events.slice(count.told, end)) tell(event, count.told++)
  }

  const writeBatch = Effect.suspend(() => {
    clearTimeout(timer)
    timer = undefined
    const end = events.length
    const stored = count.stored === end ? Effect.void : storeUpTo(end)
    // Also after a failure. That ends the run, and the user can learn why only from its last events.
    return Effect.ensuring(stored, Effect.sync(() => tellUpTo(end)))
  })

  const writeInTurn = Effect.uninterruptible(Semaphore.withPermit(oneAtATime, writeBatch))
  const flush = Effect.suspend(
    () => (count.stored === events.length && count.told === events.length ? Effect.void : writeInTurn)
  )
  const write = Effect.catch(writeInTurn, () => Effect.void)

  const writeGathered = () =>
    Effect.runFork(write).addObserver((exit) => {
      if (Exit.isFailure(exit)) defect = exit.cause
    })

  const afterAppend = (): Effect.Effect<void> => {
    if (defect) {
      const thrown = Effect.failCause(defect)
      defect = undefined
      return Effect.andThen(write, thrown)
    }
    if (!mayWait(events.at(-1), events.at(-2))) return write
    timer ??= setTimeout(writeGathered, GATHER_MS)
    return Effect.void
  }

  return { afterAppend, flush }
}
