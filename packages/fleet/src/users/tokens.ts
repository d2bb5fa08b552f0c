/** Tokens. The database has only their hashes, and no server remembers one, so a revocation holds at once. */
import { clip } from "@mortise/core"
import { refuse } from "@mortise/remote"
import { type IssuedToken, MAX_TOKEN_DAYS, type Token } from "@mortise/remote/team"
import { Effect } from "effect"
import { createHash, randomBytes } from "node:crypto"
import { Database } from "../database/Database.ts"
import { checkVersion, VERSION } from "../database/migrations.ts"
import type { Caller } from "./Caller.ts"
import { findUser } from "./users.ts"

const USUAL_DAYS = 90
const DAY_MS = 24 * 60 * 60_000
const SHAPE = /^mortise_[\w-]{43}$/

interface StoredToken {
  readonly id: string
  readonly name: string
  readonly created: number
  readonly expires: number
}

const hashOf = (token: string) => createHash("sha256").update(token).digest("hex")

const describe = ({ created, expires, id, name }: StoredToken): Token => ({
  id,
  user: name,
  createdAt: new Date(created).toISOString(),
  expiresAt: new Date(expires).toISOString()
})

export const issueToken = Effect.fnUntraced(function*(user: string, days = USUAL_DAYS) {
  const { sql } = yield* Database
  if (days > MAX_TOKEN_DAYS) return yield* refuse("invalid", `A token lasts at most ${MAX_TOKEN_DAYS} days.`)
  const [token, created] = [`mortise_${randomBytes(32).toString("base64url")}`, Date.now()]
  return yield* sql.withTransaction(Effect.gen(function*() {
    const { name } = yield* findUser(user)
    const stored = { id: randomBytes(6).toString("hex"), name, created, expires: created + days * DAY_MS }
    yield* sql`INSERT INTO mortise_tokens ${sql.insert({ ...stored, hash: hashOf(token) })}`
    const issued: IssuedToken = { ...describe(stored), token }
    return issued
  }))
})

/** Of one user or of all, those that have expired included. */
export const listTokens = Effect.fnUntraced(function*(user?: string) {
  const { sql } = yield* Database
  const whose = user === undefined ? sql`1 = 1` : sql`name = ${(yield* findUser(user)).name}`
  const stored = yield* sql<StoredToken>`
    SELECT id, name, created, expires FROM mortise_tokens WHERE ${whose} ORDER BY name, created`
  return stored.map(describe)
})

/** Takes its id, or the token itself, which is all that one has of a token that has leaked. */
export const revokeToken = Effect.fnUntraced(function*(given: string) {
  const { sql } = yield* Database
  const id = /^[\da-f]{12}$/.test(given) ? given : ""
  const [stored] = yield* sql<StoredToken>`
    DELETE FROM mortise_tokens WHERE id = ${id} OR hash = ${hashOf(given)} RETURNING id, name, created, expires`
  if (stored) return describe(stored)
  return yield* refuse("not_found", `There is no token ${JSON.stringify(clip(given, 12))}.`)
})

/** Undefined unless the token is good at this moment. A server that has outlived an upgrade of the schema admits nobody. */
export const authenticate = Effect.fnUntraced(function*(token: string) {
  if (!SHAPE.test(token)) return undefined
  const { address, sql } = yield* Database
  const [found] = yield* sql<Caller & { version: number }>`
    SELECT u.name, u.role, t.hash, t.expires, (SELECT MAX(migration_id) FROM mortise_migrations) AS version
    FROM mortise_tokens t JOIN mortise_users u ON u.name = t.name
    WHERE t.hash = ${hashOf(token)} AND t.expires > ${Date.now()}`
  if (!found) return undefined
  const { version, ...caller } = found
  if (version > VERSION) yield* checkVersion(sql, address)
  return caller
})
