/**
 * What a worker writes to a session's row and mail. The queue does not tell a worker that it has lost its lease, so
 * taking a session raises its epoch, and every later statement holds only under that epoch. Each is safe to repeat.
 */
import type { Grant } from "@mortise/sdk"
import { Effect } from "effect"
import { Database, type Waking } from "../database/Database.ts"
import type { Reply } from "./mail.ts"
import { type Live, type Published, rowOf, type State, storable, type StoredRow } from "./rows.ts"
import { admit, lockBatchOf, wake } from "./waking.ts"

export interface Fence {
  readonly session: string
  readonly epoch: number
}

/** A request that nobody has begun by then, or a reply that nobody has collected, has no sender any more. */
export const REPLY_MS = 10 * 60_000

/** Undefined if a later waking or attempt has been there, or the session is asleep or gone. */
export const take = Effect.fnUntraced(function*({ session, waking }: Waking, attempt: number, worker: string) {
  const { sql } = yield* Database
  const isCurrent = sql`id = ${session} AND awake = 1 AND waking = ${waking}`
  return yield* sql.withTransaction(Effect.gen(function*() {
    const robbed = yield* sql`
      UPDATE mortise_sessions SET failures = failures + 1
      WHERE ${isCurrent} AND attempt < ${attempt} AND worker IS NOT NULL RETURNING id`
    // A worker that hands over gives its attempt back, so the next has the same number.
    const [stored] = yield* sql<StoredRow>`
      UPDATE mortise_sessions SET epoch = epoch + 1, attempt = ${attempt}, worker = ${worker}
      WHERE ${isCurrent} AND attempt <= ${attempt} RETURNING *`
    if (robbed.length > 0) {
      yield* sql`
        INSERT INTO mortise_counters (name, value) VALUES ('takeovers', 1)
        ON CONFLICT (name) DO UPDATE SET value = mortise_counters.value + 1`
    }
    return stored && rowOf(stored)
  }))
})

export interface Changes {
  readonly base?: string
  readonly grants?: ReadonlyArray<Grant>
  readonly published?: Published
  readonly live?: Live
  readonly cost?: number
  readonly failures?: number
  /** In a batch: how its last run ended, whatever then became of its push. */
  readonly last_run?: State
  /** In a batch: how many calls needed an approval when there was nobody to ask. */
  readonly denied?: number
  /** Null hands the session over: the next worker to take it has robbed nobody. */
  readonly worker?: null
}

const columnsOf = ({ grants, live, published, ...plain }: Changes) => ({
  ...plain,
  ...(plain.worker === null && { queued: Date.now() }),
  ...(grants && { grants: JSON.stringify(grants) }),
  ...(published && { published: JSON.stringify(published) }),
  ...(live && { live: JSON.stringify(live), asking: live.pending.length > 0 ? 1 : 0 })
})

/** False if the session has a newer epoch. */
export const note = Effect.fnUntraced(function*({ epoch, session }: Fence, changes: Changes) {
  const { sql } = yield* Database
  const updated = yield* sql`
    UPDATE mortise_sessions SET ${
      sql.update(columnsOf(changes))
    } WHERE id = ${session} AND epoch = ${epoch} RETURNING id`
  return updated.length > 0
})

const changeMail = Effect.fnUntraced(
  function*({ epoch, session }: Fence, id: string, columns: Record<string, unknown>) {
    const { sql } = yield* Database
    const updated = yield* sql`
    UPDATE mortise_mail SET ${sql.update(columns)} WHERE session = ${session} AND id = ${id} AND reply IS NULL
    AND EXISTS (SELECT 1 FROM mortise_sessions WHERE id = ${session} AND epoch = ${epoch}) RETURNING id`
    return updated.length > 0
  }
)

/** False if its sender has withdrawn it, or the session has a newer epoch. */
export const beginMail = (fence: Fence, id: string) => changeMail(fence, id, { begun: 1 })

export const replyTo = (fence: Fence, id: string, reply: Reply) =>
  changeMail(fence, id, { reply: JSON.stringify(reply), message: "" })

export interface End {
  readonly state: State
  readonly problem?: string | undefined
}

export interface Rest extends Changes {
  /** The session's count of mail when the worker last read it. */
  readonly mail: number
  /** Left as it is unless given. */
  readonly end?: End | undefined
}

/** For a session that its worker keeps though its run is over. It does nothing if more mail has come. */
export const noteEnd = Effect.fnUntraced(function*({ epoch, session }: Fence, mail: number, end: End) {
  const { sql } = yield* Database
  const problem = end.problem === undefined ? null : storable(end.problem)
  yield* sql`
    UPDATE mortise_sessions SET state = ${end.state}, problem = ${problem}, updated = ${Date.now()}
    WHERE id = ${session} AND epoch = ${epoch} AND mail = ${mail}`
})

/** Puts the session to sleep. Mail that has come meanwhile wakes it again, and its batch gets its place. */
export const letGo = Effect.fnUntraced(function*({ epoch, session }: Fence, { end, mail, ...changes }: Rest) {
  const { sql } = yield* Database
  const columns = columnsOf({ ...changes, worker: null, failures: 0 })
  yield* sql.withTransaction(Effect.gen(function*() {
    yield* lockBatchOf(session)
    const [row] = yield* sql<{ mail: number; batch: string | null }>`
      UPDATE mortise_sessions SET ${sql.update(columns)}, awake = 0, epoch = epoch + 1
      WHERE id = ${session} AND epoch = ${epoch} RETURNING mail, batch`
    if (!row) return
    if (row.mail !== mail) return yield* wake(session)
    if (end) yield* noteEnd({ session, epoch: epoch + 1 }, mail, end)
    yield* sql`
      DELETE FROM mortise_mail WHERE session = ${session} AND reply IS NOT NULL AND created < ${Date.now() - REPLY_MS}`
    if (row.batch !== null) yield* admit(row.batch)
  }))
})
