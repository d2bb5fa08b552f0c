import type { InfrastructureError, Workspace } from "@mortise/core"
import { Effect } from "effect"
import type { Classification } from "./Classification.ts"

export interface Place {
  readonly workspace: Workspace["Service"]
  /** Where the command starts, as a resolved path. */
  readonly workdir: string
}

export const classifyCommand = (_command: string, _place?: Place): Effect.Effect<Classification, InfrastructureError> =>
  Effect.succeed({ intent: "unknown", reason: "it is not classified", parts: [] })
