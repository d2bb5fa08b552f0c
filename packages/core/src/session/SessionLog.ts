import { Context, Effect, Layer, type Scope } from "effect"
import type { Event } from "./Event.ts"

/** The append-only record of one session. The next request and every display derive from it. */
export class SessionLog extends Context.Service<SessionLog, {
  append(event: Event): Effect.Effect<void>
  /** The events from position `from` on. */
  read(from?: number): Effect.Effect<ReadonlyArray<Event>>
  /** Calls `listener` with each later event, in order, until the scope closes. */
  subscribe(listener: (event: Event) => void): Effect.Effect<void, never, Scope.Scope>
}>()("@mortise/core/SessionLog") {
  static readonly layerMemory = Layer.sync(SessionLog, () => {
    const events: Array<Event> = []
    const listeners = new Set<{ readonly listener: (event: Event) => void }>()
    return SessionLog.of({
      append: (event) =>
        Effect.sync(() => {
          events.push(event)
          for (const { listener } of listeners) listener(event)
        }),
      read: (from = 0) => Effect.sync(() => events.slice(from)),
      subscribe: (listener) => {
        const entry = { listener }
        return Effect.asVoid(Effect.acquireRelease(
          Effect.sync(() => listeners.add(entry)),
          () => Effect.sync(() => listeners.delete(entry))
        ))
      }
    })
  })
}
