import { Effect } from "effect"

/**
 * For a layer whose service is costly to load. It gives an effect that runs `load` the first time, with the layer's
 * services and scope, and gives the same result ever after. It cannot be interrupted, since that would be remembered too.
 */
export const onFirstUse = <A, R>(load: Effect.Effect<A, never, R>): Effect.Effect<Effect.Effect<A>, never, R> =>
  Effect.gen(function*() {
    const services = yield* Effect.context<R>()
    return Effect.uninterruptible(yield* Effect.cached(Effect.provideContext(load, services)))
  })
