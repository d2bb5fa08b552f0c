/**
 * Who can see a session or a batch: admins, its owner, and those it is shared with. A batch's sharing covers its
 * sessions. To anyone else it does not exist.
 */
import { clip } from "@mortise/core"
import { refuse } from "@mortise/remote"
import type { Access } from "@mortise/remote/sessions"
import type { Sharing, User } from "@mortise/remote/team"
import { Effect } from "effect"
import { Database, type Sql } from "../database/Database.ts"
import { accessOf, Caller, needAccess } from "../users/Caller.ts"
import { findUser } from "../users/users.ts"

export type Kind = "session" | "batch"

const TABLES = { session: "mortise_sessions", batch: "mortise_batches" }
const PLURALS = { session: "sessions", batch: "batches" }
const UUID_LENGTH = 36
/** No user can have this name. */
export const EVERYONE = "*"

export const sharedWith = (sql: Sql, { name }: User) =>
  sql`(SELECT subject FROM mortise_shares WHERE name IN (${name}, ${EVERYONE}))`

/** A condition on a row of that kind's table. */
export const isVisible = (sql: Sql, kind: Kind, user: User) => {
  if (user.role === "admin") return sql`1 = 1`
  const throughBatch = kind === "session" ? sql`OR batch IN ${sharedWith(sql, user)}` : sql``
  return sql`(owner = ${user.name} OR id IN ${sharedWith(sql, user)} ${throughBatch})`
}

/** The whole id, from any start of it that is unique among what the caller can see. */
export const reach = Effect.fnUntraced(function*(kind: Kind, given: string, needed: Access) {
  const [{ sql }, caller] = [yield* Database, yield* Caller]
  const fits = given.length === UUID_LENGTH ? sql`id = ${given}` : sql`SUBSTR(id, 1, LENGTH(${given})) = ${given}`
  const [found, ...others] = /^[\w-]{1,64}$/.test(given)
    ? yield* sql<{ id: string; owner: string | null }>`
      SELECT id, owner FROM ${sql(TABLES[kind])} WHERE ${fits} AND ${isVisible(sql, kind, caller)}`
    : []
  const quoted = JSON.stringify(clip(given, 100))
  if (!found) return yield* refuse("not_found", `The fleet has no ${kind} ${quoted}, or it is not shared with you.`)
  if (others.length > 0) {
    return yield* refuse("not_found", `${quoted} is the start of ${others.length + 1} ${PLURALS[kind]}' ids.`)
  }
  yield* needAccess(accessOf(caller, found.owner), needed)
  return found.id
})

export const readSharing = Effect.fnUntraced(function*(kind: Kind, given: string) {
  const [{ sql }, id] = [yield* Database, yield* reach(kind, given, "own")]
  const rows = yield* sql<{ name: string }>`SELECT name FROM mortise_shares WHERE subject = ${id} ORDER BY name`
  const users = rows.map(({ name }) => name).filter((name) => name !== EVERYONE)
  return { everyone: users.length < rows.length, users } satisfies Sharing
})

/** Replaces what was set before. */
export const share = Effect.fnUntraced(function*(kind: Kind, given: string, { everyone, users }: Sharing) {
  const [{ sql }, id] = [yield* Database, yield* reach(kind, given, "own")]
  yield* sql.withTransaction(Effect.gen(function*() {
    // Users are locked in one order, and before the subject, as everywhere.
    const found = yield* Effect.forEach(users.map((name) => name.toLowerCase()).sort(), findUser).pipe(
      Effect.catchIf((error) => "error" in error, ({ message }) => refuse("invalid", message))
    )
    yield* sql`UPDATE ${sql(TABLES[kind])} SET owner = owner WHERE id = ${id}`
    yield* sql`DELETE FROM mortise_shares WHERE subject = ${id}`
    for (const name of new Set([...found.map((user) => user.name), ...everyone ? [EVERYONE] : []])) {
      yield* sql`INSERT INTO mortise_shares (subject, name) VALUES (${id}, ${name})`
    }
  }))
  return yield* readSharing(kind, id)
})
