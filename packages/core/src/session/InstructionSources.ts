import { Context, Effect } from "effect"

/** Whose instructions an agent follows. Unless this is provided: the project's, and none of the user's own. */
export const InstructionSources = Context.Reference<{
  /** Without it no AGENTS.md of the project is in the prompt, and one that the model reads is not marked as trusted. */
  readonly project: boolean
  /** The start of the user's own file, if there is one. It is read before each step, and fails with the reason. */
  readonly readUserFile: (maxBytes: number) => Effect.Effect<Uint8Array | undefined, string>
}>("@mortise/core/InstructionSources", {
  defaultValue: () => ({ project: true, readUserFile: () => Effect.undefined })
})
