/** Tokens expire, so the one that came in a repository's URL can be replaced. */
import { Effect } from "effect"
import { Database } from "../database/Database.ts"
import { lockBatch } from "../sessions/waking.ts"
import { identityOf, type Repository } from "./repository.ts"
import { inChunks } from "./task.ts"

/**
 * Each session that works on one of `repositories` gets its credential, or loses its own if that has none. It counts
 * from the next clone or push on. Gives how many sessions those are.
 */
export const replaceCredentials = Effect.fnUntraced(
  function*(kind: "batch" | "session", id: string, repositories: ReadonlyArray<Repository>) {
    const { sql } = yield* Database
    const usable = repositories.filter(({ problem }) => problem === null)
    const given = new Map(usable.map((each) => [identityOf(each), each.credential]))
    return yield* sql.withTransaction(Effect.gen(function*() {
      if (kind === "batch") yield* lockBatch(id)
      const rows = yield* sql<{ id: string; repository: string; credential: string | null }>`
        SELECT id, repository, credential FROM mortise_sessions WHERE ${sql(kind === "batch" ? "batch" : "id")} = ${id}`
      const changed = new Map<string | null, Array<string>>()
      let count = 0
      for (const row of rows) {
        const credential = given.get(identityOf({ repository: row.repository, typed: "" }))
        if (credential === undefined) continue
        count++
        if (credential === row.credential) continue
        const same = changed.get(credential) ?? []
        same.push(row.id)
        changed.set(credential, same)
      }
      for (const [credential, sessions] of changed) {
        for (const some of inChunks(sessions)) {
          yield* sql`UPDATE mortise_sessions SET credential = ${credential} WHERE id IN ${sql.in(some)}`
        }
      }
      return count
    }))
  }
)
