/**
 * A session as server-sent events. A client is only a position in the log: nothing is queued for it, and the next piece
 * is made when its socket has taken the last. So one that stalls holds up nothing, and costs one piece.
 */
import type { Event } from "@mortise/core"
import { type Problem, problem } from "@mortise/remote"
import type { Status } from "@mortise/remote/sessions"
import { Cause, Effect, Latch, Stream } from "effect"

/** All that a stream needs of a session. */
export interface Followable {
  readonly events: ReadonlyArray<Event>
  status(): Status
  /** Changes whenever the status does, other than in its length. */
  readonly version: number
  /** Each is called after a new event, a change of status, and the ending. */
  readonly listeners: Set<() => void>
  /** Whether the listeners hear of everything by themselves. Otherwise `refresh` is called four times a second. */
  readonly isLive: boolean
  refresh(): Effect.Effect<void, Problem>
  /** Why it takes no more work. Its streams end once they have caught up. */
  readonly ending: Problem | undefined
}

export const STOPPING = problem("stopping", "The server is shutting down. Try again once it has restarted.")

const PIECE_LENGTH = 64 * 1024
/**
 * Events that come within this time are sent together, since a write for each piece of text is costly.
 * When timers run late the server is short of time, and it gathers for longer.
 */
const GATHER = { minMs: 25, maxMs: 1000, timesLate: 4 }
const KEEP_ALIVE_MS = 15_000
/** For a session that another process may write. */
const POLL_MS = 250

export const eventStream = (session: Followable, from: number): Stream.Stream<Uint8Array> =>
  Stream.fromPull(Effect.gen(function*() {
    const alarm = Latch.makeUnsafe()
    let timer: NodeJS.Timeout | undefined
    let hasNews = false
    let lateMs = 0
    const wakeIn = (ms: number) => {
      const dueMs = Date.now() + ms
      clearTimeout(timer)
      timer = setTimeout(() => {
        lateMs = Math.max(0, Date.now() - dueMs)
        alarm.openUnsafe()
      }, ms)
    }
    const listener = () => {
      if (!hasNews) wakeIn(Math.min(GATHER.maxMs, GATHER.minMs + GATHER.timesLate * lateMs))
      hasNews = true
    }
    yield* Effect.acquireRelease(
      Effect.sync(() => session.listeners.add(listener)),
      () => Effect.sync(() => session.listeners.delete(listener) && clearTimeout(timer))
    )
    let [position, version] = [from, -1]

    const piece = () => {
      const { events } = session
      let text = ""
      for (; position < events.length && text.length < PIECE_LENGTH; position++) {
        text += `id: ${position}\ndata: ${JSON.stringify(events[position])}\n\n`
      }
      if (position < events.length || version === session.version) return text
      version = session.version
      return `${text}event: status\ndata: ${JSON.stringify(session.status())}\n\n`
    }

    return Effect.gen(function*() {
      const dueMs = Date.now() + KEEP_ALIVE_MS
      for (;;) {
        hasNews = false
        // Events that could not be stored are gone once the session is released.
        if (position > session.events.length) return yield* Cause.done()
        const text = piece()
        if (text !== "") return [Buffer.from(text)] as const
        if (session.ending) return yield* Cause.done()
        const leftMs = dueMs - Date.now()
        if (leftMs <= 0) return [Buffer.from(":\n\n")] as const
        alarm.closeUnsafe()
        wakeIn(session.isLive ? leftMs : POLL_MS)
        yield* alarm.await
        if (!hasNews) yield* Effect.catch(session.refresh(), () => Cause.done())
      }
    })
  })).pipe(Stream.scoped)
