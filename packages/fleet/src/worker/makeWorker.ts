/** A worker's life: one loop over the queue for each slot. */
import type { InfrastructureError } from "@mortise/core"
import { Deferred, Effect, Logger } from "effect"
import { randomBytes } from "node:crypto"
import * as Os from "node:os"
import { Database, type Waking } from "../database/Database.ts"
import { checkVersion } from "../database/migrations.ts"
import { noteDefaults } from "../sessions/defaults.ts"
import { TEAM_POOL } from "../sessions/rows.ts"
import { checkSandbox, defaultsOf } from "./checkWorker.ts"
import { holdSession } from "./holdSession.ts"
import { makeLookout } from "./Lookout.ts"
import { TIMES, Worker, type WorkerOptions } from "./Worker.ts"

/**
 * Checks that it can work here, and gives the effect that takes sessions. That ends only if the schema is upgraded.
 * Interrupting it drains the worker: each session goes to another, from a point where nothing is lost.
 */
export const makeWorker = Effect.fnUntraced(function*(options: WorkerOptions) {
  const database = yield* Database
  const { address, patiently, sql } = database
  let holding = 0
  const worker = Worker.of({
    ...options,
    name: `${Os.hostname()}-${process.pid}-${randomBytes(2).toString("hex")}`,
    times: { ...TIMES, ...options.times },
    lookout: yield* makeLookout,
    isFull: () => holding >= options.slots
  })
  yield* checkSandbox(options)
  if (options.pool === undefined) yield* noteDefaults(yield* defaultsOf(options))
  const queue = yield* database.queue(options.pool ?? TEAM_POOL)
  const outdated = Deferred.makeUnsafe<never, InfrastructureError>()

  const handle = Effect.fnUntraced(function*(waking: Waking, { attempts }: { readonly attempts: number }) {
    yield* Effect.catch(
      patiently(checkVersion(sql, address)),
      (error) => Effect.andThen(Deferred.fail(outdated, error), Effect.never)
    )
    holding++
    yield* Effect.ensuring(holdSession(waking, attempts), Effect.sync(() => holding--))
  })
  // The queue has noted a failure, and delivers that item again. It dies if it could not note it for a whole lease.
  const slot = Effect.forever(Effect.catchDefect(Effect.ignore(queue.take(handle)), () => Effect.void))
  const slots = Effect.all(Array.from({ length: options.slots }, () => slot), { concurrency: "unbounded" })

  return Effect.raceFirst(Effect.andThen(slots, Effect.never), Deferred.await(outdated)).pipe(
    Effect.provideService(Worker, worker),
    Effect.provideService(Database, database),
    Effect.provide(Logger.layer([]))
  )
})
