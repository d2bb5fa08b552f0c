/**
 * A session's log in the database. A row is one write: the events of one flush, and the save of the working copy that
 * goes with them. So a call's result is never stored without its files.
 */
import type { Event } from "@mortise/core"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"
import type { Fence } from "./fence.ts"
import { marksOf } from "./marks.ts"

export interface Write {
  /** From 0, without gaps. */
  readonly sequence: number
  /** How many events the log has with this write. */
  readonly length: number
  readonly events: ReadonlyArray<Event>
  readonly save: { readonly text: string; readonly isWhole: boolean } | undefined
}

interface StoredWrite {
  readonly sequence: number
  readonly length: number
  readonly events: string
  readonly save: string | null
  readonly whole: number
}

/** The writes from this sequence number on. */
export const readLog = Effect.fnUntraced(function*(session: string, from = 0) {
  const { sql } = yield* Database
  const rows = yield* sql<StoredWrite>`
    SELECT sequence, length, events, save, whole FROM mortise_log
    WHERE session = ${session} AND sequence >= ${from} ORDER BY sequence`
  return rows.map(({ events, length, save, sequence, whole }): Write => ({
    sequence,
    length,
    events: JSON.parse(events) as Array<Event>,
    save: save === null ? undefined : { text: save, isWhole: whole === 1 }
  }))
})

/** What restores the working copy as the log has it. */
export const savesOf = (writes: ReadonlyArray<Write>): Array<string> => {
  const saves = writes.flatMap(({ save }) => save ?? [])
  return saves.slice(Math.max(0, saves.findLastIndex(({ isWhole }) => isWhole))).map(({ text }) => text)
}

/** False if the session has a newer epoch. Sending the same write again is safe. */
export const appendWrite = Effect.fnUntraced(function*({ epoch, session }: Fence, write: Write) {
  const { sql } = yield* Database
  const { length, save, sequence } = write
  const marks = marksOf(write.events, length - write.events.length)
  // Taking the session waits for this lock, so it then sees every write of an earlier epoch. SQLite has one writer.
  const lock = sql.onDialectOrElse({ pg: () => sql.literal("FOR SHARE"), orElse: () => sql.literal("") })
  const inserted = yield* sql`
    INSERT INTO mortise_log (session, sequence, epoch, length, events, save, whole, marks)
    SELECT id, ${sequence}, epoch, ${length}, ${JSON.stringify(write.events)}, ${save?.text ?? null},
      ${save?.isWhole ? 1 : 0}, ${marks.length > 0 ? JSON.stringify(marks) : null}
    FROM mortise_sessions WHERE id = ${session} AND epoch = ${epoch} ${lock}
    ON CONFLICT DO NOTHING RETURNING sequence`
  if (inserted.length > 0) return true
  const earlier = yield* sql`
    SELECT 1 FROM mortise_log WHERE session = ${session} AND sequence = ${sequence} AND epoch = ${epoch}`
  return earlier.length > 0
})
