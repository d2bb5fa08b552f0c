import { Data } from "effect"

/** The session has a newer epoch, or is gone. */
export class LeaseLost extends Data.TaggedError("LeaseLost") {}

/** The session cannot go on, and another try would end the same. Its log and its mail stay for a retry. */
export class CannotGoOn extends Data.TaggedError("CannotGoOn")<{ readonly message: string }> {}
