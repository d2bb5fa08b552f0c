/** How a stage of the call path tells the model, at a later step, what it could not find out in time for a call's result. */
import { Context, Effect } from "effect"
import { Limits } from "../Limits.ts"

/** The agent's loop provides it to the calls that it runs. Elsewhere it is undefined, since there is no later step. */
export const LateFeedback = Context.Reference<
  {
    /** From now on the source is asked before each step, and before the run ends. Adding it again does nothing. */
    add(source: FeedbackSource): void
  } | undefined
>("@mortise/core/LateFeedback", { defaultValue: () => undefined })

export interface FeedbackSource {
  /** The changed files that it still owes an answer about. */
  owed(): ReadonlyArray<string>
  /** What it has to say of the files as they are now. It waits up to `waitMs` for an answer that is not ready. */
  take(waitMs: number): Effect.Effect<FeedbackAnswer | undefined>
}

export interface FeedbackAnswer {
  readonly text: string
  /** It found nothing, so a model that has finished need not be asked again. */
  readonly isClear: boolean
}

export const feedbackWaits: Effect.Effect<{ readonly inCallMs: number; readonly atEndMs: number }> = Effect.map(
  Limits,
  ({ feedbackMs = 3000, lateFeedbackMs = 60_000 }) => ({ inCallMs: feedbackMs, atEndMs: lateFeedbackMs })
)
