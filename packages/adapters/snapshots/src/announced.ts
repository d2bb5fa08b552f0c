import type { TrackedCall } from "@mortise/core"
import { Effect } from "effect"

/** For a call that nothing records: it still tells the sessions that do, so that none takes its work for their own. */
export const announced = <A, E>(
  { home, root }: { readonly home: string; readonly root: string },
  call: Omit<TrackedCall, "position">,
  effect: Effect.Effect<A, E>
): Effect.Effect<A, E> =>
  Effect.acquireUseRelease(
    Effect.promise(async () => (await import("./authors/announceCall.ts")).announceCall(home, root, call)),
    () => effect,
    (end) => Effect.sync(end)
  )
