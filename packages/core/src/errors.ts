/** The two ways a tool call can fail, and wrong settings. Bugs are none of these: they stay defects. */
import { Data } from "effect"

/** A failure that the model can act on. It becomes a result with `isError`, and the run goes on. */
export class ToolFailure extends Data.TaggedError("ToolFailure")<{
  /** What went wrong, the likely cause and the next step. */
  readonly message: string
}> {}

/** A failure that only the user can mend, such as an unwritable state folder. It ends the run. */
export class InfrastructureError extends Data.TaggedError("InfrastructureError")<{
  readonly message: string
}> {}

/** The settings, or the options or flags that stand in for them, are wrong. */
export class SettingsError extends Data.TaggedError("SettingsError")<{ readonly message: string }> {}

/** For an operation whose failure is an answer like any other, whatever its cause. */
export const orUndefined = <A>(operation: () => A): A | undefined => {
  try {
    return operation()
  } catch {
    return undefined
  }
}
