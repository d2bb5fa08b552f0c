/** Tells parts of the session's events. A listener's fault costs only itself. */
import { asEffect, describeCause, type Event, type Part, SessionLog } from "@mortise/core"
import { Cause, Effect, FiberSet, Layer } from "effect"

/** How long a closing session waits for listeners that are still at work. */
const PATIENCE_MS = 5000

export const layerListeners = (parts: ReadonlyArray<Part>): Layer.Layer<never, never, SessionLog> =>
  Layer.effectDiscard(
    Effect.forEach(parts, ({ name, onEvent }) => (onEvent ? listen(name, onEvent) : Effect.void), { discard: true })
  )

const listen = Effect.fnUntraced(function*(name: string, onEvent: (event: Event) => unknown) {
  const log = yield* SessionLog
  const working = yield* FiberSet.make()
  const fork = yield* FiberSet.runtime(working)()
  yield* Effect.addFinalizer(() => Effect.timeoutOption(FiberSet.awaitEmpty(working), PATIENCE_MS))
  let hasFailed = false

  const report = (cause: Cause.Cause<unknown>) => {
    if (hasFailed || Cause.hasInterruptsOnly(cause)) return Effect.void
    hasFailed = true
    const message = `The listener of ${name} failed, and hears no more: ${describeCause(cause)}`
    return log.append({ type: "warning", message })
  }

  yield* log.subscribe((event) => {
    // A copy, since the next request is made from the event itself.
    if (!hasFailed) fork(Effect.catchCause(asEffect(() => onEvent(structuredClone(event))), report))
  })
})
