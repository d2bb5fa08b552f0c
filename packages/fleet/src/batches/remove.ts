/** Removes sessions with all that they have stored. A worker that holds one finds it gone, and ends its commands. */
import type { Environment } from "@mortise/core"
import { Effect } from "effect"
import { openBlobs } from "../database/blobStore.ts"
import { Database, type Sql } from "../database/Database.ts"
import { admit, lockBatchOf } from "../sessions/waking.ts"
import { inChunks } from "./task.ts"

/** False if there is none. `env` has the key of the object store, if there is one. */
export const removeSession = Effect.fnUntraced(function*(id: string, env: Environment) {
  const { once, sql } = yield* Database
  // Its place is given away first, since nothing would do that for a session that is gone.
  yield* once(sql.withTransaction(Effect.gen(function*() {
    yield* lockBatchOf(id)
    const [stopped] = yield* sql<{ batch: string }>`
      UPDATE mortise_sessions SET state = 'interrupted' WHERE id = ${id} AND batch IS NOT NULL
      AND state IN ('pending', 'working', 'waiting') RETURNING batch`
    if (stopped) yield* admit(stopped.batch)
  })))
  return (yield* removeAll([id], env)).length > 0
})

/** With its sessions. False if there is none. If it fails halfway, doing it again removes the rest. */
export const removeBatch = Effect.fnUntraced(function*(id: string, env: Environment) {
  const { once, sql } = yield* Database
  // Without the store's keys nothing can be removed, and the batch must stay as it is.
  yield* Effect.scoped(openBlobs(env))
  // No more of them begin.
  yield* once(sql`UPDATE mortise_batches SET parallel = 0, fingerprint = NULL WHERE id = ${id}`)
  const sessions = yield* once(sql<{ id: string }>`SELECT id FROM mortise_sessions WHERE batch = ${id}`)
  yield* removeAll(sessions.map((session) => session.id), env)
  yield* once(forget(sql, [id]))
  return (yield* once(sql`DELETE FROM mortise_batches WHERE id = ${id} RETURNING id`)).length > 0
})

const forget = (sql: Sql, subjects: ReadonlyArray<string>) =>
  Effect.andThen(
    sql`DELETE FROM mortise_shares WHERE subject IN ${sql.in(subjects)}`,
    sql`DELETE FROM mortise_keys WHERE subject IN ${sql.in(subjects)}`
  )

interface Removed {
  readonly id: string
  readonly base: string | null
}

const removeAll = Effect.fnUntraced(function*(sessions: ReadonlyArray<string>, env: Environment) {
  const { once, sql } = yield* Database
  const blobs = yield* openBlobs(env)
  const removed: Array<Removed> = []
  for (const some of inChunks(sessions)) {
    const ids = sql.in(some)
    // The rows go first, since nothing is written for a session that has none.
    const [rows] = yield* once(sql.withTransaction(Effect.all([
      sql<Removed>`DELETE FROM mortise_sessions WHERE id IN ${ids} RETURNING id, base`,
      sql`DELETE FROM mortise_log WHERE session IN ${ids}`,
      sql`DELETE FROM mortise_mail WHERE session IN ${ids}`,
      sql`DELETE FROM mortise_blobs WHERE session IN ${ids}`,
      forget(sql, some)
    ])))
    const begun = rows.filter(({ base }) => base !== null)
    yield* Effect.forEach(begun, ({ id }) => blobs.remove(id), { concurrency: 4, discard: true })
    removed.push(...rows)
  }
  return removed
}, Effect.scoped)
