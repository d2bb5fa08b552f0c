/** The order of the stages between a call's preview and its execution. Parts fill the slots, and cannot reorder them. */
import { Effect } from "effect"
import type { Middleware } from "./Middleware.ts"
import { makeUndoStage } from "./undoStage.ts"

const BEFORE_UNDO = [
  // Sees the result last, to keep secrets out of it.
  "mask",
  // May change the call, answer it or refuse it. Policy judges the call as these leave it.
  "intercept",
  // May refuse the call before anyone is asked.
  "guard",
  // Lets it run, asks, or refuses.
  "policy"
] as const

const AFTER_UNDO = [
  // Looks at the files as the call and its follow-ups have left them.
  "review",
  // May change more files after the call, as a formatter does.
  "followUp",
  // Sees the execution alone.
  "execute"
] as const

/** The first is outermost. */
export const SLOTS = [...BEFORE_UNDO, ...AFTER_UNDO] as const
export type Slot = (typeof SLOTS)[number]

/** The stages for `Dispatcher.layer`, with the one that records for undo in its place. */
export const orderStages = Effect.fnUntraced(function*<R>(
  stagesIn: (slot: Slot) => Effect.Effect<ReadonlyArray<Middleware>, never, R>
) {
  const before = yield* Effect.forEach(BEFORE_UNDO, stagesIn)
  const after = yield* Effect.forEach(AFTER_UNDO, stagesIn)
  return [...before.flat(), yield* makeUndoStage, ...after.flat()]
})
