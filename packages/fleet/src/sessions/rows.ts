/** A session's row: what it is to work on, and where it stands. Its events are in `log.ts`. */
import type { Choices, Status } from "@mortise/remote/sessions"
import type { Grant, Settings } from "@mortise/sdk"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"

/**
 * - `new`: it has had no prompt.
 * - `pending`: its batch has not let it begin.
 * - `working`: it has work, whether or not a worker has taken it yet.
 * - `waiting`: it needs an answer, and holds no worker.
 * - The rest say how its last run ended.
 */
export type State = "new" | "pending" | "working" | "waiting" | "completed" | "failed" | "interrupted"

export interface SessionSettings {
  /** These count like the worker's own flags, so only one who is trusted with the workers may choose them freely. */
  readonly agent?: Settings | undefined
  /** In a batch: they go with its prompt, so a worker takes them only as far as it would from any client. */
  readonly choices?: Choices | undefined
  /** In a batch: its prompt's `/command` is run, and its `@` mentions are attached, in each clone. */
  readonly expand?: boolean | undefined
  /** Absolute paths that it may not read, such as that of a list of repositories with tokens in it. */
  readonly closedPaths?: ReadonlyArray<string> | undefined
  /** A command that runs in the sandbox, on each worker, before the session's first work there. */
  readonly setUp?: string | undefined
  /** In a batch: whether the branch is pushed once the run has completed. */
  readonly push?: boolean | undefined
  /** Nobody can be asked, so what needs an approval is denied. */
  readonly isUnattended?: boolean | undefined
  /** In place of the worker's own. */
  readonly stallTimeoutMs?: number | undefined
}

/** The part of a status that only the worker knows. */
export type Live = Pick<Status, "activity" | "pending" | "jobs" | "output">
export const IDLE: Live = { activity: "idle", pending: [], jobs: [], output: [] }

export interface Published {
  /** Absent if nothing has changed. */
  readonly commit?: string | undefined
  /** The commit that was last pushed. */
  readonly pushed?: string | undefined
  readonly files: number
  readonly added: number
  readonly removed: number
}

export interface NewSession {
  readonly id: string
  readonly owner: string | null
  readonly title: string
  readonly batch: string | null
  /** Its place in the batch, from 0. */
  readonly place: number | null
  /** The workers that may take it. */
  readonly pool: string
  /** It holds no credential. */
  readonly repository: string
  /** What the repository's URL had before its `@`. It is for the worker's git alone. */
  readonly credential: string | null
  readonly ref: string | null
  readonly branch: string
  readonly settings: SessionSettings
  readonly state: "new" | "pending"
}

export interface SessionRow extends Omit<NewSession, "state"> {
  readonly created: number
  readonly updated: number
  /** The commit that it began from, once a worker has cloned the repository. */
  readonly base: string | null
  readonly grants: ReadonlyArray<Grant>
  readonly state: State
  /** Why it failed, if its log has a run's error or no word of it at all. */
  readonly problem: string | null
  readonly published: Published | null
  readonly live: Live
  /** In US dollars. While it works, this is a little behind its log. */
  readonly cost: number
  /** How much mail it has ever had. */
  readonly mail: number
  /** 1 while the queue has an item for it. */
  readonly awake: number
  readonly epoch: number
  readonly worker: string | null
  /** Holds in a row that ended badly, with no reply of the model's between. */
  readonly failures: number
}

export const TEAM_POOL = "team"

type JsonColumn = "settings" | "grants" | "published" | "live"
export type StoredRow = Omit<SessionRow, JsonColumn> & { readonly [Column in JsonColumn]: string | null }

const parse = <A>(text: string | null, otherwise: A) => text === null ? otherwise : JSON.parse(text) as A

export const rowOf = (stored: StoredRow): SessionRow => ({
  ...stored,
  settings: parse<SessionSettings>(stored.settings, {}),
  grants: parse<ReadonlyArray<Grant>>(stored.grants, []),
  published: parse<Published | null>(stored.published, null),
  live: parse(stored.live, IDLE)
})

/** What its working copy is made from. */
export const originOf = ({ base, branch, credential, id, ref, repository }: SessionRow) => ({
  session: id,
  source: { repository, branch, ref: ref ?? undefined, base: base ?? undefined },
  token: credential ?? undefined
})

/** For a `TEXT` column that is not JSON. PostgreSQL refuses NUL. */
export const storable = (text: string): string => text.replaceAll("\0", "").toWellFormed()

export const titleOf = (prompt: string): string =>
  storable(prompt.trim().slice(0, 1000).replace(/\s+/g, " ").slice(0, 100))

export const insertSession = Effect.fnUntraced(function*(session: NewSession) {
  const { sql } = yield* Database
  const [created, settings] = [Date.now(), JSON.stringify(session.settings)]
  yield* sql`INSERT INTO mortise_sessions ${sql.insert({ ...session, settings, created, updated: created })}`
})

export const readSession = Effect.fnUntraced(function*(id: string) {
  const { sql } = yield* Database
  const [stored] = yield* sql<StoredRow>`SELECT * FROM mortise_sessions WHERE id = ${id}`
  return stored && rowOf(stored)
})
