/** Where batches and their sessions stand. It reads no log. */
import type { Pending } from "@mortise/remote/sessions"
import { Effect } from "effect"
import type { Fragment } from "effect/sql/Statement"
import { Database } from "../database/Database.ts"
import { type Live, type Published, type SessionSettings, type State, storable, titleOf } from "../sessions/rows.ts"
import type { Task } from "./task.ts"

export type Outcome = Exclude<State, "new">

export interface BatchSummary {
  readonly id: string
  readonly owner: string | null
  readonly created: number
  readonly title: string
  readonly branch: string
  readonly parallel: number
  /** In US dollars, like `cost`. */
  readonly budget: number | null
  readonly cost: number
  readonly counts: Readonly<Record<Outcome, number>>
}

export interface Batch extends Task, Omit<BatchSummary, "title" | "cost" | "counts"> {
  readonly pool: string
  readonly settings: SessionSettings
}

/** One repository of a batch. */
export interface BatchEntry {
  /** As it was written, less its credential. */
  readonly repo: string
  readonly ref: string | null
  readonly session: string
  readonly outcome: Outcome
  /** Why it failed. */
  readonly reason: string | null
  readonly branch: string
  /** Null while nothing has changed, or its run has not ended. */
  readonly commit: string | null
  /** Whether that commit is in the repository. */
  readonly pushed: boolean
  /** In US dollars. It is 0 for a model whose price is not known. */
  readonly cost: number
  readonly files: number
  /** In lines. */
  readonly added: number
  readonly removed: number
  /** How many calls needed an approval when there was nobody to ask. */
  readonly denied: number
  /** The one that holds it now. */
  readonly worker: string | null
  /** Whether a worker holds it, or is wanted for it. */
  readonly isAwake: boolean
  /** Whether a worker has cloned its repository. */
  readonly hasBegun: boolean
  /** Whether its last run completed. If it has failed all the same, only its push is left to do. */
  readonly isRunComplete: boolean
  readonly isSettingUp: boolean
  /** What waits for a person. */
  readonly pending: ReadonlyArray<Pending>
}

export const isUnfinished = (outcome: Outcome): boolean => ["pending", "working", "waiting"].includes(outcome)

interface Filter {
  readonly owner?: string | undefined
  /** The start of an id. */
  readonly id?: string | undefined
  readonly limit?: number | undefined
  /** A condition on the batch's row. */
  readonly among?: Fragment | undefined
}

/** The latest first. */
export const listBatches = Effect.fnUntraced(function*({ among, id = "", limit = 200, owner }: Filter = {}) {
  const { sql } = yield* Database
  const start = storable(id)
  const batches = yield* sql<Omit<BatchSummary, "cost" | "counts">>`
    SELECT id, owner, created, SUBSTR(prompt, 1, 1000) AS title, branch, parallel, budget FROM mortise_batches
    WHERE SUBSTR(id, 1, LENGTH(${start})) = ${start} ${owner === undefined ? sql`` : sql`AND owner = ${owner}`}
    AND ${among ?? sql`1 = 1`} ORDER BY created DESC LIMIT ${limit}`
  if (batches.length === 0) return []
  const groups = yield* sql<{ batch: string; state: State; count: number; cost: number }>`
    SELECT batch, state, CAST(COUNT(*) AS INTEGER) AS count, SUM(cost) AS cost FROM mortise_sessions
    WHERE batch IN ${sql.in(batches.map((batch) => batch.id))} GROUP BY batch, state`
  return batches.map((batch): BatchSummary => {
    const counts = { pending: 0, working: 0, waiting: 0, completed: 0, failed: 0, interrupted: 0 }
    let cost = 0
    for (const group of groups.filter((each) => each.batch === batch.id)) {
      counts[outcomeOf(group.state)] += group.count
      cost += group.cost
    }
    return { ...batch, title: titleOf(batch.title), cost, counts }
  })
})

export const readBatch = Effect.fnUntraced(function*(id: string) {
  const { sql } = yield* Database
  const [stored] = yield* sql<Omit<Batch, "settings"> & { settings: string }>`
    SELECT id, owner, created, prompt, material, until, branch, parallel, budget, pool, settings FROM mortise_batches
    WHERE id = ${storable(id)}`
  return stored && { ...stored, settings: JSON.parse(stored.settings) as SessionSettings } satisfies Batch
})

interface StoredEntry
  extends Pick<BatchEntry, "repo" | "ref" | "session" | "reason" | "branch" | "cost" | "denied" | "worker">
{
  readonly state: State
  readonly awake: number
  readonly base: string | null
  readonly last_run: string | null
  readonly published: string | null
  readonly live: string | null
}

/** In the order in which they were given. */
export const batchEntries = Effect.fnUntraced(function*(batch: string) {
  const { sql } = yield* Database
  const rows = yield* sql<StoredEntry>`
    SELECT COALESCE(typed, repository) AS repo, ref, id AS session, state, problem AS reason, branch, cost, denied,
      worker, awake, base, last_run, published, CASE WHEN state IN ('working', 'waiting') THEN live END AS live
    FROM mortise_sessions WHERE batch = ${storable(batch)} ORDER BY place`
  return rows.map(entryOf)
})

const entryOf = (row: StoredEntry): BatchEntry => {
  const { added = 0, commit, files = 0, pushed, removed = 0 } = JSON.parse(row.published ?? "{}") as Partial<Published>
  const { jobs = [], pending = [] } = JSON.parse(row.live ?? "{}") as Partial<Live>
  return {
    repo: row.repo,
    ref: row.ref,
    session: row.session,
    outcome: outcomeOf(row.state),
    reason: row.reason,
    branch: row.branch,
    commit: commit ?? null,
    pushed: commit !== undefined && pushed === commit,
    cost: row.cost,
    files,
    added,
    removed,
    denied: row.denied,
    worker: row.worker,
    isAwake: row.awake === 1,
    hasBegun: row.base !== null,
    isRunComplete: row.last_run === "completed",
    isSettingUp: jobs.some(({ id }) => id === "set-up"),
    pending
  }
}

/** A session of a batch is `new` only if it was stopped before its prompt was logged. */
const outcomeOf = (state: State) => state === "new" ? "interrupted" : state

/** Its end has been shown, so the same key now makes a new batch. */
export const markReported = Effect.fnUntraced(function*(batch: string) {
  const { sql } = yield* Database
  yield* sql`UPDATE mortise_batches SET reported = 1 WHERE id = ${batch}`
})
