/** Sets a batch's sessions going again, or stops them. */
import { providerOf } from "@mortise/config"
import { refuse } from "@mortise/remote"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import { Database } from "../database/Database.ts"
import { post } from "../sessions/mail.ts"
import type { SessionSettings } from "../sessions/rows.ts"
import { admit, lockBatch } from "../sessions/waking.ts"
import { limitsProblem } from "./create.ts"
import { batchEntries, markReported, readBatch } from "./status.ts"
import { encloseRetry, encloseTask, inChunks, type Task } from "./task.ts"

export interface Limits {
  /** For the whole batch, with what it has spent already. */
  readonly budget?: number | undefined
  readonly parallel?: number | undefined
}

/** These are laid over the batch's own, for the sessions that are retried now or later. */
type Changes = Pick<SessionSettings, "agent" | "closedPaths" | "setUp" | "stallTimeoutMs">

export interface RetryOptions extends Limits, Changes {
  /** All unless given. */
  readonly sessions?: ReadonlyArray<string> | undefined
}

/** An address is for the provider that it was given with, and gets no other's key. */
export const settingsForRetry = (settings: SessionSettings, changes: Changes): SessionSettings => {
  const { agent = {}, setUp = settings.setUp, stallTimeoutMs = settings.stallTimeoutMs } = changes
  const { baseUrl: _baseUrl, ...withoutAddress } = settings.agent ?? {}
  const hasOtherProvider = agent.model !== undefined && providerOf(agent.model) !== providerOf(withoutAddress.model)
  return {
    ...settings,
    agent: { ...hasOtherProvider ? withoutAddress : settings.agent, ...agent },
    ...(changes.closedPaths && { closedPaths: [...new Set([...settings.closedPaths ?? [], ...changes.closedPaths])] }),
    setUp,
    stallTimeoutMs
  }
}

const needBatch = Effect.fnUntraced(function*(id: string) {
  return (yield* readBatch(id)) ?? (yield* refuse("not_found", "There is no such batch. It may have been removed."))
})

const entriesAmong = (batch: string, sessions: ReadonlyArray<string> | undefined) => {
  const named = sessions && new Set(sessions)
  return Effect.map(batchEntries(batch), (all) => all.filter(({ session }) => named?.has(session) ?? true))
}

/** A session that is at work keeps the cost limit that it was taken with. */
export const setLimits = Effect.fnUntraced(function*(batch: string, limits: Limits) {
  const problem = limitsProblem(limits)
  if (problem !== undefined) return yield* refuse("invalid", problem)
  const { sql } = yield* Database
  const { budget, parallel } = limits
  return yield* sql.withTransaction(Effect.gen(function*() {
    if (budget !== undefined) yield* sql`UPDATE mortise_batches SET budget = ${budget} WHERE id = ${batch}`
    if (parallel !== undefined) yield* sql`UPDATE mortise_batches SET parallel = ${parallel} WHERE id = ${batch}`
    yield* admit(batch)
  }))
})

/**
 * Each session that failed or was cancelled goes on from where it stopped, and one whose run completed is only
 * published. Gives their ids. A line that names no repository stays as it is.
 */
export const retryBatch = Effect.fnUntraced(function*(id: string, options: RetryOptions = {}) {
  const { sql } = yield* Database
  const batch = yield* needBatch(id)
  const settings = settingsForRetry(batch.settings, options)
  const wanted = (yield* entriesAmong(id, options.sessions))
    .filter(({ outcome }) => outcome === "failed" || outcome === "interrupted")

  return yield* sql.withTransaction(Effect.gen(function*() {
    yield* lockBatch(id)
    const retried: Array<string> = []
    for (const some of inChunks(wanted.map(({ session }) => session))) {
      const rows = yield* sql<{ id: string }>`
        UPDATE mortise_sessions SET state = 'pending', problem = NULL, mail = mail + 1, updated = ${Date.now()}
        WHERE id IN ${sql.in(some)} AND state IN ('failed', 'interrupted', 'new') AND repository <> '' RETURNING id`
      if (rows.length === 0) continue
      retried.push(...rows.map((row) => row.id))
      const stopped = yield* sql<{ id: string }>`
        UPDATE mortise_sessions SET settings = ${JSON.stringify(settings)}
        WHERE id IN ${sql.in(rows.map((row) => row.id))} AND COALESCE(last_run, '') <> 'completed' RETURNING id`
      if (stopped.length > 0) yield* encloseWork(batch, stopped.map((row) => row.id))
    }
    yield* sql`UPDATE mortise_batches SET settings = ${JSON.stringify(settings)} WHERE id = ${id}`
    yield* setLimits(id, options)
    return retried
  }))
})

/** For those with no work in their mail. The task comes first, in case its run was refused before it was logged. */
const encloseWork = Effect.fnUntraced(function*(task: Task, sessions: ReadonlyArray<string>) {
  const { sql } = yield* Database
  const idle = yield* sql<{ id: string }>`
    SELECT id FROM mortise_sessions WHERE id IN ${sql.in(sessions)} AND NOT EXISTS (
      SELECT 1 FROM mortise_mail WHERE session = mortise_sessions.id AND work = 1 AND reply IS NULL
    )`
  if (idle.length === 0) return
  const which = sql`id IN ${sql.in(idle.map(({ id }) => id))}`
  yield* encloseTask(task, which)
  yield* sql`UPDATE mortise_sessions SET mail = mail + 1 WHERE ${which}`
  yield* encloseRetry(which)
})

/** Pushes the branches of the sessions whose run completed, within `parallel`. Gives their ids. */
export const pushBatch = Effect.fnUntraced(function*(id: string, sessions?: ReadonlyArray<string>) {
  const { sql } = yield* Database
  const settings = JSON.stringify({ ...(yield* needBatch(id)).settings, push: true })
  const wanted = (yield* entriesAmong(id, sessions)).filter(({ commit, pushed }) => commit !== null && !pushed)
  return yield* sql.withTransaction(Effect.gen(function*() {
    yield* lockBatch(id)
    const pushing: Array<string> = []
    for (const some of inChunks(wanted.map(({ session }) => session))) {
      const rows = yield* sql<{ id: string }>`
        UPDATE mortise_sessions
        SET state = 'pending', problem = NULL, mail = mail + 1, settings = ${settings}, updated = ${Date.now()}
        WHERE id IN ${sql.in(some)} AND state IN ('completed', 'failed', 'interrupted') AND last_run = 'completed'
        RETURNING id`
      pushing.push(...rows.map((row) => row.id))
    }
    yield* admit(id)
    return pushing
  }))
})

/**
 * What has not begun never does, and what runs or waits is interrupted. Its worker commits what it has, a moment
 * later. Gives how many were stopped.
 */
export const cancelBatch = Effect.fnUntraced(function*(id: string, sessions?: ReadonlyArray<string>) {
  const { sql } = yield* Database
  yield* needBatch(id)
  const scopes = sessions
    ? inChunks(sessions).map((some) => sql`batch = ${id} AND id IN ${sql.in(some)}`)
    : [sql`batch = ${id}`]
  const stop = sql`UPDATE mortise_sessions SET state = 'interrupted', mail = mail + 1, updated = ${Date.now()}`
  let count = 0
  // These first, since each of the others makes room for one.
  for (const scope of scopes) {
    count += (yield* sql.withTransaction(Effect.andThen(
      lockBatch(id),
      sql`${stop} WHERE ${scope} AND state = 'pending' RETURNING id`
    ))).length
  }
  for (const scope of scopes) {
    // No worker has had these, and none takes a session that is asleep.
    count += (yield* sql`
      ${stop}, awake = 0 WHERE ${scope} AND state = 'working' AND worker IS NULL AND base IS NULL RETURNING id`).length
    const begun = yield* sql<{ id: string }>`
      SELECT id FROM mortise_sessions WHERE ${scope} AND state IN ('working', 'waiting')`
    for (const session of begun) {
      yield* post(session.id, { id: randomUUID(), message: { type: "operation", name: "interrupt", input: {} } })
    }
    count += begun.length
  }
  yield* sessions ? sql.withTransaction(admit(id)) : markReported(id)
  return count
})
