/** A check that may outlast the wait for it. It goes on in the background, and its answer is used only while it is true. */
import { Duration, Effect, Fiber, Option, Scope } from "effect"

/** An answer that has gone stale is worked out again, which is quick now that all is loaded. A step waits this long for that. */
const RECHECK_MS = 10_000

/** Background work ends with the layer that the stage is built in, if there is one. */
export const makeFork = Effect.map(
  Effect.serviceOption(Scope.Scope),
  (scope) => <A>(work: Effect.Effect<A>): Effect.Effect<Fiber.Fiber<A>> =>
    Option.isSome(scope) ? Effect.forkIn(work, scope.value) : Effect.forkDetach(work)
)

export const makeAttempts = Effect.fnUntraced(function*<A>(
  check: Effect.Effect<A>,
  isCurrent: (answer: A) => Effect.Effect<boolean>
) {
  const fork = yield* makeFork
  let running: Fiber.Fiber<A> | undefined

  const answerOf = Effect.fnUntraced(function*(fiber: Fiber.Fiber<A>, waitMs: number) {
    const answer = yield* fiber.pollUnsafe()
      ? Effect.asSome(Fiber.join(fiber))
      : Effect.timeoutOption(Fiber.join(fiber), waitMs)
    running = Option.isSome(answer) ? undefined : fiber
    return Option.getOrUndefined(answer)
  })
  /** Its caller changes no file while it waits, so an answer that comes within the wait is current. */
  const start = Effect.fnUntraced(function*(waitMs: number) {
    running = yield* fork(check)
    return yield* answerOf(running, waitMs)
  })

  return {
    /** Undefined if there is no answer within the wait. */
    settle: Effect.fnUntraced(function*(waitMs: number) {
      if (!running) return yield* start(waitMs)
      const [took, earlier] = yield* Effect.timed(answerOf(running, waitMs))
      if (earlier === undefined || (yield* isCurrent(earlier))) return earlier
      return yield* start(waitMs === 0 ? RECHECK_MS : Math.max(0, waitMs - Duration.toMillis(took)))
    })
  }
})
