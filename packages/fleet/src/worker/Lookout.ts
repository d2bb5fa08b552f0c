/** Watches the rows of all that a worker holds, with one statement for each look. */
import { Effect, Latch, type Scope } from "effect"
import { Database, POLL_MS } from "../database/Database.ts"
import type { SessionRow } from "../sessions/rows.ts"
import { LeaseLost } from "./errors.ts"

type Seen = Pick<SessionRow, "id" | "epoch" | "mail" | "state">

export interface Watch {
  /** As of the latest look. */
  row(): Seen
  /** Opened whenever the row has changed. */
  readonly news: Latch.Latch
  /** Fails once the session has a newer epoch. */
  readonly loss: Effect.Effect<never, LeaseLost>
}

export interface Lookout {
  watch(row: Seen): Effect.Effect<Watch, never, Scope.Scope>
}

export const makeLookout = Effect.gen(function*() {
  const { patiently, sql } = yield* Database
  const entries = new Set<{ row: Seen; readonly news: Latch.Latch; readonly lost: Latch.Latch }>()

  const look = Effect.gen(function*() {
    // One that is added during the look has a later row than the look may give.
    const watched = [...entries]
    if (watched.length === 0) return
    const ids = watched.map(({ row }) => row.id)
    const rows = yield* patiently(
      sql<Seen>`SELECT id, epoch, mail, state FROM mortise_sessions WHERE id IN ${sql.in(ids)}`
    )
    const byId = new Map(rows.map((row) => [row.id, row]))
    for (const entry of watched) {
      const row = byId.get(entry.row.id)
      if (row?.epoch !== entry.row.epoch) entry.lost.openUnsafe()
      else if (row.mail !== entry.row.mail) {
        entry.row = row
        entry.news.openUnsafe()
      }
    }
  })
  yield* Effect.forkScoped(Effect.forever(Effect.andThen(Effect.sleep(POLL_MS), Effect.ignore(look))))

  const watch: Lookout["watch"] = Effect.fnUntraced(function*(row) {
    const entry = { row, news: Latch.makeUnsafe(), lost: Latch.makeUnsafe() }
    yield* Effect.acquireRelease(Effect.sync(() => entries.add(entry)), () => Effect.sync(() => entries.delete(entry)))
    return { row: () => entry.row, news: entry.news, loss: Effect.andThen(entry.lost.await, new LeaseLost()) }
  })
  return { watch } satisfies Lookout
})
