/** A session as the database has it, with no worker: its log, its row, and the work that waits in its mail. */
import type { Event } from "@mortise/core"
import { chosenProfile, refuse } from "@mortise/remote"
import type { Pending, Queued, Status } from "@mortise/remote/sessions"
import type { User } from "@mortise/remote/team"
import { History } from "@mortise/sdk"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"
import type { Gist } from "../sessions/mail.ts"
import { type Mark, marksOf } from "../sessions/marks.ts"
import { IDLE, type Live } from "../sessions/rows.ts"
import { activityOf, isActive, isAsking, type Placed, PLACED_COLUMNS, placementOf } from "./placement.ts"
import { EVERYONE } from "./sharing.ts"

type Row = Placed & { readonly live: string | null; readonly mail: number }

/** One line of what a look gives. `text` is JSON, but for a share, where it is a name. */
interface Finding {
  readonly kind: "write" | "marks" | "length" | "row" | "mail" | "share" | "batch share" | "token"
  readonly id: string
  readonly place: number
  readonly text: string
}

export class View {
  readonly id: string
  /** Whether it reads the log itself. A status needs only its marks. */
  readonly isWhole: boolean
  /** It grows in place, and only in a whole view. */
  readonly events: Array<Event> = []
  /** The events of the marks. */
  readonly marked: Array<Event> = []
  /** Of the log. */
  length = 0
  /** Undefined once the session is deleted. */
  row: Row | undefined
  live: Live = IDLE
  /** The work that has no reply yet. */
  mail: ReadonlyArray<Gist> = []
  /** Changes with all but the events. */
  version = 0
  /** Of the next write. */
  sequence = 0

  private readonly byKey = new Map<string, Mark>()
  private shares: ReadonlyArray<Finding> = []
  private stamp = ""

  constructor(id: string, extent: "whole" | "marks") {
    this.id = id
    this.isWhole = extent === "whole"
  }

  /** Of the prompt with this key, once it is logged. */
  markOf(key: string): Mark | undefined {
    return this.byKey.get(key)
  }

  queued(): ReadonlyArray<Queued> {
    return this.mail.flatMap(({ prompt }) => prompt && !this.byKey.has(prompt.key) ? [prompt] : [])
  }

  pending(): ReadonlyArray<Pending> {
    if (!this.row || !isAsking(this.row.state, this.live)) return []
    return this.live.pending.filter(({ id }) => !this.mail.some(({ answers }) => answers === id))
  }

  /** Whether its last run is open, and no worker is going to go on with it. */
  isUnfinished(): boolean {
    return this.row !== undefined && this.row.worker === null && !isActive(this.row.state) &&
      History.unfinishedRun(this.marked) !== undefined
  }

  /** Undefined for one who cannot see the session. */
  statusFor(user: User): Status | undefined {
    const { live, row } = this
    const shares = this.shares.filter(({ text }) => text === user.name || text === EVERYONE)
    const seesAll = user.role === "admin" || row?.owner === user.name
    if (!row || !(seesAll || shares.length > 0)) return undefined
    const [pending, profile] = [this.pending(), chosenProfile(this.marked, "standard")]
    const seesBatch = seesAll || shares.some(({ kind }) => kind === "batch share")
    return {
      ...(profile && { profile }),
      holder: row.worker === null ? "nobody" : "server",
      activity: activityOf(row, live),
      pending,
      ...(this.isUnfinished() && { unfinished: true }),
      jobs: live.jobs,
      output: live.output,
      length: this.length,
      queued: this.queued(),
      fleet: placementOf(row, user, { seesBatch, isWaiting: pending.length > 0 })
    }
  }

  take(findings: ReadonlyArray<Finding>): void {
    const queued = this.queued().length
    const rest: Array<Finding> = []
    for (const finding of findings) {
      const { kind, place, text } = finding
      if (kind === "write") {
        const events = JSON.parse(text) as Array<Event>
        this.takeMarks(marksOf(events, this.length))
        for (const event of events) this.events.push(event)
        this.length += events.length
        this.sequence = place + 1
      } else if (kind === "length") {
        this.length = Number(text)
        this.sequence = place + 1
      } else if (kind === "marks") this.takeMarks(JSON.parse(text) as Array<Mark>)
      else rest.push(finding)
    }
    const stamp = JSON.stringify(rest)
    if (stamp === this.stamp && queued === this.queued().length) return
    const row = rest.find(({ kind }) => kind === "row")
    this.row = row && JSON.parse(row.text) as Row
    this.live = this.row?.live ? JSON.parse(this.row.live) as Live : IDLE
    this.mail = rest.filter(({ kind }) => kind === "mail").map(({ text }) => JSON.parse(text) as Gist)
    this.shares = rest.filter(({ kind }) => kind === "share" || kind === "batch share")
    this.stamp = stamp
    this.version++
  }

  private takeMarks(marks: ReadonlyArray<Mark>): void {
    for (const mark of marks) {
      const { event } = mark
      if ("key" in event && event.key !== undefined && !this.byKey.has(event.key)) this.byKey.set(event.key, mark)
      if (event.type === "choice") this.version++
      this.marked.push(event)
    }
  }
}

/**
 * Brings any number of views of one extent up to date, and gives the users of those tokens that are still good, by their hashes.
 * It is one statement, so all that it finds was true at one moment: no event comes with a token revoked before it.
 */
export const look = Effect.fnUntraced(function*(views: ReadonlyArray<View>, hashes: ReadonlyArray<string> = []) {
  const { sql } = yield* Database
  const entriesOf = (entries: ReadonlyArray<readonly [string, number]>) => {
    const json = JSON.stringify(Object.fromEntries(entries))
    return sql.onDialectOrElse({
      pg: () => sql`json_each_text(CAST(CAST(${json} AS TEXT) AS JSON))`,
      orElse: () => sql`json_each(${json})`
    })
  }
  const objectOf = (table: string, columns: ReadonlyArray<string>) => {
    const build = sql.onDialectOrElse({ pg: () => "json_build_object", orElse: () => "json_object" })
    return sql.literal(`CAST(${build}(${columns.map((name) => `'${name}', ${table}.${name}`).join(", ")}) AS TEXT)`)
  }
  const ofLogs = views.every(({ isWhole }) => isWhole)
    ? sql`
      SELECT 'write' AS kind, seen.id AS id, l.sequence AS place, l.events AS text
      FROM seen JOIN mortise_log l ON l.session = seen.id AND l.sequence >= seen.sequence`
    : sql`
      SELECT 'marks' AS kind, seen.id AS id, l.sequence AS place, l.marks AS text
      FROM seen JOIN mortise_log l ON l.session = seen.id AND l.sequence >= seen.sequence AND l.marks IS NOT NULL
      UNION ALL SELECT 'length', seen.id, l.sequence, CAST(l.length AS TEXT)
      FROM seen JOIN mortise_log l ON l.session = seen.id
      AND l.sequence = (SELECT MAX(sequence) FROM mortise_log WHERE session = seen.id)`
  const findings = yield* sql<Finding>`
    WITH seen AS (
      SELECT key AS id, CAST(value AS INTEGER) AS sequence
      FROM ${entriesOf(views.map(({ id, sequence }) => [id, sequence]))}
    )
    ${ofLogs}
    UNION ALL SELECT 'row', s.id, 0, ${objectOf("s", [...PLACED_COLUMNS, "live", "mail"])}
    FROM seen JOIN mortise_sessions s ON s.id = seen.id
    UNION ALL SELECT 'mail', seen.id, m.sequence, m.gist
    FROM seen JOIN mortise_mail m ON m.session = seen.id AND m.work = 1 AND m.reply IS NULL
    UNION ALL SELECT CASE WHEN h.subject = s.id THEN 'share' ELSE 'batch share' END, s.id, 0, h.name
    FROM seen JOIN mortise_sessions s ON s.id = seen.id JOIN mortise_shares h ON h.subject IN (s.id, s.batch)
    UNION ALL SELECT 'token', t.hash, 0, ${objectOf("u", ["name", "role"])}
    FROM ${entriesOf(hashes.map((hash) => [hash, 0]))} asked
    JOIN mortise_tokens t ON t.hash = asked.key AND t.expires > ${Date.now()} JOIN mortise_users u ON u.name = t.name`

  const byId = new Map<string, Array<Finding>>()
  for (const finding of findings.toSorted((a, b) => a.place - b.place)) {
    const same = byId.get(finding.id) ?? []
    same.push(finding)
    byId.set(finding.id, same)
  }
  for (const view of views) view.take(byId.get(view.id) ?? [])
  return new Map(findings.flatMap(({ id, kind, text }) => kind === "token" ? [[id, JSON.parse(text) as User]] : []))
})

export const deleted = (id: string) => refuse("not_found", `Session ${id} has been deleted.`)

/** Brings one view up to date, and gives its row. */
export const refresh = (view: View) =>
  Effect.flatMap(look([view]), () => view.row ? Effect.succeed(view.row) : deleted(view.id))
