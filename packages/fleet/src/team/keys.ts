/** Makes a session or a batch once, however often its request is sent, and to whichever servers. */
import { Effect } from "effect"
import { createHash } from "node:crypto"
import { Database } from "../database/Database.ts"
import { Caller } from "../users/Caller.ts"
import { findUser } from "../users/users.ts"
import type { Kind } from "./sharing.ts"

/** Any text becomes one that a column takes. */
export const digestOf = (text: string): string => createHash("sha256").update(JSON.stringify(text)).digest("hex")

/** `make` gives the new id. Each user has keys of their own, so a key tells nothing of anyone else's. */
export const makeOnce = Effect.fnUntraced(
  function*<E, R>(kind: Kind, key: string | undefined, make: Effect.Effect<string, E, R>) {
    const { sql } = yield* Database
    return yield* sql.withTransaction(Effect.gen(function*() {
      const { name } = yield* findUser((yield* Caller).name)
      if (key === undefined) return yield* make
      const digest = digestOf(`${kind} ${key}`)
      const [known] = yield* sql<{ subject: string }>`
        SELECT subject FROM mortise_keys WHERE name = ${name} AND digest = ${digest}`
      if (known) return known.subject
      const subject = yield* make
      yield* sql`INSERT INTO mortise_keys ${sql.insert({ name, digest, subject })}`
      return subject
    }))
  }
)
