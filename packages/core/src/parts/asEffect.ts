import { Effect } from "effect"

/** Calls a part's function, which may give a value, a Promise or an effect. That effect gets the caller's services. */
export const asEffect = (call: () => unknown): Effect.Effect<unknown, unknown> =>
  Effect.suspend(() => {
    const result = call()
    if (Effect.isEffect(result)) return result as Effect.Effect<unknown, unknown>
    return Effect.tryPromise({ try: async () => await result, catch: (error) => error })
  })
