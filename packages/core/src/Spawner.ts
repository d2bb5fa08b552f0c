import { Context, type Effect } from "effect"
import type { Usage } from "./session/Model.ts"
import type { CallError } from "./tools/Tool.ts"

/** Starts sub-agents. Each has a context of its own, and never more rights than the agent that started it. */
export class Spawner extends Context.Service<Spawner, {
  /** Waits for a free place first. Interrupting it ends the sub-agent. */
  run(task: Task, onProgress?: (line: string) => void): Effect.Effect<TaskResult, CallError>
}>()("@mortise/core/Spawner") {}

export interface Task {
  readonly description: string
  /** The name of a role. */
  readonly agent?: string | undefined
  /** Name patterns that narrow its tools further. */
  readonly tools?: ReadonlyArray<string> | undefined
  /** It works in a git worktree of its own. */
  readonly worktree?: boolean | undefined
}

export interface TaskResult {
  /** Whether it ended with an answer. If not, the summary says how far it got. */
  readonly completed: boolean
  readonly summary: string
  readonly steps: number
  readonly usage: Usage
}
