import { Context, type Effect } from "effect"
import type { InfrastructureError } from "./errors.ts"

/** Where commands run. Every tool that starts a process goes through it. */
export class Sandbox extends Context.Service<Sandbox, {
  /**
   * Runs a program with closed input until it exits. A timeout or an interruption ends its whole process tree.
   * What it leaves in the background may run on until the layer closes.
   */
  run(command: Command): Effect.Effect<CommandExit, InfrastructureError>
}>()("@mortise/core/Sandbox") {}

export interface Command {
  readonly argv: ReadonlyArray<string>
  /** Absolute. */
  readonly cwd: string
  readonly timeoutMs: number
  /** Receives standard output and standard error, in the order written, cut between characters. */
  readonly onOutput: (text: string) => void
}

export type CommandExit =
  | { readonly type: "exited"; readonly code: number }
  | { readonly type: "killed"; readonly signal: string }
  | { readonly type: "timeout" }
