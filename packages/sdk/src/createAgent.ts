/** The standard agent for programs that use Promises. */
import { Agent, type Rewound, type RunResult } from "@mortise/agent"
import { Dispatcher, type Event, SessionLog, type ToolResult } from "@mortise/core"
import { Cause, Effect, Exit, ManagedRuntime, Scope, Semaphore } from "effect"
import { randomUUID } from "node:crypto"
import { layerAgent } from "./layers.ts"
import { openModel } from "./model.ts"
import type { AgentOptions } from "./options.ts"

export interface PromiseAgent {
  readonly sessionId: string
  /** Rejects with `RunFailed`, or with the signal's reason. Either way the session can take another prompt. */
  readonly run: (prompt: string, options?: RunOptions) => Promise<RunResult>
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
  readonly undo: (checkpoint?: string) => Promise<Rewound | undefined>
  readonly redo: () => Promise<Rewound | undefined>
  /** The session's log so far. */
  readonly events: () => Promise<ReadonlyArray<Event>>
  /** Interrupts what is running, and ends what commands left in the background. */
  readonly close: () => Promise<void>
}

export interface RunOptions {
  readonly onEvent?: (event: Event) => void
  readonly signal?: AbortSignal
}

export const createAgent = async (options: AgentOptions): Promise<PromiseAgent> => {
  const runtime = ManagedRuntime.make(layerAgent(options))
  const agent = await runtime.runPromise(Agent).catch(async (error: unknown) => {
    await runtime.dispose()
    throw error
  })
  const turn = Semaphore.makeUnsafe(1)

  /** One at a time, so that a listener hears only the events of its own run. */
  const perform = async <A, E>(effect: Effect.Effect<A, E, Dispatcher>, { onEvent, signal }: RunOptions = {}) => {
    signal?.throwIfAborted()
    const listen = onEvent ? SessionLog.use((log) => log.subscribe(onEvent)) : Effect.void
    const exit = await runtime.runPromiseExit(
      Semaphore.withPermit(turn, Effect.scoped(Effect.andThen(listen, effect))),
      { signal }
    )
    if (Exit.isSuccess(exit)) return exit.value
    signal?.throwIfAborted()
    throw Cause.hasInterruptsOnly(exit.cause) ? new Error("The agent was closed.") : Cause.squash(exit.cause)
  }

  return {
    sessionId: agent.sessionId,
    run: (prompt, runOptions) => perform(agent.run(prompt), runOptions),
    callTool: (name, args, runOptions) =>
      perform(Dispatcher.use((dispatcher) => dispatcher.call({ id: randomUUID(), name, arguments: args })), runOptions),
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
    undo: (checkpoint) => perform(agent.undo(checkpoint)),
    redo: () => perform(agent.redo),
    events: () => runtime.runPromise(SessionLog.use((log) => log.read())),
    close: () => runtime.dispose()
  }
}
