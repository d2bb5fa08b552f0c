/** Long work on the main thread, in slices, so that a user interface stays alive beside it. */
import { setImmediate } from "node:timers/promises"

/** Each `yield` is a place where it may be paused or given up. */
export type Work<A = void> = Generator<void, A, void>

const SLICE_MS = 4

/** For loops whose rounds take microseconds, where a `yield` in each would cost as much as the round. */
export const isPause = (round: number) => round % 64 === 63

export const paced = async <A>(work: Work<A>, signal?: AbortSignal): Promise<A> => {
  for (let dueMs = performance.now() + SLICE_MS;;) {
    const step = work.next()
    if (step.done) return step.value
    if (performance.now() < dueMs) continue
    await setImmediate()
    // Thrown inside the work, so that it closes what it has open.
    if (signal?.aborted) work.throw(signal.reason)
    signal?.throwIfAborted()
    dueMs = performance.now() + SLICE_MS
  }
}

export const atOnce = <A>(work: Work<A>): A => {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
  }
}
