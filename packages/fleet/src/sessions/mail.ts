/** A session's inbox: all that reaches it from outside, and the replies. Posting wakes the session. */
import { clip } from "@mortise/core"
import type { InputOf, Operation, Problem, Query, QuestionOf } from "@mortise/remote"
import type { Queued } from "@mortise/remote/sessions"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"
import { admit, lockBatchOf, wake } from "./waking.ts"

export type Message =
  | {
    [Name in Operation]: { readonly type: "operation"; readonly name: Name; readonly input: InputOf<Name> }
  }[Operation]
  | { [Name in Query]: { readonly type: "query"; readonly name: Name; readonly input: QuestionOf<Name> } }[Query]
  /** Commits all changes on the session's branch. The reply is a `Published`. */
  | { readonly type: "publish"; readonly push: boolean }
  /** The reply is a patch, from the base commit. */
  | { readonly type: "diff" }

export type Reply = { readonly result?: unknown } | { readonly problem: Problem }

export interface Mail {
  /** Unique within the session, among the mail that has no reply yet. */
  readonly id: string
  readonly message: Message
}

const WORK: ReadonlyArray<string> = ["prompt", "answer", "resume", "retry"] satisfies Array<Operation>

/**
 * Work sets a run going. It waits for as long as it takes, and is safe to deliver twice. Other mail has a sender who
 * waits for the reply.
 */
export const isWork = (message: Message): boolean => message.type === "operation" && WORK.includes(message.name)

export const isOperation = (message: Message, name: Operation): boolean =>
  message.type === "operation" && message.name === name

/** What servers read of work that waits, several times a second. The message itself may hold images. */
export interface Gist {
  readonly prompt?: Queued
  /** The id of what it answers. */
  readonly answers?: string
}

const MAX_GIST = 4000

export const gistOf = ({ id, message }: Mail): Gist => {
  if (message.type !== "operation") return {}
  if (message.name === "answer") return { answers: message.input.id }
  if (message.name !== "prompt") return {}
  const { key = id, text, user } = message.input
  return { prompt: { key, text: clip(text, MAX_GIST), ...(user !== undefined && { user }) } }
}

/** Adds mail and wakes nothing, as for a session that its batch will wake. It needs a transaction. */
export const enclose = Effect.fnUntraced(function*(session: string, { id, message }: Mail) {
  const { sql } = yield* Database
  const [row] = yield* sql<{ mail: number }>`
    UPDATE mortise_sessions SET mail = mail + 1 WHERE id = ${session} RETURNING mail`
  if (!row) return "gone"
  const inserted = yield* sql`
    INSERT INTO mortise_mail (session, id, sequence, created, work, message, gist)
    VALUES (${session}, ${id}, ${row.mail}, ${Date.now()}, ${isWork(message) ? 1 : 0}, ${JSON.stringify(message)},
      ${JSON.stringify(gistOf({ id, message }))})
    ON CONFLICT (session, id) DO UPDATE
    SET sequence = excluded.sequence, created = excluded.created, message = excluded.message, gist = excluded.gist,
      begun = 0, reply = NULL
    WHERE mortise_mail.reply IS NOT NULL
    RETURNING id`
  return inserted.length > 0 ? "posted" : "duplicate"
})

/** After an interrupt, work that no worker has read stays where it is until more work comes. */
export const post = Effect.fnUntraced(function*(session: string, mail: Mail) {
  const { sql } = yield* Database
  return yield* sql.withTransaction(Effect.gen(function*() {
    if (isOperation(mail.message, "interrupt")) yield* lockBatchOf(session)
    const outcome = yield* enclose(session, mail)
    if (outcome !== "posted") return outcome
    if (isWork(mail.message)) {
      yield* sql`
        UPDATE mortise_sessions SET state = 'working', problem = NULL, updated = ${Date.now()} WHERE id = ${session}`
    }
    if (isOperation(mail.message, "interrupt")) {
      const [stopped] = yield* sql<{ batch: string | null }>`
        UPDATE mortise_sessions SET state = 'interrupted'
        WHERE id = ${session} AND state IN ('pending', 'working', 'waiting') RETURNING batch`
      if (stopped?.batch) yield* admit(stopped.batch)
    }
    yield* wake(session)
    return outcome
  }))
})

export interface Unread extends Mail {
  /** A worker had started on it, and did not live to reply. */
  readonly wasBegun: boolean
  readonly created: number
}

/** What has no reply yet, the oldest first. */
export const unreadMail = Effect.fnUntraced(function*(session: string) {
  const { sql } = yield* Database
  const rows = yield* sql<{ id: string; message: string; begun: number; created: number }>`
    SELECT id, message, begun, created FROM mortise_mail WHERE session = ${session} AND reply IS NULL ORDER BY sequence`
  return rows.map(({ begun, created, id, message }): Unread => ({
    id,
    created,
    message: JSON.parse(message) as Message,
    wasBegun: begun === 1
  }))
})

/** Removes the reply, if it has come. */
export const collectReply = Effect.fnUntraced(function*(session: string, id: string) {
  const { sql } = yield* Database
  const [row] = yield* sql<{ reply: string }>`
    DELETE FROM mortise_mail WHERE session = ${session} AND id = ${id} AND reply IS NOT NULL RETURNING reply`
  return row && JSON.parse(row.reply) as Reply
})

/** For a sender who stops waiting. False if a worker has begun with it. */
export const withdraw = Effect.fnUntraced(function*(session: string, id: string) {
  const { sql } = yield* Database
  const removed = yield* sql`
    DELETE FROM mortise_mail WHERE session = ${session} AND id = ${id} AND begun = 0 AND reply IS NULL RETURNING id`
  return removed.length > 0
})
