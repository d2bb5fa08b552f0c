/** All that waits for a word which the caller may give, over all sessions. */
import type { Event } from "@mortise/core"
import type { Pending } from "@mortise/remote/sessions"
import type { Inbox, InboxItem } from "@mortise/remote/team"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"
import type { Gist } from "../sessions/mail.ts"
import type { Live, StoredRow } from "../sessions/rows.ts"
import { Caller } from "../users/Caller.ts"
import { digestOf } from "./keys.ts"
import { isAsking } from "./placement.ts"
import { isVisible } from "./sharing.ts"

const USUAL_LIMIT = 50

type Asking = Pick<StoredRow, "id" | "title" | "repository" | "owner" | "state"> & {
  readonly live: string
  readonly gist: string | null
}

/** The session that has rested longest comes first. What has an answer in the mail no longer waits. */
export const listWaiting = Effect.gen(function*() {
  const [{ sql }, caller] = [yield* Database, yield* Caller]
  const rows = yield* sql<Asking>`
    SELECT s.*, m.gist FROM (
      SELECT id, title, repository, owner, state, live, updated FROM mortise_sessions
      WHERE asking = 1 AND ${isVisible(sql, "session", caller)}
    ) s LEFT JOIN mortise_mail m ON m.session = s.id AND m.work = 1 AND m.reply IS NULL
    ORDER BY s.updated, s.id`
  const answered = new Set(rows.map(({ gist, id }) => `${id} ${gist && (JSON.parse(gist) as Gist).answers}`))
  const sessions = new Map(rows.map((row) => [row.id, row]))
  return Array.from(sessions.values()).flatMap(({ id, live: text, owner, repository, state, title }) => {
    const live = JSON.parse(text) as Live
    const waiting = isAsking(state, live) ? live.pending.filter((each) => !answered.has(`${id} ${each.id}`)) : []
    return waiting.map((pending): InboxItem => ({
      session: id,
      title,
      repository,
      ...(owner !== null && { owner }),
      pending
    }))
  })
})

const listAnswerable = Effect.flatMap(Caller, ({ role }) => role === "viewer" ? Effect.succeed([]) : listWaiting)

/** It reads no log, so it is cheap to ask for often. */
export const countInbox = Effect.map(listAnswerable, (all) => ({
  total: all.length,
  version: digestOf(all.map(({ pending, session }) => `${session} ${pending.id}`).sort().join()).slice(0, 16)
}))

export const readInbox = Effect.fnUntraced(function*(limit = USUAL_LIMIT) {
  const all = yield* listAnswerable
  const items = yield* Effect.forEach(
    all.slice(0, limit),
    (item) => Effect.map(previewOf(item.session, item.pending), (files) => ({ ...item, ...(files && { files }) }))
  )
  return { items, total: all.length } satisfies Inbox
})

/** Models reuse the ids of calls, so only a preview since the latest call of that id counts. */
const previewOf = Effect.fnUntraced(function*(session: string, pending: Pending) {
  if (pending.type !== "approval") return undefined
  const { sql } = yield* Database
  const mark = `"id":${JSON.stringify(pending.call)}`
  const find = sql.literal(sql.onDialectOrElse({ pg: () => "STRPOS", orElse: () => "INSTR" }))
  const writes = yield* sql<{ events: string }>`
    SELECT events FROM mortise_log WHERE session = ${session} AND ${find}(events, ${mark}) > 0 ORDER BY sequence`
  const latest = writes.flatMap(({ events }) => JSON.parse(events) as Array<Event>).flatMap((outer) => {
    const [task, event] = outer.type === "subagent" ? [outer.task, outer.event] : [undefined, outer]
    const isOfCall = (event.type === "preview" || event.type === "tool_call") && event.id === pending.call
    return isOfCall && task === pending.task ? [event] : []
  }).at(-1)
  return latest?.type === "preview" ? latest.files : undefined
})
