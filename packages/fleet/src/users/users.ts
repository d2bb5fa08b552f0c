/** Who may use a fleet's servers, and in which role. */
import { clip } from "@mortise/core"
import { refuse } from "@mortise/remote"
import type { Role, User } from "@mortise/remote/team"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"

/** Only ASCII and one case, so that no name looks like another. */
const NAME = /^[a-z0-9][\w.@+-]{0,63}$/i

export const listUsers = Database.use(({ sql }) => sql<User>`SELECT name, role FROM mortise_users ORDER BY name`)

/** In a transaction, the user stays as found until that ends. */
export const findUser = Effect.fnUntraced(function*(given: string) {
  const { sql } = yield* Database
  const [user] = NAME.test(given)
    ? yield* sql<User>`UPDATE mortise_users SET role = role WHERE name = ${given.toLowerCase()} RETURNING name, role`
    : []
  return user ?? (yield* refuse("not_found", `There is no user ${JSON.stringify(clip(given, 100))}.`))
})

export const addUser = Effect.fnUntraced(function*({ name: given, role }: User) {
  const { sql } = yield* Database
  if (!NAME.test(given)) {
    return yield* refuse(
      "invalid",
      "A user's name has up to 64 letters, digits and signs of _ . @ + -, and begins with a letter or a digit."
    )
  }
  const name = given.toLowerCase()
  const [user] = yield* sql<User>`
    INSERT INTO mortise_users (name, role) VALUES (${name}, ${role}) ON CONFLICT DO NOTHING RETURNING name, role`
  return user ?? (yield* refuse("conflict", `There is already a user ${name}.`))
})

export const setRole = Effect.fnUntraced(function*(given: string, role: Role) {
  const { sql } = yield* Database
  const { name } = yield* findUser(given)
  yield* sql`UPDATE mortise_users SET role = ${role} WHERE name = ${name}`
  return { name, role }
})

/** Their sessions and batches stay, with no owner, so that a later user of that name inherits nothing. */
export const removeUser = Effect.fnUntraced(function*(given: string) {
  const { sql } = yield* Database
  return yield* sql.withTransaction(Effect.gen(function*() {
    const user = yield* findUser(given)
    yield* sql`DELETE FROM mortise_tokens WHERE name = ${user.name}`
    yield* sql`DELETE FROM mortise_shares WHERE name = ${user.name}`
    yield* sql`DELETE FROM mortise_keys WHERE name = ${user.name}`
    yield* sql`UPDATE mortise_sessions SET owner = NULL WHERE owner = ${user.name}`
    yield* sql`UPDATE mortise_batches SET owner = NULL WHERE owner = ${user.name}`
    yield* sql`DELETE FROM mortise_users WHERE name = ${user.name}`
    return user
  }))
})
