/** Tells parts of the session's events. A listener's fault costs only itself. */
import { type Event, type Part, SessionLog } from "@mortise/core"
import { Effect, FiberSet, Layer } from "effect"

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

  const report = (error: unknown) => {
    if (hasFailed) return Effect.void
    hasFailed = true
    const why = error instanceof Error ? error.message : String(error)
    return log.append({ type: "warning", message: `The listener of ${name} failed, and hears no more: ${why}` })
  }

  yield* log.subscribe((event) => {
    if (hasFailed) return
    const hearing = Effect.tryPromise({ try: async () => await onEvent(event), catch: (error) => error })
    fork(Effect.catch(hearing, report))
  })
})
