/** The standard agent for programs that use Promises. */
import { Agent, type RewindOptions, type Rewound, type RunResult } from "@mortise/agent"
import { type Event, type Prompt, SessionLog, type ToolResult } from "@mortise/core"
import { Effect, Predicate, Scope } from "effect"
import { checkOptions } from "./checkOptions.ts"
import { layerAgent } from "./layers.ts"
import { openModel } from "./model.ts"
import type { AgentOptions } from "./options.ts"
import { type RunOptions, startRunner } from "./runner.ts"

export interface PromiseAgent {
  readonly sessionId: string
  /** Rejects with `RunFailed`, or with the signal's reason. Either way the session can take another prompt. */
  readonly run: (prompt: string | Prompt, options?: RunOptions) => Promise<RunResult>
  /** Goes on with the run that a crash cut off, from where its log ends. Undefined if there is none. */
  readonly resume: (options?: RunOptions) => Promise<RunResult | undefined>
  /** Calls a tool through the same path as the model's calls. The model is not told. */
  readonly callTool: (name: string, args: unknown, options?: RunOptions) => Promise<ToolResult>
  /** Gives the model a message at its next step. False if no run is under way to take it. */
  readonly steer: (text: string) => boolean
  /** From the next step on. The agent's `baseUrl` and `apiKey` are kept only for the same provider. */
  readonly setModel: (model: AgentOptions["model"], options?: Pick<AgentOptions, "baseUrl" | "apiKey">) => Promise<void>
  readonly setPlanning: (planning: boolean) => Promise<void>
  /** False if there is too little to compact. */
  readonly compact: (focus?: string, options?: RunOptions) => Promise<boolean>
  /** Takes back the last turn, or all since a checkpoint. Undefined if there is nothing to take back. */
  readonly undo: (checkpoint?: string, options?: RewindOptions) => Promise<Rewound | undefined>
  readonly redo: () => Promise<Rewound | undefined>
  /** The session's log so far. */
  readonly events: () => Promise<ReadonlyArray<Event>>
  /** Interrupts what is running, and ends what commands left in the background. */
  readonly close: () => Promise<void>
}

export const createAgent = async (options: AgentOptions): Promise<PromiseAgent> => {
  checkOptions(options, ["model"])
  const { callTool, close, perform, runtime } = await startRunner(layerAgent(options), "The agent was closed.")
  const agent = await runtime.runPromise(Agent)

  return {
    sessionId: agent.sessionId,
    async run(prompt, runOptions) {
      if (!Predicate.isString(prompt) && !Predicate.isString(prompt?.text)) {
        throw new TypeError("A prompt must be a string, or { text, images }.")
      }
      // Apart, so that the listener hears no `done` but that of its own run.
      if (agent.hasUnfinishedRun()) await perform(agent.abandon)
      return perform(agent.run(prompt), runOptions)
    },
    resume: (runOptions) => perform(agent.resume(), runOptions),
    callTool,
    steer: (text) => agent.steer(text),
    setModel: (model, access) =>
      runtime.runPromise(
        Effect.map(
          Scope.provide(openModel(options, { ...access, model }), runtime.scope),
          (next) => agent.setModel(next.model)
        )
      ),
    setPlanning: (planning) => runtime.runPromise(agent.setPlanning(planning)),
    compact: (focus, runOptions) => perform(agent.compact(focus), runOptions),
    undo: (checkpoint, undoOptions) => perform(agent.undo(checkpoint, undoOptions)),
    redo: () => perform(agent.redo),
    events: () => runtime.runPromise(SessionLog.use((log) => log.read())),
    close
  }
}
