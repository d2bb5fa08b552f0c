/**
 * One session as clients see it, whoever writes it. The server holds it from its first work until it is released;
 * before and after, its events come from its file. A position means the same event either way.
 */
import { type Event, SessionStore } from "@mortise/core"
import {
  asProblem,
  chosenProfile,
  describeJobs,
  type Hold,
  type Holder,
  type Problem,
  refuse,
  type Setup,
  takeHold
} from "@mortise/remote"
import type { Status } from "@mortise/remote/sessions"
import { History, type Profile, type watchSessions } from "@mortise/sdk"
import { Effect, Exit, Layer, Scope, Semaphore } from "effect"
import type { Followable } from "./eventStream.ts"

export interface Surroundings {
  /** The server's own. */
  readonly profile: Profile | undefined
  readonly store: SessionStore["Service"]
  readonly watch: ReturnType<typeof watchSessions>
  /** Runs an effect to its end, and without the request's services, which a session would otherwise keep alive. */
  readonly detached: <A, E>(effect: Effect.Effect<A, E, Setup>) => Effect.Effect<A, E>
}

type Tail = Effect.Success<ReturnType<Surroundings["watch"]["tail"]>>

/** A new session's id and lock. Its agent, and the programs that come with one, wait for its first work. */
interface Draft {
  readonly stored: Effect.Success<SessionStore["Service"]["create"]>
  readonly scope: Scope.Closeable
}

export class Session implements Followable, Holder {
  readonly id: string
  readonly createdAt = new Date().toISOString()
  hold: Hold | undefined
  events: ReadonlyArray<Event> = []
  version = 0
  ending: Problem | undefined
  readonly listeners = new Set<() => void>()

  private readonly around: Surroundings
  private readonly lock = Semaphore.makeUnsafe(1)
  private tail: Tail | undefined
  private draft: Draft | undefined
  private isHeldElsewhere = false
  /** The process that holds it has written nothing, so a run with no end is not that process's. */
  private isOnlyOpen = false

  constructor(around: Surroundings, origin: Tail | Draft) {
    this.around = around
    if ("stored" in origin) this.draft = origin
    else this.tail = origin
    this.id = ("stored" in origin ? origin.stored : origin).id
  }

  static create(around: Surroundings): Effect.Effect<Session, Problem> {
    return around.detached(Effect.suspend(() => {
      const scope = Scope.makeUnsafe()
      const created = asProblem(Scope.provide(around.store.create, scope))
      return Effect.map(created, (stored) => new Session(around, { stored, scope }))
    }))
  }

  get isHeld(): boolean {
    return this.hold !== undefined || this.draft !== undefined
  }

  get isLive(): boolean {
    return this.hold !== undefined
  }

  status(): Status {
    const { hold } = this
    const unfinished = this.unfinishedRun()
    const isCutOff = unfinished ?? (this.isHeldElsewhere && this.isOnlyOpen && History.unfinishedRun(this.events))
    const profile = chosenProfile(this.events, this.around.profile)
    const stored = (unfinished?.approvals ?? []).map(({ id: call, request: id, ...rest }) => ({ ...rest, id, call }))
    return {
      ...(profile && { profile }),
      holder: this.isHeld ? "server" : this.isHeldElsewhere ? "other" : "nobody",
      activity: hold?.work()?.activity ?? "idle",
      pending: [...hold?.asking.list() ?? [], ...stored],
      ...(isCutOff && { unfinished: true }),
      jobs: hold?.jobs().map(({ id, label }) => ({ id, label })) ?? [],
      output: hold?.output() ?? [],
      length: this.events.length
    }
  }

  unfinishedRun(): ReturnType<typeof History.unfinishedRun> {
    const { hold } = this
    const isWaiting = hold ? hold.agent.hasUnfinishedRun() : !this.isHeldElsewhere
    return isWaiting ? History.unfinishedRun(this.events) : undefined
  }

  /** What releasing it now would cut off, if anything. */
  objection(): Problem<"busy" | "jobs_running"> | undefined {
    const [activity, jobs = []] = [this.hold?.work()?.activity, this.hold?.jobs()]
    if (activity) return { error: "busy", message: `The session is busy (${activity}).` }
    if (jobs.length > 0) return { error: "jobs_running", message: `The session is running ${describeJobs(jobs)}.` }
    return undefined
  }

  /** Catches up with the file, unless the server is the writer. */
  refresh(): Effect.Effect<void, Problem> {
    const read = () => this.ending ? Effect.fail(this.ending) : this.isHeld ? Effect.void : this.readFile()
    return this.isHeld ? Effect.void : this.exclusively(Effect.suspend(read))
  }

  holding<A>(use: (hold: Hold) => Effect.Effect<A, Problem>): Effect.Effect<A, Problem> {
    const held = () => this.ending ? Effect.fail(this.ending) : this.hold ? Effect.succeed(this.hold) : this.take()
    return this.exclusively(Effect.flatMap(Effect.tap(Effect.suspend(held), (hold) => hold.settle), use))
  }

  /** Lets another process have it. `afterwards` runs before the server could take it again. */
  release(
    why: string,
    force = false,
    afterwards: Effect.Effect<void, Problem> = Effect.void
  ): Effect.Effect<void, Problem> {
    return this.exclusively(Effect.gen({ self: this }, function*() {
      yield* this.hold?.settle ?? Effect.void
      const objection = force ? undefined : this.objection()
      if (objection) return yield* refuse(objection.error, `${objection.message} Add ?force=true to end that.`)
      if (this.isHeld) {
        if (this.hold) yield* this.hold.close(why)
        yield* this.dropDraft()
        this.hold = undefined
        this.changed()
      }
      yield* afterwards
    }))
  }

  end(reason: Problem): void {
    this.ending = reason
    this.wake()
  }

  private readFile(): Effect.Effect<void, Problem> {
    const { watch } = this.around
    const found = this.tail ? Effect.succeed(this.tail) : watch.tail(this.id)
    // In this order, a session that is seen to be free is seen whole.
    const look = Effect.flatMap(found, (tail) => Effect.all([watch.held, (this.tail = tail).read]))
    const { length } = this.events
    return Effect.map(asProblem(look), ([held, events]) => {
      const [wasHeld, wasOnlyOpen] = [this.isHeldElsewhere, this.isOnlyOpen]
      this.isHeldElsewhere = held.has(this.id)
      this.isOnlyOpen = held.get(this.id)?.hasWritten === false
      const hasChangedHands = wasHeld !== this.isHeldElsewhere || wasOnlyOpen !== this.isOnlyOpen
      this.events = events
      const hasGrown = length !== events.length
      // A process may have come and died between two looks, and left a run unfinished.
      if (hasChangedHands || (hasGrown && !this.isHeldElsewhere)) this.changed()
      else if (hasGrown) this.wake()
    })
  }

  private take(): Effect.Effect<Hold, Problem, Setup> {
    const { around, draft } = this
    const store = Layer.succeed(SessionStore, {
      ...around.store,
      ...(draft && { create: Effect.succeed(draft.stored) })
    })
    const options = {
      id: draft ? undefined : this.id,
      store,
      onEvent: this.wake,
      onStatus: this.changed
    }
    // What a failed start has appended would shift the positions of a second one's events.
    return Effect.map(Effect.onError(takeHold(options), () => this.dropDraft()), (hold) => {
      this.hold = hold
      this.events = hold.events
      this.tail = undefined
      this.isHeldElsewhere = false
      this.changed()
      return hold
    })
  }

  private dropDraft(): Effect.Effect<void> {
    const { draft } = this
    this.draft = undefined
    return draft ? Scope.close(draft.scope, Exit.void) : Effect.void
  }

  private exclusively<A>(effect: Effect.Effect<A, Problem, Setup>) {
    return this.around.detached(Semaphore.withPermit(this.lock, effect))
  }

  private readonly wake = () => this.listeners.forEach((listener) => listener())

  private readonly changed = () => {
    this.version++
    this.wake()
  }
}
