/** The tables. The schema's version is the number of its last migration, and a released migration is never edited. */
import { InfrastructureError } from "@mortise/core"
import { Effect } from "effect"
import * as PersistedQueue from "effect/persistence/PersistedQueue"
import * as Migrator from "effect/sql/Migrator"
import { SqlClient } from "effect/sql/SqlClient"
import type { Address } from "./address.ts"

export const QUEUE_TABLE = "mortise_queue"

/** Times are milliseconds since 1970, and flags 0 or 1. JSON is `TEXT`, since `jsonb` refuses NUL and half a pair. */
const tables = (bytes: string) => [
  `CREATE TABLE mortise_settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)`,
  `CREATE TABLE mortise_counters (name TEXT PRIMARY KEY, value DOUBLE PRECISION NOT NULL)`,
  `CREATE TABLE mortise_batches (
    id TEXT PRIMARY KEY,
    owner TEXT,
    created DOUBLE PRECISION NOT NULL,
    prompt TEXT NOT NULL,
    material TEXT,
    until TEXT,
    pool TEXT NOT NULL,
    branch TEXT NOT NULL,
    settings TEXT NOT NULL,
    fingerprint TEXT,
    reported INTEGER NOT NULL DEFAULT 0,
    parallel INTEGER NOT NULL,
    budget DOUBLE PRECISION
  )`,
  `CREATE TABLE mortise_sessions (
    id TEXT PRIMARY KEY,
    owner TEXT,
    title TEXT NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    updated DOUBLE PRECISION NOT NULL,
    batch TEXT,
    place INTEGER,
    pool TEXT NOT NULL,
    repository TEXT NOT NULL,
    typed TEXT,
    credential TEXT,
    ref TEXT,
    base TEXT,
    branch TEXT NOT NULL,
    settings TEXT NOT NULL,
    grants TEXT NOT NULL DEFAULT '[]',
    state TEXT NOT NULL,
    problem TEXT,
    published TEXT,
    last_run TEXT,
    denied INTEGER NOT NULL DEFAULT 0,
    live TEXT,
    asking INTEGER NOT NULL DEFAULT 0,
    cost DOUBLE PRECISION NOT NULL DEFAULT 0,
    mail INTEGER NOT NULL DEFAULT 0,
    awake INTEGER NOT NULL DEFAULT 0,
    waking INTEGER NOT NULL DEFAULT 0,
    queued DOUBLE PRECISION NOT NULL DEFAULT 0,
    attempt INTEGER NOT NULL DEFAULT 0,
    epoch INTEGER NOT NULL DEFAULT 0,
    worker TEXT,
    failures INTEGER NOT NULL DEFAULT 0
  )`,
  `CREATE INDEX mortise_sessions_by_batch ON mortise_sessions (batch, state, place)`,
  `CREATE INDEX mortise_sessions_by_owner ON mortise_sessions (owner)`,
  `CREATE INDEX mortise_sessions_asking ON mortise_sessions (id) WHERE asking = 1`,
  `CREATE TABLE mortise_log (
    session TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    epoch INTEGER NOT NULL,
    length INTEGER NOT NULL,
    events TEXT NOT NULL,
    save TEXT,
    whole INTEGER NOT NULL,
    marks TEXT,
    PRIMARY KEY (session, sequence)
  )`,
  `CREATE INDEX mortise_log_marked ON mortise_log (session, sequence) WHERE marks IS NOT NULL`,
  `CREATE TABLE mortise_mail (
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    work INTEGER NOT NULL,
    message TEXT NOT NULL,
    gist TEXT NOT NULL,
    begun INTEGER NOT NULL DEFAULT 0,
    reply TEXT,
    PRIMARY KEY (session, id)
  )`,
  `CREATE TABLE mortise_blobs (
    session TEXT NOT NULL,
    hash TEXT NOT NULL,
    content ${bytes} NOT NULL,
    PRIMARY KEY (session, hash)
  )`,
  `CREATE TABLE mortise_users (name TEXT PRIMARY KEY, role TEXT NOT NULL)`,
  `CREATE TABLE mortise_tokens (
    hash TEXT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    expires DOUBLE PRECISION NOT NULL
  )`,
  `CREATE TABLE mortise_shares (subject TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (subject, name))`,
  `CREATE INDEX mortise_shares_by_name ON mortise_shares (name)`,
  `CREATE TABLE mortise_keys (
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (name, digest)
  )`,
  `CREATE INDEX mortise_keys_by_subject ON mortise_keys (subject)`
]

const MIGRATIONS = {
  "0001_tables": SqlClient.use((sql) => {
    const bytes = sql.onDialectOrElse({ pg: () => "BYTEA", orElse: () => "BLOB" })
    return Effect.forEach(tables(bytes), (statement) => sql.unsafe(statement))
  })
}
export const VERSION = Object.keys(MIGRATIONS).length

/** A process may outlive an upgrade of the others, so a worker also asks before each hold. */
export const checkVersion = Effect.fnUntraced(function*(sql: SqlClient, { name }: Address) {
  const [row] = yield* sql<{ version: number | null }>`SELECT MAX(migration_id) AS version FROM mortise_migrations`
  const version = row?.version ?? 0
  if (version <= VERSION) return version
  return yield* new InfrastructureError({
    message: `The database at ${name} has version ${version} of the schema, and this Mortise knows version ` +
      `${VERSION}. Upgrade Mortise. Nothing was changed.`
  })
})

export const migrate = Effect.fnUntraced(function*(address: Address) {
  const sql = yield* SqlClient
  const found = yield* sql.onDialectOrElse({
    pg: () => sql`SELECT 1 WHERE to_regclass('mortise_migrations') IS NOT NULL`,
    orElse: () => sql`SELECT 1 FROM sqlite_master WHERE name = 'mortise_migrations'`
  })
  if (found.length > 0) yield* checkVersion(sql, address)
  const run = Migrator.make({})
  yield* Effect.all([
    run({ loader: PersistedQueue.migrationsSql({ tableName: QUEUE_TABLE }), table: `${QUEUE_TABLE}_migrations` }),
    run({ loader: Migrator.fromRecord(MIGRATIONS), table: "mortise_migrations" })
  ]).pipe(Effect.catchTag("MigrationError", ({ cause, message }) =>
    new InfrastructureError({
      message: `The database at ${address.name} could not be migrated, and is as it was. ${message}: ${String(cause)}`
    })))
})
