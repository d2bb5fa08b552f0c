import type { ErrorKind } from "@mortise/core"
import { Data } from "effect"

/** The run ended without an answer. The session is still whole, and can take another prompt. */
export class RunFailed extends Data.TaggedError("RunFailed")<{ readonly kind: ErrorKind; readonly message: string }> {}
