/** A run as an async iterator of its events. */
import type { Event } from "@mortise/core"
import { EventEmitter, on } from "node:events"
import type { RunOptions } from "./runner.ts"

export interface RunStream<Result> extends AsyncIterable<Event> {
  /** What `run` would give. Once a loop has been left early, it rejects with an `AbortError`. */
  readonly result: Promise<Result>
}

/** Starts the run at once. Events wait for a slow reader, and the run does not. */
export const runStream = <Result>(
  start: (options: RunOptions) => Promise<Result>,
  { onEvent, signal }: RunOptions = {}
): RunStream<Result> => {
  const stop = new AbortController()
  const emitter = new EventEmitter()
  const events = on(emitter, "event", { close: ["end"] }) as AsyncIterableIterator<[Event]>
  const result = start({
    signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
    onEvent(event) {
      emitter.emit("event", event)
      return onEvent?.(event)
    }
  })
  const end = () => emitter.emit("end")
  const ended = result.then(end, end)

  const iterator: AsyncIterator<Event> = {
    async next() {
      const next = await events.next()
      if (!next.done) return { value: next.value[0] }
      // A run that failed throws here, after its `error` and `done`.
      await result
      return { done: true, value: undefined }
    },
    /** Returns once the run has stopped, so that the session can take the next prompt. */
    async return() {
      stop.abort()
      await ended
      return { done: true, value: undefined }
    }
  }
  return { result, [Symbol.asyncIterator]: () => iterator }
}
