/** Connects to PostgreSQL or opens a SQLite file. Each driver loads only when it is used. */
import { InfrastructureError } from "@mortise/core"
import { Effect, Layer, Redacted } from "effect"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { pathToFileURL } from "node:url"
import type { Address } from "./address.ts"

const MAX_CONNECTIONS = 8
const MAX_ROW_BYTES = 256 * 1024 * 1024
const BUSY_MS = 10_000

export const layerClient = (address: Address): Layer.Layer<SqlClient, SqlError | InfrastructureError> =>
  address.type === "postgres" ? layerPostgres(address.url) : layerSqlite(address.path)

const layerPostgres = (url: string) =>
  Layer.unwrap(Effect.map(Effect.promise(() => import("@effect/sql-pg/PgClient")), ({ layer }) =>
    layer({
      url: Redacted.make(url),
      applicationName: "mortise",
      connectTimeout: "5 seconds",
      maxConnections: MAX_CONNECTIONS,
      maxMessageSize: MAX_ROW_BYTES,
      startupParameters: {
        // The queue's leases have no zone.
        TimeZone: "UTC",
        // A frozen process must not keep a row locked.
        idle_in_transaction_session_timeout: "5s"
      }
    })))

const layerSqlite = (path: string) => {
  const cannotOpen = (cause: unknown) =>
    new InfrastructureError({
      message: `The database at ${path} cannot be opened (${cause instanceof Error ? cause.message : String(cause)}).`
    })
  const open = Effect.tryPromise({
    try: async () => {
      // SQLite gives its other files the mode of this one.
      Fs.mkdirSync(Path.dirname(path), { recursive: true, mode: 0o700 })
      if (!Fs.existsSync(path)) Fs.closeSync(Fs.openSync(path, "a", 0o600))
      const { createClient } = await import("@libsql/client/sqlite3")
      const client = createClient({ url: pathToFileURL(path).href, concurrency: 1, timeout: BUSY_MS })
      await client.execute("PRAGMA journal_mode = WAL")
      await client.execute("PRAGMA synchronous = NORMAL")
      return client
    },
    catch: cannotOpen
  })
  return Layer.unwrap(Effect.gen(function*() {
    const liveClient = yield* Effect.acquireRelease(open, (client) => Effect.sync(() => client.close()))
    const { layer } = yield* Effect.promise(() => import("@effect/sql-libsql/LibsqlClient"))
    return layer({ liveClient })
  }))
}
