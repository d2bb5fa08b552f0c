/** Puts sessions in the queue. Each function belongs in the transaction that gives the reason. */
import { Effect } from "effect"
import { Database } from "../database/Database.ts"

/** Does nothing to one that is awake. The queue drops an id that it has had, so each waking has a number. */
export const wake = Effect.fnUntraced(function*(session: string) {
  const { queue, sql } = yield* Database
  const [woken] = yield* sql<{ waking: number; pool: string }>`
    UPDATE mortise_sessions SET awake = 1, waking = waking + 1, attempt = 0, queued = ${Date.now()}
    WHERE id = ${session} AND awake = 0 RETURNING waking, pool`
  if (woken) {
    yield* (yield* queue(woken.pool)).offer({ session, waking: woken.waking }, { id: `${session}:${woken.waking}` })
  }
})

/** Whoever may `admit` locks the batch before any of its sessions. In another order, two could wait for each other. */
export const lockBatch = Effect.fnUntraced(function*(batch: string) {
  const { sql } = yield* Database
  const [row] = yield* sql<{ parallel: number }>`
    UPDATE mortise_batches SET parallel = parallel WHERE id = ${batch} RETURNING parallel`
  return row
})

export const lockBatchOf = Effect.fnUntraced(function*(session: string) {
  const { sql } = yield* Database
  yield* sql`
    UPDATE mortise_batches SET parallel = parallel WHERE id = (SELECT batch FROM mortise_sessions WHERE id = ${session})`
})

/** Lets a batch's next sessions begin, as far as it has room. */
export const admit = Effect.fnUntraced(function*(batch: string) {
  const { sql } = yield* Database
  // The lock on the batch keeps two workers from both seeing the same room, or neither.
  const limit = yield* lockBatch(batch)
  const [working] = yield* sql<{ count: number }>`
    SELECT CAST(COUNT(*) AS INTEGER) AS count FROM mortise_sessions WHERE batch = ${batch} AND state = 'working'`
  const room = (limit?.parallel ?? 0) - (working?.count ?? 0)
  if (room <= 0) return
  // The count of mail makes a worker that holds one of them for a query look again.
  const admitted = yield* sql<{ id: string; place: number }>`
    UPDATE mortise_sessions SET state = 'working', problem = NULL, mail = mail + 1
    WHERE state = 'pending' AND id IN (
      SELECT id FROM mortise_sessions WHERE batch = ${batch} AND state = 'pending' ORDER BY place LIMIT ${room}
    ) RETURNING id, place`
  for (const { id } of admitted.toSorted((a, b) => a.place - b.place)) yield* wake(id)
})
