/** Connects to PostgreSQL or opens a SQLite file. Each driver loads only when it is used. */
import { InfrastructureError } from "@mortise/core"
import { Effect, Layer, Redacted } from "effect"
import type { SqlClient } from "effect/sql/SqlClient"
import type { SqlError } from "effect/sql/SqlError"
import * as Fs from "node:fs"
import * as Net from "node:net"
import * as Path from "node:path"
import { pathToFileURL } from "node:url"
import type { Address } from "./address.ts"

export interface Pool {
  readonly maxConnections: number
  /** A connection that has carried nothing for this long is closed, and its statement fails. */
  readonly silenceMs: number
  readonly prepare: boolean
}

const MAX_ROW_BYTES = 256 * 1024 * 1024
const BUSY_MS = 10_000

export const layerClient = (address: Address, pool: Pool): Layer.Layer<SqlClient, SqlError | InfrastructureError> =>
  address.type === "postgres" ? layerPostgres(address, pool) : layerSqlite(address.path)

type Server = Extract<Address, { readonly type: "postgres" }>

const layerPostgres = (server: Server, { silenceMs, ...pool }: Pool) =>
  Layer.unwrap(Effect.map(Effect.promise(() => import("@effect/sql-pg/PgClient")), ({ layer }) =>
    layer({
      ...pool,
      url: Redacted.make(server.url),
      stream: () => dial(server, silenceMs),
      applicationName: "mortise",
      connectTimeout: "5 seconds",
      maxMessageSize: MAX_ROW_BYTES,
      startupParameters: {
        // The queue's leases have no zone.
        TimeZone: "UTC",
        // A frozen process must not keep a row locked.
        idle_in_transaction_session_timeout: "5s",
        // Nor may a machine that is gone keep its connections, which the server has few of.
        tcp_keepalives_idle: "40",
        tcp_keepalives_interval: "5",
        tcp_keepalives_count: "4",
        tcp_user_timeout: "60000"
      }
    })))

/**
 * A partition gives no error, only silence. The limit is on the socket, since neither the queue's statements nor the
 * beginning and the end of a transaction can be interrupted.
 */
const dial = ({ host, port }: Server, silenceMs: number) => {
  const isLocal = host.startsWith("/")
  const socket = Net.connect(isLocal ? { path: `${host}/.s.PGSQL.${port}` } : { host, port, noDelay: true })
  // A reset drops what is unsent, which would otherwise arrive after the statements that replace it.
  return socket.setTimeout(silenceMs, () => isLocal || socket.connecting ? socket.destroy() : socket.resetAndDestroy())
}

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
