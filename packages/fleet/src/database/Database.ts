/** The fleet's database and its queue, and the two ways to run a statement: once, or until it goes through. */
import { InfrastructureError } from "@mortise/core"
import { Cause, Context, Effect, Layer, Logger, Predicate, Schedule, Schema } from "effect"
import * as PersistedQueue from "effect/persistence/PersistedQueue"
import { SqlClient } from "effect/sql/SqlClient"
import { SqlError } from "effect/sql/SqlError"
import type { Address } from "./address.ts"
import { layerClient, type Pool } from "./client.ts"
import { migrate, QUEUE_TABLE } from "./migrations.ts"

export type Sql = SqlClient

/** A queue item: one hold of one session. */
const Waking = Schema.Struct({ session: Schema.String, waking: Schema.Int })
export type Waking = typeof Waking.Type

export type Fault = SqlError | PersistedQueue.PersistedQueueError | Schema.SchemaError

export class Database extends Context.Service<Database, {
  readonly address: Address
  readonly sql: Sql
  /** The queue of a pool of workers. */
  readonly queue: (pool: string) => Effect.Effect<PersistedQueue.PersistedQueue<Waking>>
  /** For whoever has a user waiting. A fault becomes one clear message. */
  readonly once: <A, E, R>(
    effect: Effect.Effect<A, E | Fault, R>
  ) => Effect.Effect<A, Exclude<E, Fault> | InfrastructureError, R>
  /** Outlasts an outage of any length. The effect must be safe to repeat, since its reply may have been lost. */
  readonly patiently: <A, E, R>(
    effect: Effect.Effect<A, E | Fault, R>
  ) => Effect.Effect<A, Exclude<E, Fault> | InfrastructureError, R>
}>()("@mortise/fleet/Database") {
  /** It migrates an older schema, and refuses a newer one untouched. */
  static readonly layer = (options: DatabaseOptions): Layer.Layer<Database, InfrastructureError> =>
    Layer.effect(Database, make(options)).pipe(
      Layer.provide(layerClient(options.address, STATEMENTS)),
      Layer.catchTag("SqlError", (fault) => Layer.effect(Database, explain(options.address, fault))),
      // The queue would log a trace for each poll during an outage.
      Layer.provide(Logger.layer([]))
    )
}

export interface DatabaseOptions {
  readonly address: Address
  /** How long a worker may be silent before its sessions go to others. */
  readonly leaseSeconds?: number | undefined
  /** Told once when an outage begins, and once when it ends. */
  readonly report?: ((message: string) => void) | undefined
}

export const LEASE_SECONDS = 15
export const POLL_MS = 250
/** The same for every worker, so that one with a long lease is not robbed by one with a short one. */
const MAX_RENEWAL_MS = 2000
const SILENCE_MS = 30_000
const STATEMENTS: Pool = { maxConnections: 8, silenceMs: SILENCE_MS, prepare: true }
/** Of its own, so that no upload, lock or dead connection delays a renewal. No two of its statements have one text. */
const LEASES: Pool = { maxConnections: 2, silenceMs: 5000, prepare: false }
const AGAIN = Schedule.min([Schedule.exponential(50), Schedule.spaced(1000)]).pipe(Schedule.jittered)
/** The worker gives a session up long before, so that it can say why. */
const MAX_ATTEMPTS = 10_000
const REDELIVERY = Schedule.min([Schedule.exponential("1 second"), Schedule.spaced("30 seconds")])

const make = Effect.fnUntraced(function*({ address, leaseSeconds = LEASE_SECONDS, report }: DatabaseOptions) {
  const sql = yield* SqlClient
  let isDown = false

  // A transaction dies if its connection is lost just before it is rolled back.
  const attempt = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
    Effect.catchDefect(
      Effect.timeout(effect, SILENCE_MS),
      (defect) => defect instanceof SqlError ? Effect.fail(defect) : Effect.die(defect)
    )
  const explained = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
    Effect.mapError(effect, (error) => isFault(error) ? explain(address, error) : error) as Effect.Effect<
      A,
      Exclude<E, Fault | Cause.TimeoutError> | InfrastructureError,
      R
    >
  const noteOutage = (error: unknown) => {
    if (!isFault(error) || !isPassing(error)) return false
    if (!isDown) report?.(`${explain(address, error).message} Trying again until it answers.`)
    isDown = true
    return true
  }
  const noteAnswer = Effect.sync(() => {
    if (isDown) report?.("The database answers again.")
    isDown = false
  })

  yield* explained(attempt(migrate(address)))
  const makeStore = PersistedQueue.makeStorageSql({
    tableName: QUEUE_TABLE,
    pollInterval: POLL_MS,
    lockExpiration: leaseSeconds * 1000,
    lockRefreshInterval: Math.min(MAX_RENEWAL_MS, leaseSeconds * 250)
  })
  // An offer joins the transaction of its caller.
  const offers = yield* makeStore
  const leases = address.type === "sqlite"
    ? offers
    : yield* Effect.provideContext(makeStore, yield* Layer.build(layerClient(address, LEASES)))
  const store = { ...offers, take: leases.take }
  const factory = yield* Effect.provideService(PersistedQueue.makeFactory, PersistedQueue.PersistedQueueStore, store)
  yield* Layer.build(PersistedQueue.layerCleanup({ timeToLive: "1 day" })).pipe(
    Effect.provideService(PersistedQueue.PersistedQueueStore, store)
  )

  return {
    address,
    sql,
    queue: (name: string) =>
      factory.make({ name, schema: Waking, maxAttempts: MAX_ATTEMPTS, retrySchedule: REDELIVERY }),
    once: (effect) => explained(attempt(effect)),
    patiently: (effect) =>
      explained(Effect.tap(Effect.retry(attempt(effect), { while: noteOutage, schedule: AGAIN }), noteAnswer))
  } as Database["Service"]
})

const isFault = (error: unknown): error is Fault | Cause.TimeoutError =>
  error instanceof SqlError || error instanceof PersistedQueue.PersistedQueueError || Schema.isSchemaError(error) ||
  Cause.isTimeoutError(error)

const sqlErrorOf = (fault: Fault | Cause.TimeoutError) => {
  const inner = Cause.isCause(fault.cause) ? Cause.squash(fault.cause) : fault
  return inner instanceof SqlError ? inner : undefined
}

/** Only a mistake in a statement is sure to fail again. A full disk, a failover or a changed password may pass. */
const isPassing = (fault: Fault | Cause.TimeoutError) => {
  if (Schema.isSchemaError(fault)) return false
  const reason = sqlErrorOf(fault)?.reason
  // These are PostgreSQL's codes for a value that it cannot hold, and for one that is too large.
  if (Predicate.hasProperty(reason?.cause, "code") && /^(22|54)\w{3}$/.test(String(reason.cause.code))) return false
  return !["SqlSyntaxError", "ConstraintError", "UniqueViolation"].includes(reason?._tag ?? "")
}

const explain = ({ name }: Address, fault: Fault | Cause.TimeoutError) => {
  const failure = (words: string) => new InfrastructureError({ message: `The database at ${name} ${words}` })
  if (Cause.isTimeoutError(fault)) return failure(`has not answered for ${SILENCE_MS / 1000} s.`)
  const reason = sqlErrorOf(fault)?.reason
  const detail = innermostMessage(reason ?? fault).replace(/\.$/, "")
  if (reason?._tag === "AuthenticationError") return failure(`refused the user or the password (${detail}).`)
  if (reason?._tag === "ConnectionError") return failure(`cannot be reached (${detail}).`)
  return failure(`failed: ${detail}.`)
}

const innermostMessage = (error: unknown): string => {
  if (error instanceof AggregateError) return innermostMessage(error.errors[0])
  if (!(error instanceof Error)) return String(error)
  return error.cause instanceof Error ? innermostMessage(error.cause) : error.message
}
