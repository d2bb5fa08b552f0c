/** Runs a session's effects for programs that use Promises. */
import { Dispatcher, type Event, SessionLog, type ToolResult } from "@mortise/core"
import { Cause, Effect, Exit, type Layer, ManagedRuntime, Semaphore } from "effect"
import { randomUUID } from "node:crypto"
import { checkMethodOptions } from "./checkArguments.ts"

export interface RunOptions {
  /**
   * The work does not wait for an async listener, but its promise does. A listener that throws or rejects stops the
   * work, which then rejects with that error.
   */
  readonly onEvent?: ((event: Event) => unknown) | undefined
  readonly signal?: AbortSignal | undefined
}

/** Builds the layer at once, so that bad options reject here. `closed` is the message for what `close` cuts off. */
export const startRunner = async <R, E>(layer: Layer.Layer<R | Dispatcher | SessionLog, E>, closed: string) => {
  const runtime = ManagedRuntime.make(layer)
  await runtime.context().catch(async (error: unknown) => {
    await runtime.dispose()
    throw error
  })
  const turn = Semaphore.makeUnsafe(1)
  let isOpen = true

  /** One at a time, so that a listener hears only the events of its own run. */
  const perform = async <A, Failure>(
    effect: Effect.Effect<A, Failure, R | Dispatcher>,
    { onEvent, signal }: RunOptions = {}
  ): Promise<A> => {
    signal?.throwIfAborted()
    if (!isOpen) throw new Error(closed)
    const listener = onEvent && guardListener(onEvent)
    const listen = listener ? SessionLog.use((log) => log.subscribe(listener.hear)) : Effect.void
    const inTurn = Semaphore.withPermit(turn, Effect.scoped(Effect.andThen(listen, effect)))
    // The turn is given up before the listener is waited for, since that may be waiting for a call of its own.
    const whole = listener ? Effect.tap(inTurn, () => Effect.promise(listener.finished)) : inTurn
    const signals = [signal, listener?.failed].filter((one) => one !== undefined)
    const exit = await runtime.runPromiseExit(whole, { signal: AbortSignal.any(signals) })
    listener?.failed.throwIfAborted()
    if (Exit.isSuccess(exit)) return exit.value
    signal?.throwIfAborted()
    throw Cause.hasInterruptsOnly(exit.cause) ? new Error(closed) : Cause.squash(exit.cause)
  }

  const callTool = async (name: string, args: unknown, options?: RunOptions): Promise<ToolResult> => {
    checkMethodOptions("call", options)
    const call = { id: randomUUID(), name, arguments: args }
    return perform(Dispatcher.use((dispatcher) => dispatcher.call(call)), options)
  }

  const close = () => {
    isOpen = false
    return runtime.dispose()
  }
  return { runtime, perform, callTool, close }
}

/** Keeps what a listener throws out of the log's own work, which must go on to close the run. `failed` carries the error. */
const guardListener = (onEvent: (event: Event) => unknown) => {
  const failure = new AbortController()
  const pending = new Set<Promise<unknown>>()
  const call = async (event: Event) => {
    try {
      await onEvent(event)
    } catch (error) {
      failure.abort(error)
    }
  }
  return {
    failed: failure.signal,
    finished: () => Promise.all(pending),
    hear: (event: Event) => {
      if (failure.signal.aborted) return
      const heard: Promise<unknown> = call(event).then(() => pending.delete(heard))
      pending.add(heard)
    }
  }
}
