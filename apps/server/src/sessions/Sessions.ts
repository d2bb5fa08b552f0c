/** The sessions in memory. One stays there while the server holds it or a request uses it, and no longer. */
import { type SessionInfo, SessionStore, Snapshots } from "@mortise/core"
import { asProblem, type Problem, problem, refuse, Setup } from "@mortise/remote"
import type { SessionSummary } from "@mortise/remote/sessions"
import { layerHistory, layerSessionStore, watchSessions } from "@mortise/sdk"
import { Context, Effect, Fiber, Schedule, Scope, Semaphore } from "effect"
import { STOPPING } from "./eventStream.ts"
import { Session, type Surroundings } from "./Session.ts"
import { makeStandingReader } from "./standing.ts"

export class Sessions extends Context.Service<Sessions, {
  readonly list: Effect.Effect<ReadonlyArray<SessionSummary>, Problem>
  /** A client that did not get the answer asks again with the same key, and gets the same session. */
  create(key?: string): Effect.Effect<Session, Problem, Scope.Scope>
  use(id: string): Effect.Effect<Session, Problem, Scope.Scope>
  remove(id: string, force: boolean): Effect.Effect<void, Problem>
  /** Ends all work, releases every session, and admits none from then on. */
  readonly stop: Effect.Effect<void>
}>()("@mortise/server/Sessions") {}

const MINUTE_MS = 60_000
const SWEEP_MS = 1000
export const STOPPED = "The server stopped"

/** One without a prompt has no file, so releasing it would lose it. */
const isStored = ({ events }: Session) => events.some(({ type }) => type === "user")

export const makeSessions = Effect.gen(function*() {
  const { limits, options } = yield* Setup
  const fork = Effect.runForkWith(Context.omit(Scope.Scope)(yield* Effect.context<Setup>()))
  const open = new Map<string, { readonly session: Session; readonly key: string | undefined; users: number }>()
  const admission = Semaphore.makeUnsafe(1)
  let isStopping = false

  const enter = (id: string) =>
    Effect.suspend(() => {
      const entry = open.get(id)
      if (!entry) return Effect.undefined
      entry.users++
      return Effect.succeed(entry.session)
    })

  const leave = (session: Session) =>
    Effect.sync(() => {
      const entry = open.get(session.id)
      if (entry && --entry.users === 0 && !session.isHeld) open.delete(session.id)
    })

  /** Gives up if work has come in the meantime. */
  const letGo = (id: string) =>
    Effect.acquireUseRelease(
      enter(id),
      (session) => Effect.ignore(session?.release("The session was idle") ?? Effect.void),
      (session) => session ? leave(session) : Effect.void
    )

  const lend = (id: string) => {
    const objection = open.get(id)?.session.objection()
    if (!objection) return void fork(letGo(id))
    return `That is a Mortise server. ${objection.message} The terminal button on its page ends that, and hands it over.`
  }

  const store = yield* Effect.provide(SessionStore, layerSessionStore({ ...options, lend }))
  const around: Surroundings = {
    profile: options.profile,
    store,
    watch: watchSessions(options),
    detached: (effect) => Effect.uninterruptible(Effect.suspend(() => Fiber.join(fork(effect))))
  }

  /** The longest idle comes first. */
  const idle = () =>
    Array.from(open.values()).flatMap(({ session, users }) =>
      session.isHeld && !session.objection()
        ? [{ session, users, sinceMs: session.hold?.idleSinceMs() ?? Date.parse(session.createdAt) }]
        : []
    ).sort((a, b) => a.sinceMs - b.sinceMs)

  const makeRoom = Effect.gen(function*() {
    if (isStopping) return yield* Effect.fail(STOPPING)
    while (open.size >= limits.maxSessions) {
      const spare = idle().find(({ session, sinceMs, users }) =>
        users === 0 && (isStored(session) || Date.now() - sinceMs >= MINUTE_MS)
      )
      if (!spare) {
        const message =
          `All ${limits.maxSessions} sessions that the server keeps in memory are new, at work or followed.`
        return yield* refuse("too_many_sessions", `${message} Wait for one to finish, or close a stream.`)
      }
      yield* letGo(spare.session.id)
    }
  })

  const add = (session: Session, key?: string) => {
    open.set(session.id, { session, key, users: 1 })
    return session
  }

  const admit = (given: string) =>
    Effect.gen(function*() {
      const tail = yield* asProblem(around.watch.tail(given))
      return (yield* enter(tail.id)) ?? (yield* Effect.map(makeRoom, () => add(new Session(around, tail))))
    }).pipe((effect) => Semaphore.withPermit(admission, effect))

  const use = (id: string) =>
    Effect.acquireRelease(Effect.flatMap(enter(id), (known) => known ? Effect.succeed(known) : admit(id)), leave)

  const create = Effect.fnUntraced(function*(key: string | undefined) {
    const made = key === undefined ? undefined : Array.from(open.values()).find((entry) => entry.key === key)
    const known = made && (yield* enter(made.session.id))
    if (known) return known
    yield* makeRoom
    return add(yield* Session.create(around), key)
  })

  const readStanding = makeStandingReader(around.watch)
  const summarize = Effect.fnUntraced(function*(
    info: SessionInfo,
    holder: { readonly hasWritten: boolean } | undefined
  ): Effect.fn.Return<SessionSummary> {
    const session = open.get(info.id)?.session
    if (!session?.isHeld) {
      const standing = yield* readStanding(info, holder?.hasWritten ?? false)
      // Whoever has opened a run that was cut off is not asked anything until it goes on.
      if (holder && standing.unfinished) return { ...info, holder: "other", activity: "idle", waiting: false }
      return { ...info, holder: holder ? "other" : "nobody", activity: "idle", ...standing }
    }
    const { activity, pending: [asked], unfinished } = session.status()
    const waits = { waiting: asked !== undefined, ...(asked && { waitingFor: asked.id }) }
    return { ...info, holder: "server", activity, ...waits, ...(unfinished && { unfinished }) }
  })

  const list = Effect.gen(function*() {
    const [stored, held] = [yield* store.list, yield* around.watch.held]
    const ids = new Set(stored.map(({ id }) => id))
    const unsaved = Array.from(open.values(), ({ session }) => session).filter(({ id, isHeld }) =>
      isHeld && !ids.has(id)
    )
      .map(({ createdAt, id }) => ({ id, title: "", createdAt, updatedAt: createdAt }))
    const all = [...unsaved.reverse(), ...stored].sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
    return yield* Effect.forEach(all, (info) => summarize(info, held.get(info.id)))
  })

  const remove = Effect.fnUntraced(function*(given: string, force: boolean) {
    const session = yield* use(given)
    const erase = Effect.gen(function*() {
      // One that never had a prompt has no file.
      yield* Effect.catchIf(
        store.remove(session.id),
        (error) => "reason" in error && error.reason === "NotFound",
        () => Effect.void
      )
      session.end(problem("not_found", `Session ${session.id} has been deleted.`))
      const history = layerHistory({ ...options, store: false })
      yield* Effect.provide(Snapshots.use((snapshots) => snapshots.remove(session.id)), history)
    })
    yield* session.release("The session was to be deleted", force, asProblem(erase))
  }, Effect.scoped)

  const stop = Effect.gen(function*() {
    isStopping = true
    const end = (session: Session) =>
      Effect.ignore(session.release(STOPPED, true, Effect.sync(() => session.end(STOPPING))))
    const all = Effect.sync(() => Array.from(open.values(), ({ session }) => session))
    yield* Effect.forEach(yield* Semaphore.withPermit(admission, all), end, { concurrency: "unbounded", discard: true })
  })

  // One that is not stored stays while somebody looks at it or may be about to.
  const isDue = ({ session, sinceMs, users }: ReturnType<typeof idle>[number]) =>
    isStored(session)
      ? Date.now() - sinceMs >= limits.idleMs
      : users === 0 && Date.now() - sinceMs >= Math.max(limits.idleMs, MINUTE_MS)
  const sweep = Effect.suspend(() => {
    const surplus = idle().filter(({ session }) => session.hold?.hasServers() && isStored(session)).reverse()
      .slice(limits.maxIdleWithServers)
    return Effect.forEach([...idle().filter(isDue), ...surplus], ({ session }) => letGo(session.id))
  })
  yield* Effect.addFinalizer(() => stop)
  yield* Effect.forkScoped(Effect.repeat(sweep, Schedule.spaced(Math.min(limits.idleMs, SWEEP_MS))))

  return Sessions.of({
    list: asProblem(list),
    create: (key) => Effect.acquireRelease(Semaphore.withPermit(admission, create(key)), leave),
    use,
    remove,
    stop
  })
})
