/** A session while this process is its writer: its agent, the one piece of work under way, and its jobs. */
import { clip, Dispatcher, type Event, type Job, Jobs, SessionLog, type SessionStore } from "@mortise/core"
import { Agent, type History, layerAgent } from "@mortise/sdk"
import { LanguageServers } from "@mortise/tools-lsp"
import { Context, Effect, Exit, Fiber, Layer, Scope, Semaphore } from "effect"
import { type Asking, makeAsking } from "./asking.ts"
import { type Choosing, makeChoosing } from "./choices.ts"
import { asConfirmed } from "./confirmed.ts"
import { makeOutput } from "./output.ts"
import { asProblem } from "./refusals.ts"
import type { Problem } from "./schemas/problems.ts"
import type { Pending, Status } from "./schemas/sessions.ts"
import { Setup } from "./Setup.ts"

export interface Hold {
  readonly agent: Agent["Service"]
  readonly dispatcher: Dispatcher["Service"]
  readonly log: SessionLog["Service"]
  readonly choosing: Choosing
  /** All that the agent's parts provide. */
  readonly services: Context.Context<Layer.Success<ReturnType<typeof layerAgent>>>
  /** The log, which grows in place. */
  readonly events: ReadonlyArray<Event>
  readonly asking: Asking
  /** The prompts that have a command or a mention pass through it one at a time. */
  readonly expanding: Semaphore.Semaphore
  readonly work: () => Work | undefined
  jobs(): ReadonlyArray<Job>
  output(): Status["output"]
  /** Whether it has MCP or language servers of its own, which end when it closes. */
  hasServers(): boolean
  /** When its last work or job ended. */
  idleSinceMs(): number
  /** The work belongs to the session, and goes on when the caller has left. There must be none under way. */
  readonly start: <A, E>(activity: Work["activity"], effect: Effect.Effect<A, E>) => Fiber.Fiber<A, E>
  /** For what goes on beside the work. It ends with the hold, at the latest. */
  readonly startBeside: <A, E>(effect: Effect.Effect<A, E>) => Fiber.Fiber<A, E>
  /** Waits for a run that has logged its `done`, which a client may act on while the file is still being synced. */
  readonly settle: Effect.Effect<void>
  /** Ends the work and the jobs, and logs that it did. `why` begins a sentence. */
  close(why: string): Effect.Effect<void>
}

/** A session, whether or not this process is its writer at the moment. */
export interface Holder {
  readonly hold: Hold | undefined
  readonly events: ReadonlyArray<Event>
  /** Takes the session if need be. Nothing else starts work or releases it until `use` has ended. */
  holding<A>(use: (hold: Hold) => Effect.Effect<A, Problem>): Effect.Effect<A, Problem>
  /** The run that a crash cut off, as long as nobody has gone on with it or closed it. */
  unfinishedRun(): ReturnType<typeof History.unfinishedRun>
}

export interface Work {
  readonly activity: Exclude<Status["activity"], "idle">
  readonly fiber: Fiber.Fiber<unknown, unknown>
}

interface HoldOptions {
  /** Undefined for a new session. */
  readonly id: string | undefined
  readonly store: Layer.Layer<SessionStore>
  /** Nobody can be asked, as under `mortise -p`. */
  readonly isUnattended?: boolean | undefined
  /** What waited when the last holder parted with the session. */
  readonly asked?: ReadonlyArray<Pending> | undefined
  readonly onEvent: () => void
  readonly onStatus: () => void
}

export const describeJobs = (jobs: ReadonlyArray<Job>): string =>
  jobs.map(({ id, label }) => `${id} (${clip(label, 80)})`).join(", ")

export const cutRunNote = (why: string): string => `${why}, which interrupted the run. Send a prompt to go on with it.`

export const takeHold = Effect.fnUntraced(function*(
  { asked, id, isUnattended, onEvent, onStatus, store }: HoldOptions
): Effect.fn.Return<Hold, Problem, Setup> {
  const { options } = yield* Setup
  const [asking, output] = [makeAsking(onStatus, asked), makeOutput(onStatus)]
  const middleware = [output.middleware, asConfirmed, ...options.middleware ?? []]
  const scope = Scope.makeUnsafe()
  const services = yield* Layer.build(
    layerAgent({ ...options, ...(!isUnattended && asking.options), middleware, store, resume: id })
  ).pipe(Scope.provide(scope), Effect.onError((cause) => Scope.close(scope, Exit.failCause(cause))), asProblem)

  const fork = Effect.runForkWith(Context.merge(yield* Effect.context(), services))
  const log = Context.get(services, SessionLog)
  const choosing = yield* makeChoosing(onStatus).pipe(Scope.provide(scope), Effect.provideContext(services))
  const events = [...yield* log.read()]
  const jobs = () => Context.get(services, Jobs).list().filter((job) => !job.status().end)
  let work: Work | undefined
  let isDone = false
  let idleSinceMs = Date.now()
  const onEnd = () => {
    idleSinceMs = Date.now()
    onStatus()
  }

  const watched = new WeakSet<Job>()
  const watchJobs = () => {
    for (const job of Context.get(services, Jobs).list().filter((each) => !watched.has(each))) {
      watched.add(job)
      fork(job.wait).addObserver(onEnd)
      onStatus()
    }
  }
  const listen = log.subscribe((event) => {
    events.push(event)
    if (event.type === "done") isDone = true
    if (event.type === "done") asking.forgetEarlier()
    if (event.type === "tool_result") watchJobs()
    onEvent()
  })
  yield* Scope.provide(listen, scope)

  const start: Hold["start"] = (activity, effect) => {
    isDone = false
    const fiber = fork(effect)
    work = { activity, fiber }
    onStatus()
    fiber.addObserver(() => {
      work = undefined
      onEnd()
    })
    return fiber
  }

  const close = Effect.fnUntraced(function*(why: string) {
    const cut = work
    if (cut) yield* Fiber.interrupt(cut.fiber)
    const last = events.at(-1)
    const wasCut = cut?.activity === "run" && last?.type === "done" && last.outcome === "interrupted"
    const left = jobs()
    if (left.length > 0) {
      yield* Effect.forEach(left, (job) => job.cancel, { concurrency: "unbounded", discard: true })
      const text = `${why}, which ended ${describeJobs(left)}.`
      yield* log.append({ type: "notice", topic: "job", text })
      yield* log.append({ type: "warning", message: text })
    }
    if (wasCut) yield* log.append({ type: "warning", message: cutRunNote(why) })
    yield* Scope.close(scope, Exit.void)
  })

  return {
    agent: Context.get(services, Agent),
    dispatcher: Context.get(services, Dispatcher),
    choosing,
    log,
    services,
    events,
    asking,
    expanding: Semaphore.makeUnsafe(1),
    work: () => work,
    jobs,
    output: output.list,
    hasServers: () =>
      Object.values(options.mcpServers ?? {}).some(({ disabled }) => !disabled) ||
      Context.get(services, LanguageServers).opened() !== undefined,
    idleSinceMs: () => idleSinceMs,
    start,
    startBeside: (effect) => Fiber.runIn(fork(effect), scope),
    settle: Effect.suspend(() => work && isDone ? Effect.asVoid(Fiber.await(work.fiber)) : Effect.void),
    close
  }
})
