/** The loop: ask the model, run its calls, and repeat. It writes events to the log and knows no user interface. */
import {
  Dispatcher,
  type ErrorKind,
  type FinishReason,
  Model,
  parseJson,
  plural,
  Registry,
  SessionLog,
  type ToolCall,
  type Usage,
  Workspace
} from "@mortise/core"
import { Cause, Context, Data, Effect, Exit, Layer, Result, Semaphore } from "effect"
import { randomUUID } from "node:crypto"
import { askModel } from "./askModel.ts"
import { makeConversation } from "./conversation.ts"
import { type Instructions, readInstructions } from "./instructions.ts"
import { DEFAULT_ROLE, instructionsChanged, systemPrompt } from "./prompt.ts"
import { makeRepetitionGuard } from "./repetition.ts"

export class Agent extends Context.Service<Agent, {
  readonly sessionId: string
  /** Works on a prompt until the model stops calling tools. Later runs continue the session, one at a time. */
  run(prompt: string): Effect.Effect<RunResult, RunFailed>
}>()("@mortise/agent/Agent") {
  static readonly layer = (options: AgentOptions = {}): Layer.Layer<Agent, never, Services> =>
    Layer.effect(Agent, make(options))
}

type Services = Model | Registry | Dispatcher | SessionLog | Workspace

export interface AgentOptions {
  /** Model requests in one run. 500 unless given. */
  readonly maxSteps?: number | undefined
  /** Further attempts at a request that failed for a passing reason. 4 unless given. */
  readonly maxRetries?: number | undefined
  /** Replaces the opening of the system prompt. The root and the project's instructions still follow it. */
  readonly system?: string | undefined
}

export interface RunResult {
  readonly sessionId: string
  /** The model's last message. */
  readonly text: string
  readonly steps: number
  readonly usage: Usage
}

/** The run ended without an answer. The session is still whole, and can take another prompt. */
export class RunFailed extends Data.TaggedError("RunFailed")<{ readonly kind: ErrorKind; readonly message: string }> {}

interface Progress {
  steps: number
  usage: Usage
}

const make = Effect.fnUntraced(function*({ maxRetries = 4, maxSteps = 500, system = DEFAULT_ROLE }: AgentOptions) {
  const services = yield* Effect.context<Services>()
  const log = yield* SessionLog
  const dispatcher = yield* Dispatcher
  const sessionId = randomUUID()
  const conversation = makeConversation()
  let eventsRead = 0
  let known: Instructions | undefined

  /** Freezes the prefix at the first step. After that, changed instructions are appended to the conversation. */
  const syncInstructions = Effect.gen(function*() {
    const now = yield* readInstructions
    if (!known) {
      const tools = (yield* Registry).list().filter((tool) => tool.tier !== "lazy")
      yield* log.append({
        type: "session",
        version: 1,
        id: sessionId,
        model: (yield* Model).id,
        system: systemPrompt({ role: system, root: (yield* Workspace).root, instructions: now.text }),
        tools: tools.map(({ description, name, parameters }) => ({ name, description, parameters }))
      })
    } else if (now.text !== known.text) {
      yield* log.append({ type: "notice", topic: "instructions", text: instructionsChanged(now.text) })
    }
    for (const message of now.warnings) {
      if (!known?.warnings.includes(message)) yield* log.append({ type: "warning", message })
    }
    known = now
  })

  const nextRequest = Effect.map(Effect.suspend(() => log.read(eventsRead)), (events) => {
    eventsRead += events.length
    events.forEach(conversation.add)
    return conversation.request()
  })

  const step = Effect.fnUntraced(function*(progress: Progress) {
    progress.steps++
    const onUsage = (usage: Usage) => void (progress.usage = addUsage(progress.usage, usage))
    const { providerData, reason, text, toolCalls } = yield* askModel(yield* nextRequest, { maxRetries, onUsage })
    // No arguments at all are an empty object, unless the reply was cut off before they began.
    const absent = reason === "length" ? "{" : "{}"
    const calls = toolCalls.map((call): ToolCall => ({
      ...call,
      arguments: Result.getOrElse(
        parseJson(call.arguments.trim() || absent),
        () => call.arguments.trim() ? call.arguments : absent
      )
    }))
    yield* log.append({ type: "reply", finishReason: reason, ...(providerData !== undefined && { providerData }) })
    return { text, reason, outcomes: yield* dispatcher.run(calls) }
  })

  const loop = Effect.fnUntraced(
    function*(prompt: string, progress: Progress) {
      const judge = makeRepetitionGuard()
      yield* syncInstructions
      yield* log.append({ type: "user", text: prompt.toWellFormed() })
      while (progress.steps < maxSteps) {
        const { outcomes, reason, text } = yield* step(progress)
        if (outcomes.length === 0) return yield* conclude(reason, text)
        const verdict = judge(outcomes)
        if (verdict?.action === "stop") return yield* new RunFailed({ kind: "repetition", message: verdict.message })
        if (verdict) yield* log.append({ type: "notice", topic: "repetition", text: verdict.message })
        yield* syncInstructions
      }
      return yield* new RunFailed({
        kind: "max_steps",
        message: `Stopped at the limit of ${plural(maxSteps, "step")}, with the task unfinished.`
      })
    },
    Effect.catchTags({
      ModelError: ({ kind, message }) => new RunFailed({ kind, message }),
      InfrastructureError: ({ message }) => new RunFailed({ kind: "infrastructure", message })
    })
  )

  const close = Effect.fnUntraced(function*(exit: Exit.Exit<unknown, RunFailed>, progress: Progress) {
    const outcome = Exit.isSuccess(exit) ? "completed" : Cause.hasInterruptsOnly(exit.cause) ? "interrupted" : "failed"
    if (Exit.isFailure(exit) && outcome === "failed") {
      const error = Cause.squash(exit.cause)
      const { kind, message } = error instanceof RunFailed
        ? error
        : { kind: "internal" as const, message: String(error) }
      yield* log.append({ type: "error", kind, message })
    }
    yield* log.append({ type: "done", outcome, ...progress })
  })

  const oneAtATime = Semaphore.makeUnsafe(1)
  const run = (prompt: string) =>
    Effect.suspend(() => {
      const progress: Progress = { steps: 0, usage: { input: 0, cachedInput: 0, output: 0 } }
      return loop(prompt, progress).pipe(
        Effect.map((text): RunResult => ({ sessionId, text, ...progress })),
        Effect.onExit((exit) => close(exit, progress))
      )
    }).pipe(Semaphore.withPermit(oneAtATime), Effect.withSpan("Agent.run"), Effect.provideContext(services))

  return Agent.of({ sessionId, run })
})

const conclude = (reason: FinishReason, text: string) =>
  reason === "length"
    ? Effect.fail(
      new RunFailed({ kind: "output_limit", message: "The reply was cut off at the model's output limit." })
    )
    : reason === "content_filter"
    ? Effect.fail(
      new RunFailed({ kind: "content_filter", message: "The provider's content filter stopped the reply." })
    )
    : Effect.succeed(text)

const addUsage = (a: Usage, b: Usage): Usage => ({
  input: a.input + b.input,
  cachedInput: a.cachedInput + b.cachedInput,
  output: a.output + b.output
})
