/** One session's agent: runs, one at a time, and what can be done to the session between them. */
import {
  type Dispatcher,
  type EffortLevel,
  type EffortName,
  type Facts,
  type InfrastructureError,
  type Lifecycle,
  Model,
  type ModelError,
  type Prompt,
  ReadTracker,
  Registry,
  type SessionError,
  SessionLog,
  Snapshots,
  type Surroundings,
  totalUsage,
  type Usage,
  type Workspace
} from "@mortise/core"
import { Cause, Context, Effect, Exit, Layer, Option, Semaphore } from "effect"
import { withAdvice } from "./advice.ts"
import { compact, estimateTokens, FILL } from "./compaction/compact.ts"
import { conversationOf } from "./conversation.ts"
import type { Budget } from "./costCap.ts"
import { type EffortOptions, makeEffort } from "./effort.ts"
import { beginsRun, failedRun } from "./failedRun.ts"
import { withFittedImages } from "./fitImages.ts"
import { makeLoop, type Run } from "./loop.ts"
import { maskedLog } from "./maskedLog.ts"
import { makeMoments, type RunEnd } from "./moments.ts"
import { DEFAULT_ROLE, planningRule } from "./prompt.ts"
import { closeUnfinished } from "./restart.ts"
import { RunFailed } from "./RunFailed.ts"
import { noteStoppedTasks } from "./subAgents.ts"
import { finishCutOff, redo, type RewindOptions, type Rewound, undo } from "./undo.ts"
import { unfinishedRun } from "./unfinishedRun.ts"

export class Agent extends Context.Service<Agent, {
  readonly sessionId: string
  /**
   * Works on a prompt until the model stops calling tools. Later runs continue the session, one at a time.
   * `ending` judges the answer of this run alone, after the session's lifecycles.
   */
  run(prompt: string | Prompt, ending?: RunEnd): Effect.Effect<RunResult, RunFailed>
  /** Whether the session was opened with a run that its process did not live to finish, and that still waits. */
  hasUnfinishedRun(): boolean
  /** Goes on with that run from where its log ends. Gives undefined if there is none. */
  resume(ending?: RunEnd): Effect.Effect<RunResult | undefined, RunFailed>
  /**
   * Goes on with the last run, which failed, was interrupted or was cut off. Nothing that it did is done again, and its
   * prompt is not repeated. Gives undefined if there is no such run.
   */
  retry(ending?: RunEnd): Effect.Effect<RunResult | undefined, RunFailed>
  /** Closes a run that was cut off as interrupted. `run`, `compact` and `undo` begin with this. */
  readonly abandon: Effect.Effect<void>
  /** Stores a message, and gives it to the model at its next step. False if no run is under way to take it. */
  steer(prompt: string | Prompt): boolean
  /** Tells the model of something that the user did, such as a command of their own, at its next step or run. */
  tell(text: string): void
  /** Takes effect at the next step. */
  setModel(model: Model["Service"]): void
  /** The id of the fallback model, while that answers in place of the one that was set. */
  fallback(): string | undefined
  effort(): EffortLevel
  /** From the next step on, and after the session is resumed. */
  setEffort(effort: EffortName): Effect.Effect<void>
  /** Turns plan mode on or off, and tells the model. */
  setPlanning(planning: boolean): Effect.Effect<void>
  /** False if there is too little to compact. `focus` says what the summary should keep. */
  compact(focus?: string): Effect.Effect<boolean>
  /** An estimate of the next request, and the window where it is known. Both are in tokens. */
  readonly context: Effect.Effect<{ readonly used: number; readonly window: number | undefined }>
  /** Takes back files and conversation: the last turn, or all since a checkpoint's name or a position in the log. */
  undo(
    to?: string | number,
    options?: RewindOptions
  ): Effect.Effect<Rewound | undefined, SessionError | InfrastructureError>
  readonly redo: Effect.Effect<Rewound | undefined, InfrastructureError>
}>()("@mortise/agent/Agent") {
  /** `Snapshots` and `Jobs` are used if they are there. */
  static readonly layer = (options: AgentOptions = {}): Layer.Layer<Agent, never, Services> =>
    Layer.effect(Agent, Effect.provideServiceEffect(make(options), SessionLog, agentLog))
}

const agentLog = Effect.flatMap(SessionLog, (log) => maskedLog(withFittedImages(log)))

type Services = Model | Registry | Dispatcher | SessionLog | Workspace | ReadTracker

export interface AgentOptions extends EffortOptions {
  /** Model requests in one run. 500 unless given. */
  readonly maxSteps?: number | undefined
  /** Further attempts at a request that failed for a passing reason. 4 unless given. */
  readonly maxRetries?: number | undefined
  /** In tokens. The model's own unless given; where that is unknown, compaction waits for an overflow. */
  readonly contextWindow?: number | undefined
  /** In US dollars, for all runs of this agent together, with their sub-agents. The model's prices must be known. */
  readonly maxCost?: number | undefined
  /** Further limits on cost, which this agent may share with others. */
  readonly budgets?: ReadonlyArray<Budget> | undefined
  /** False keeps old tool results in every request, until a compaction. */
  readonly pruning?: boolean | undefined
  /** Replaces the opening of the system prompt. The root and the project's instructions still follow it. */
  readonly system?: string | undefined
  /** More for the system prompt, worked out once when a session starts. */
  readonly sections?: Effect.Effect<ReadonlyArray<string>> | undefined
  /** The lines of the notice that says where the agent works. */
  readonly surroundings?: ReadonlyArray<Surroundings> | undefined
  /** Asked in order at the start of the session, at each prompt, before compaction and at the end of each run. */
  readonly lifecycles?: ReadonlyArray<Lifecycle> | undefined
}

export interface RunResult {
  readonly sessionId: string
  /** The model's last message. */
  readonly text: string
  readonly steps: number
  /** With that of sub-agents and of compaction. */
  readonly usage: Usage
  /** If the turn has changed source: what that still breaks, and which of the affected tests have run. */
  readonly facts?: Facts
}

const make = Effect.fnUntraced(function*(options: AgentOptions) {
  const { contextWindow, maxRetries = 4, maxSteps = 500, sections = Effect.succeed([]), system = DEFAULT_ROLE } =
    options
  const services = yield* Effect.context<Services>()
  const [log, tracker, registry] = [yield* SessionLog, yield* ReadTracker, yield* Registry]
  let model = yield* Model
  let isRunning = false
  const snapshots = Option.getOrUndefined(yield* Effect.serviceOption(Snapshots))
  let unfinished = unfinishedRun(yield* log.read())
  if (!unfinished) yield* closeUnfinished
  const cutOff = yield* finishCutOff.pipe(
    Effect.map((finished) => finished && `The last ${finished.type} had been cut off, and is now finished.`),
    Effect.catch(({ message }) => Effect.succeed(message))
  )
  if (cutOff) yield* log.append({ type: "warning", message: cutOff })
  const moments = yield* makeMoments(options.lifecycles ?? [])
  const effort = yield* makeEffort(options)
  const loop = yield* makeLoop({
    maxSteps,
    maxRetries,
    contextWindow,
    maxCost: options.maxCost,
    budgets: options.budgets ?? [],
    prunes: options.pruning ?? true,
    moments,
    noteEffort: effort.note,
    role: system,
    surroundings: options.surroundings ?? [],
    sections
  })

  const { conversation, inbox, window } = loop

  const answering = () => loop.fallback.standInFor(model) ?? model
  const withServices = <A, E>(effect: Effect.Effect<A, E, Services>) =>
    Effect.suspend(() => Effect.provideContext(effect, Context.add(services, Model, answering())))
  const oneAtATime = Semaphore.makeUnsafe(1)
  const exclusively = <A, E>(effect: Effect.Effect<A, E, Services>) =>
    Semaphore.withPermit(oneAtATime, withServices(effect))

  /** Does the work of a run whose events begin at `from`, and closes it however that ends. */
  const conduct = Effect.fnUntraced(function*(
    run: Run,
    from: number,
    work: Effect.Effect<string, RunFailed | ModelError | InfrastructureError, Services>
  ) {
    const spent = Effect.map(log.read(from), (events) => ({ steps: run.steps, usage: totalUsage(events) }))
    const advise = (failure: Parameters<typeof withAdvice>[0]) =>
      Effect.map(log.read(from), (events) => withAdvice(failure, { hasPrompt: events.some(beginsRun) }))
    /** A run that is refused its prompt has no turn of its own to speak of. */
    const sumUp = Effect.fnUntraced(function*(canWait: boolean) {
      // No step is left to take a steering prompt.
      isRunning = false
      const events = yield* log.read(from)
      if (events.some(beginsRun) && events.at(-1)?.type !== "facts") yield* moments.runClosing(canWait)
    })
    const close = Effect.fnUntraced(function*(exit: Exit.Exit<string, RunFailed>) {
      isRunning = false
      yield* inbox.abandon
      if (Exit.hasInterrupts(exit)) yield* sumUp(false)
      if (snapshots) yield* snapshots.endTurn(log.id)
      const outcome = Exit.isSuccess(exit)
        ? "completed"
        : Cause.hasInterruptsOnly(exit.cause)
        ? "interrupted"
        : "failed"
      if (Exit.isFailure(exit)) yield* Effect.provideService(noteStoppedTasks(yield* log.read(from)), SessionLog, log)
      if (Exit.isFailure(exit) && outcome === "failed") {
        const error = Cause.squash(exit.cause)
        const failure = error instanceof RunFailed ? error : { kind: "internal" as const, message: String(error) }
        yield* log.append({ type: "error", ...yield* advise(failure) })
      }
      yield* log.append({ type: "done", outcome, ...yield* spent })
    })

    isRunning = true
    const text: string = yield* work.pipe(
      Effect.catchTag("InfrastructureError", ({ message }) => new RunFailed({ kind: "infrastructure", message })),
      Effect.catch((error) => Effect.flatMap(advise(error), (failure) => new RunFailed(failure))),
      Effect.tapError(() => sumUp(true)),
      Effect.tap(() => sumUp(true)),
      Effect.onExit(close)
    )
    const result = { sessionId: log.id, text, ...yield* spent }
    const logged = (yield* log.read(from)).findLast((event) => event.type === "facts")
    if (!logged) return result
    const { type: _type, ...facts } = logged
    return { ...result, facts }
  })

  const takeUnfinished = () => {
    const taken = unfinished
    unfinished = undefined
    return taken
  }

  const abandon = Effect.suspend(() => {
    const taken = takeUnfinished()
    return taken ? Effect.uninterruptible(loop.abandon(taken)) : Effect.void
  })

  const begin = Effect.fnUntraced(function*(prompt: Prompt, ending: RunEnd | undefined) {
    yield* abandon
    const run: Run = { steps: 0, model: () => model, ending }
    return yield* conduct(run, log.state().length, loop.begin(run, prompt))
  })

  const resume = Effect.fnUntraced(function*(ending: RunEnd | undefined) {
    // Judged again, since a notice or a direct call may have been logged since the session was opened.
    const taken = takeUnfinished() && unfinishedRun(yield* log.read())
    if (!taken) return undefined
    const steps = (yield* log.read(taken.start)).filter(({ type }) => type === "reply").length
    const run: Run = { steps, model: () => model, ending }
    return yield* conduct(run, taken.start, loop.resume(run, taken))
  })

  const retry = Effect.fnUntraced(function*(ending: RunEnd | undefined) {
    if (unfinished) return yield* resume(ending)
    const failed = failedRun(yield* log.read())
    if (!failed) return undefined
    const run: Run = { steps: 0, model: () => model, ending }
    return yield* conduct(run, log.state().length, loop.retry(run, failed))
  })

  const asRun = <A, E>(effect: Effect.Effect<A, E, Services>) =>
    exclusively(Effect.withSpan(effect, "Agent.run", {
      attributes: { "gen_ai.operation.name": "invoke_agent", "gen_ai.conversation.id": log.id }
    }))

  // The conversation no longer holds what was read.
  const forget = Effect.sync(() => tracker.forget())

  return Agent.of({
    sessionId: log.id,
    run: (prompt, ending) => asRun(begin(promptOf(prompt), ending)),
    hasUnfinishedRun: () => unfinished !== undefined,
    resume: (ending) => asRun(resume(ending)),
    retry: (ending) => asRun(retry(ending)),
    abandon: Effect.suspend(() => (unfinished ? exclusively(abandon) : Effect.void)),
    tell: (text) => inbox.tell("command", text),
    steer(prompt) {
      if (isRunning) inbox.steer(promptOf(prompt))
      return isRunning
    },
    setModel(next) {
      model = next
      loop.fallback.forgetOutage(next)
    },
    fallback: () => loop.fallback.standInFor(model)?.id,
    effort: effort.current,
    setEffort: effort.choose,
    setPlanning: (planning) =>
      Effect.suspend(() => {
        if (planning === log.state().planning) return Effect.void
        inbox.tell("mode", `The user turned plan mode ${planning ? `on. ${planningRule(registry.list())}` : "off."}`)
        return log.append({ type: "mode", planning })
      }),
    compact: (focus) =>
      exclusively(Effect.gen(function*() {
        yield* abandon
        const now = yield* conversation
        const maxTokens = Math.min((yield* window) * FILL, 2 * estimateTokens(now) + 10_000)
        return yield* compact(now, { reason: "asked", maxTokens, focus, maxRetries, moments })
      })),
    context: withServices(Effect.gen(function*() {
      const size = yield* window
      // The loop's own fold saves rereading the log, but looking at it in mid-step would close that step.
      const idle = yield* oneAtATime.withPermitsIfAvailable(1)(Effect.map(conversation, estimateTokens))
      return {
        used: Option.isSome(idle) ? idle.value : estimateTokens(conversationOf(yield* log.read())),
        window: Number.isFinite(size) ? size : undefined
      }
    })),
    undo(to, options) {
      if (options?.dryRun) return exclusively(undo(to, options))
      return exclusively(Effect.tap(Effect.andThen(abandon, undo(to, options)), forget))
    },
    redo: exclusively(Effect.tap(redo, forget))
  })
})

const promptOf = (given: string | Prompt): Prompt => {
  const prompt = typeof given === "string" ? { text: given } : given
  return { ...prompt, text: prompt.text.toWellFormed() }
}
