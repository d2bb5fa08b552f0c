/** Makes a batch: its row, and for each repository a session with the prompt in its mail. */
import { formatSize } from "@mortise/core"
import { refuse } from "@mortise/remote"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import { sourceProblem } from "../copy/Source.ts"
import { Database } from "../database/Database.ts"
import { type SessionSettings, storable, TEAM_POOL, titleOf } from "../sessions/rows.ts"
import { admit } from "../sessions/waking.ts"
import { identityOf, type Repository } from "./repository.ts"
import { encloseTask, inChunks } from "./task.ts"

export interface NewBatch {
  readonly owner: string | null
  readonly prompt: string
  /** It follows the prompt, and is never expanded. */
  readonly material?: string | undefined
  /** A command that has to succeed. */
  readonly until?: string | undefined
  /** One that is there twice, with the same ref, gets one session. */
  readonly repositories: ReadonlyArray<Repository>
  /** `mortise/` and the start of the batch's id, unless given. */
  readonly branch?: string | undefined
  /** How many sessions may work at once. */
  readonly parallel: number
  /** In US dollars, for all its sessions together. */
  readonly budget?: number | undefined
  readonly settings: SessionSettings
  /** Only a worker that is started for this batch takes its sessions. */
  readonly hasOwnPool?: boolean | undefined
  /** A batch with the same key is given in place of a new one, while it is unfinished or nobody has seen its end. */
  readonly key?: string | undefined
}

export const MAX_REPOSITORIES = 10_000
const MAX_PARALLEL = 10_000
/** Each session has a copy of the prompt. */
const MAX_PROMPTS_BYTES = 200 * 1024 * 1024

/** In one transaction. With a `key`, it is safe to repeat. */
export const createBatch = Effect.fnUntraced(function*(batch: NewBatch) {
  const problem = batchProblem(batch)
  if (problem !== undefined) return yield* refuse("invalid", problem)
  const { sql } = yield* Database
  return yield* sql.withTransaction(Effect.gen(function*() {
    const earlier = batch.key === undefined ? undefined : yield* findOpen(batch.key, batch.owner)
    return earlier === undefined ? { id: yield* insert(batch), isNew: true } : { id: earlier, isNew: false }
  }))
})

/** One sentence, or undefined if it can be made. */
export const batchProblem = (batch: NewBatch) => {
  const { branch, budget, material = "", parallel, prompt, repositories, until } = batch
  if (prompt.trim() === "") return "The prompt is empty."
  if (until?.trim() === "") return "The command that has to succeed is empty."
  if (repositories.length === 0) return "A batch needs at least one repository."
  if (repositories.length > MAX_REPOSITORIES) {
    return `A batch has at most ${MAX_REPOSITORIES} repositories, and this has ${repositories.length}.`
  }
  const maxBytes = MAX_PROMPTS_BYTES / repositories.length
  if (Buffer.byteLength(prompt + material + (until ?? "")) > maxBytes) {
    return `For ${repositories.length} repositories the prompt can have at most ${formatSize(Math.floor(maxBytes))}.`
  }
  return limitsProblem({ budget, parallel }) ??
    (branch === undefined ? undefined : sourceProblem({ repository: "/", branch }))
}

export const limitsProblem = (
  { budget, parallel = 1 }: { budget?: number | undefined; parallel?: number | undefined }
) => {
  if (budget !== undefined && !(budget > 0 && Number.isFinite(budget))) return "The cost limit must be above 0."
  if (!Number.isInteger(parallel) || parallel < 1 || parallel > MAX_PARALLEL) {
    return `From 1 to ${MAX_PARALLEL} sessions can work at once.`
  }
  return undefined
}

export const withoutDuplicates = (repositories: ReadonlyArray<Repository>): Array<Repository> => {
  const distinct = new Map<string, Repository>()
  for (const each of repositories) {
    const key = `${identityOf(each)}\0${each.ref}`
    if (!distinct.has(key)) distinct.set(key, each)
  }
  return [...distinct.values()]
}

const findOpen = Effect.fnUntraced(function*(key: string, owner: string | null) {
  const { sql } = yield* Database
  // This row's lock keeps two processes from both finding none.
  yield* sql`
    INSERT INTO mortise_settings (name, value) VALUES ('latest batch key', ${key})
    ON CONFLICT (name) DO UPDATE SET value = excluded.value`
  const [found] = yield* sql<{ id: string }>`
    SELECT id FROM mortise_batches WHERE fingerprint = ${key} AND COALESCE(owner, '') = ${owner ?? ""}
    AND (reported = 0 OR EXISTS (
      SELECT 1 FROM mortise_sessions WHERE batch = mortise_batches.id AND state IN ('pending', 'working', 'waiting')
    )) ORDER BY created DESC LIMIT 1`
  return found?.id
})

const insert = Effect.fnUntraced(function*(batch: NewBatch) {
  const { sql } = yield* Database
  const id = randomUUID()
  const { branch = `mortise/${id.slice(0, 8)}`, budget = null, key: fingerprint = null, owner, parallel } = batch
  const shared = {
    owner,
    created: Date.now(),
    pool: batch.hasOwnPool ? id : TEAM_POOL,
    branch,
    settings: JSON.stringify(batch.settings)
  }
  const task = {
    prompt: storable(batch.prompt),
    material: batch.material === undefined ? null : storable(batch.material),
    until: batch.until === undefined ? null : storable(batch.until)
  }
  yield* sql`INSERT INTO mortise_batches ${sql.insert({ ...shared, ...task, id, parallel, budget, fingerprint })}`

  const title = titleOf(batch.prompt)
  const counts = new Map<string, number>()
  const rows = withoutDuplicates(batch.repositories).map((repository, place) => {
    // Sessions on two refs of one repository cannot share a branch.
    const count = (counts.get(identityOf(repository)) ?? 0) + 1
    counts.set(identityOf(repository), count)
    return {
      ...shared,
      ...repository,
      id: randomUUID(),
      title,
      updated: shared.created,
      batch: id,
      place,
      branch: count === 1 ? branch : `${branch}-${count}`,
      state: repository.problem === null ? "pending" : "failed",
      mail: 1
    }
  })
  for (const some of inChunks(rows)) yield* sql`INSERT INTO mortise_sessions ${sql.insert(some)}`
  yield* encloseTask({ ...task, owner, settings: batch.settings }, sql`batch = ${id} AND state = 'pending'`)
  yield* admit(id)
  return id
})
