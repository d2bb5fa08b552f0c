/** Limits on cost that hold across workers: a session's own, and that of its batch. */
import type { Budget } from "@mortise/agent"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"
import { type Fence, note } from "../sessions/fence.ts"

/** Undefined if the batch has no limit. */
export const batchSpending = Effect.fnUntraced(function*(batch: string) {
  const { patiently, sql } = yield* Database
  const [row] = yield* patiently(sql<{ budget: number; spent: number }>`
    SELECT budget, (SELECT SUM(cost) FROM mortise_sessions WHERE batch = ${batch}) AS spent
    FROM mortise_batches WHERE id = ${batch} AND budget IS NOT NULL`)
  return row
})

interface Options {
  readonly fence: Fence
  readonly batch: string | null
  /** The agent would count it afresh on each worker. */
  readonly maxCost: number | undefined
  /** Of the whole session so far. */
  readonly cost: () => number
}

export const budgetsOf = Effect.fnUntraced(function*({ batch, cost, fence, maxCost }: Options) {
  const database = yield* Database
  const budgets: Array<Budget> = []
  if (maxCost !== undefined) budgets.push({ name: "the cost limit", limit: maxCost, spent: Effect.sync(cost) })
  const limit = batch === null ? undefined : (yield* batchSpending(batch))?.budget
  if (batch === null || limit === undefined) return budgets
  const spent = Effect.suspend(() => database.patiently(note(fence, { cost: cost() }))).pipe(
    Effect.andThen(batchSpending(batch)),
    Effect.map((now) => now?.spent ?? 0),
    Effect.provideService(Database, database),
    Effect.orDie
  )
  return [...budgets, { name: "the batch's cost limit", limit, spent }]
})
