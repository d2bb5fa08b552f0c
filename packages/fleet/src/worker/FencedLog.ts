/** The store of a session while one worker holds it. Events go to the database with the files that they changed. */
import { type Event, InfrastructureError, type OpenSession, SessionStore } from "@mortise/core"
import { Deferred, Effect, Latch, Layer, Semaphore } from "effect"
import type { WorkingCopy } from "../copy/WorkingCopy.ts"
import { Database } from "../database/Database.ts"
import type { Fence } from "../sessions/fence.ts"
import { appendWrite, type Write } from "../sessions/log.ts"
import { makeChangedPaths } from "./changedPaths.ts"
import { LeaseLost } from "./errors.ts"
import { isAtRest } from "./progress.ts"

export interface FencedLog {
  readonly store: Layer.Layer<SessionStore>
  /** Those that are stored. The list grows in place. */
  readonly events: ReadonlyArray<Event>
  /** Fails once a write has, after which the hold cannot go on. */
  readonly failure: Effect.Effect<never, LeaseLost | InfrastructureError>
  /** Stores the working copy as it is now. */
  readonly saveFiles: Effect.Effect<void, LeaseLost | InfrastructureError>
  /**
   * Takes no more of the agent's events, from the next moment on at which another worker could go on. The agent does
   * nothing that it cannot log, so it stops there, and its run stays open.
   */
  readonly sealAtRest: Effect.Effect<void>
  /** The same at once. A write that is under way is given up. */
  readonly seal: Effect.Effect<void>
  isSealed(): boolean
}

interface Options {
  readonly fence: Fence
  readonly writes: ReadonlyArray<Write>
  readonly copy: WorkingCopy
}

const SEALED = new InfrastructureError({ message: "The session has gone to another worker." })

export const makeFencedLog = Effect.fnUntraced(function*({ copy, fence, writes }: Options) {
  const database = yield* Database
  const events = writes.flatMap((write) => write.events)
  const unwritten: Array<Event> = []
  const changedBy = makeChangedPaths()
  const oneAtATime = Semaphore.makeUnsafe(1)
  const [sealed, givenUp] = [Latch.makeUnsafe(), Latch.makeUnsafe()]
  const failure = Deferred.makeUnsafe<never, LeaseLost | InfrastructureError>()
  let sequence = writes.length
  let seeksRest = false
  let isWriting = false

  const write = Effect.fnUntraced(function*(added: ReadonlyArray<Event>, changed: ReadonlyArray<string> | undefined) {
    const save = changed && (yield* copy.save(changed))
    if (added.length === 0 && !save) return
    const row = { sequence, length: events.length + added.length, events: added, save }
    if (!(yield* database.patiently(appendWrite(fence, row)))) return yield* new LeaseLost()
    sequence++
    for (const event of added) events.push(event)
  }, Effect.provideService(Database, database))

  /** After a write that failed or was given up, nobody knows what the next one's place is. */
  const inTurn = (step: Effect.Effect<void, LeaseLost | InfrastructureError>) =>
    Semaphore.withPermit(
      oneAtATime,
      Effect.suspend(() => {
        if (givenUp.isOpen()) return Effect.fail(SEALED)
        isWriting = true
        return Effect.raceFirst(step, Effect.andThen(givenUp.await, SEALED)).pipe(
          Effect.onError((cause) => Effect.all([Deferred.failCause(failure, cause), givenUp.open, sealed.open])),
          Effect.ensuring(Effect.sync(() => {
            isWriting = false
            if (seeksRest && isAtRest(events)) sealed.openUnsafe()
          }))
        )
      })
    )

  const writeUnwritten = Effect.suspend(() => {
    const added = unwritten.splice(0)
    return write(added, changedBy(added))
  })

  const session: OpenSession = {
    id: fence.session,
    events: [...events],
    append: (event) => void unwritten.push(event),
    flush: Effect.suspend(() => sealed.isOpen() ? SEALED : Effect.mapError(inTurn(writeUnwritten), () => SEALED))
  }
  const opened = Effect.succeed(session)
  const store = SessionStore.of({
    open: () => opened,
    read: () => Effect.sync(() => ({ id: session.id, events })),
    create: Effect.die("A worker makes no sessions."),
    list: Effect.succeed([]),
    remove: () => Effect.die("A worker removes no sessions.")
  })

  return {
    store: Layer.succeed(SessionStore, store),
    events,
    failure: Deferred.await(failure),
    saveFiles: inTurn(Effect.suspend(() => write([], []))),
    sealAtRest: Effect.suspend(() => {
      seeksRest = true
      if (!isWriting && isAtRest(events)) sealed.openUnsafe()
      return sealed.await
    }),
    isSealed: () => sealed.isOpen(),
    seal: Effect.sync(() => {
      sealed.openUnsafe()
      if (isWriting) givenUp.openUnsafe()
    })
  } satisfies FencedLog
})
