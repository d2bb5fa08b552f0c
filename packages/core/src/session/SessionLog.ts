import { Context, Effect, Layer, type Scope } from "effect"
import { randomUUID } from "node:crypto"
import type { InfrastructureError } from "../errors.ts"
import type { Event } from "./Event.ts"
import type { OpenSession } from "./SessionStore.ts"
import { makeState, type SessionState } from "./state.ts"
import { makeWriteQueue } from "./writeQueue.ts"

/** The append-only record of one session. The next request, the next thing to do and every display derive from it. */
export class SessionLog extends Context.Service<SessionLog, {
  readonly id: string
  /** How many events it had when it was opened. */
  readonly resumedAt: number
  /**
   * Waits until the event is stored and the listeners have heard it, unless it is part of a streaming reply.
   * Never fails: an event that cannot be stored waits, and `flush` reports it.
   */
  append(event: Event): Effect.Effect<void>
  /** Succeeds once all events so far are stored. Nothing that costs or changes anything happens before it. */
  readonly flush: Effect.Effect<void, InfrastructureError>
  /** The events from position `from` on, undone ones included. */
  read(from?: number): Effect.Effect<ReadonlyArray<Event>>
  state(): SessionState
  /** Calls `listener` with each later event, in order and once it is stored, until the scope closes. */
  subscribe(listener: (event: Event) => void): Effect.Effect<void, never, Scope.Scope>
}>()("@mortise/core/SessionLog") {
  static readonly over = (session: OpenSession): SessionLog["Service"] => {
    const events = [...session.events]
    const { subscribe, tell } = makeListeners(() => events.length)
    const queue = makeWriteQueue(session, events, tell)
    return SessionLog.of({
      ...viewOf(session.id, events),
      append: (event) =>
        Effect.suspend(() => {
          events.push(event)
          return queue.afterAppend()
        }),
      flush: queue.flush,
      subscribe
    })
  }

  /** A log that is stored nowhere. It holds the events that it `keeps`, and its listeners hear all. */
  static readonly unstored = (keeps: (event: Event) => boolean = () => true): SessionLog["Service"] => {
    const events: Array<Event> = []
    let count = 0
    const untold: Array<{ readonly event: Event; readonly position: number }> = []
    let isTelling = false
    const { subscribe, tell } = makeListeners(() => count)
    /** A listener may append. The others must still hear the earlier event first. */
    const tellInOrder = () => {
      if (isTelling) return
      isTelling = true
      try {
        for (let next = untold.shift(); next; next = untold.shift()) tell(next.event, next.position)
      } finally {
        isTelling = false
      }
    }
    return SessionLog.of({
      ...viewOf(randomUUID(), events),
      append: (event) =>
        Effect.sync(() => {
          if (keeps(event)) events.push(event)
          untold.push({ event, position: count++ })
          tellInOrder()
        }),
      flush: Effect.void,
      subscribe
    })
  }

  static readonly layerMemory = Layer.sync(SessionLog, () => SessionLog.unstored())

  /** For calls without a conversation, which may go on for weeks. Listeners hear all; it keeps warnings and its state. */
  static readonly layerLive = Layer.sync(
    SessionLog,
    () => SessionLog.unstored(({ type }) => type === "warning" || type === "plan" || type === "mode")
  )
}

const viewOf = (id: string, events: ReadonlyArray<Event>) => ({
  id,
  resumedAt: events.length,
  read: (from = 0) => Effect.sync(() => events.slice(from)),
  state: makeState(events)
})

/** A listener does not hear what was in the log when it subscribed, even if that was still being stored. */
const makeListeners = (nextPosition: () => number) => {
  const entries = new Set<{ readonly listener: (event: Event) => void; readonly from: number }>()
  return {
    tell: (event: Event, position: number) => {
      for (const { from, listener } of entries) {
        if (position >= from) listener(event)
      }
    },
    subscribe: (listener: (event: Event) => void) => {
      const add = Effect.sync(() => {
        const entry = { listener, from: nextPosition() }
        entries.add(entry)
        return entry
      })
      return Effect.asVoid(Effect.acquireRelease(add, (entry) => Effect.sync(() => entries.delete(entry))))
    }
  }
}
