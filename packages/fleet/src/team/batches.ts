/** A fleet's batches as its users reach them. None of the agent's settings can be named here, only a prompt's choices. */
import type { Environment } from "@mortise/core"
import { refuse } from "@mortise/remote"
import type * as T from "@mortise/remote/team"
import { Effect } from "effect"
import * as Control from "../batches/control.ts"
import * as Create from "../batches/create.ts"
import { replaceCredentials } from "../batches/credentials.ts"
import * as Remove from "../batches/remove.ts"
import * as Status from "../batches/status.ts"
import { Database } from "../database/Database.ts"
import { accessOf, Caller, needRole } from "../users/Caller.ts"
import { makeOnce } from "./keys.ts"
import { needRepository } from "./repositories.ts"
import { isVisible, type Kind, reach } from "./sharing.ts"

const USUAL_PARALLEL = 8

export const createBatch = Effect.fnUntraced(function*(given: T.NewBatch, key?: string) {
  const { name: owner } = yield* needRole("member")
  const { effort, maxCost, model, parallel = USUAL_PARALLEL, profile, prompt, push, setUp, unattended, until } = given
  const repositories = yield* Effect.forEach(given.repositories, needRepository)
  const choices = { ...(model !== undefined && { model }), ...(effort && { effort }), ...(profile && { profile }) }
  const settings = { setUp, push, isUnattended: unattended, choices, expand: given.expand }
  const made = Create.createBatch({ owner, prompt, until, repositories, parallel, budget: maxCost, settings })
  return yield* makeOnce("batch", key, Effect.map(made, ({ id }) => id))
})

const summaryOf = ({ budget, created, owner, ...rest }: Status.BatchSummary, user: T.User): T.BatchSummary => ({
  ...rest,
  ...(owner !== null && { owner }),
  ...(budget !== null && { maxCost: budget }),
  createdAt: new Date(created).toISOString(),
  access: accessOf(user, owner)
})

export const listBatches = Effect.fnUntraced(function*(limit: number | undefined) {
  const [{ sql }, caller] = [yield* Database, yield* Caller]
  const among = isVisible(sql, "batch", caller)
  const items = (yield* Status.listBatches({ among, limit })).map((batch) => summaryOf(batch, caller))
  const [all] = yield* sql<{ n: number }>`SELECT CAST(COUNT(*) AS INTEGER) AS n FROM mortise_batches WHERE ${among}`
  return { items, total: all?.n ?? 0 }
})

export const describeBatch = Effect.fnUntraced(function*(given: string) {
  const id = yield* reach("batch", given, "read")
  const [[summary], batch] = [yield* Status.listBatches({ id }), yield* Status.readBatch(id)]
  if (!summary || !batch) return yield* refuse("not_found", "There is no such batch. It may have been removed.")
  const { material, prompt, settings: { push = false, setUp }, until } = batch
  const entries = (yield* Status.batchEntries(id)).map(({ outcome, pending, worker, ...entry }) => ({
    ...entry,
    outcome: outcome === "working" && pending.length > 0 ? "waiting" as const : outcome,
    isHeld: worker !== null
  }))
  return {
    ...summaryOf(summary, yield* Caller),
    prompt: material === null ? prompt : `${prompt}\n\n${material}`,
    ...(until !== null && { until }),
    ...(setUp !== undefined && { setUp }),
    push,
    entries
  } satisfies T.Batch
})

export const retryBatch = Effect.fnUntraced(function*(given: string, { maxCost, ...options }: T.BatchRetry) {
  // Its cost limit is its owner's to raise.
  const id = yield* reach("batch", given, maxCost === undefined ? "work" : "own")
  return { count: (yield* Control.retryBatch(id, { ...options, budget: maxCost })).length }
})

export const cancelBatch = Effect.fnUntraced(function*(given: string, { sessions }: T.BatchPart) {
  return { count: yield* Control.cancelBatch(yield* reach("batch", given, "work"), sessions) }
})

export const pushBatch = Effect.fnUntraced(function*(given: string, { sessions }: T.BatchPart) {
  return { count: (yield* Control.pushBatch(yield* reach("batch", given, "work"), sessions)).length }
})

export const setCredentials = Effect.fnUntraced(function*(kind: Kind, given: string, { repositories }: T.Credentials) {
  const id = yield* reach(kind, given, "own")
  const count = yield* replaceCredentials(kind, id, yield* Effect.forEach(repositories, needRepository))
  return count > 0 ? { count } : yield* refuse("invalid", `The ${kind} works on none of these repositories.`)
})

const BUSY = "It is still at work. Add ?force=true to end that."

/** `env` has the keys of the store, if there is one. */
export const removeBatch = Effect.fnUntraced(function*(given: string, force: boolean, env: Environment) {
  const [{ sql }, id] = [yield* Database, yield* reach("batch", given, "own")]
  const working = yield* sql`SELECT 1 FROM mortise_sessions WHERE batch = ${id} AND state = 'working' LIMIT 1`
  if (working.length > 0 && !force) return yield* refuse("busy", BUSY)
  return yield* Effect.asVoid(Remove.removeBatch(id, env))
})

export const removeSession = Effect.fnUntraced(function*(given: string, force: boolean, env: Environment) {
  const [{ sql }, id] = [yield* Database, yield* reach("session", given, "own")]
  const working = yield* sql`SELECT 1 FROM mortise_sessions WHERE id = ${id} AND state IN ('working', 'waiting')`
  if (working.length > 0 && !force) return yield* refuse("busy", BUSY)
  return yield* Effect.asVoid(Remove.removeSession(id, env))
})
