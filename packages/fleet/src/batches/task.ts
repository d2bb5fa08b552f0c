/** Puts a batch's mail into many sessions with one statement. Whoever calls has raised their counts of mail. */
import { Effect } from "effect"
import { chunksOf } from "effect/Array"
import type { Fragment } from "effect/sql/Statement"
import { Database } from "../database/Database.ts"
import { gistOf, type Message } from "../sessions/mail.ts"
import type { SessionSettings } from "../sessions/rows.ts"

export interface Task {
  readonly prompt: string
  readonly material: string | null
  readonly until: string | null
  readonly owner: string | null
  readonly settings: SessionSettings
}

/** A statement can have only so many parameters. */
const ROWS_AT_ONCE = 500

export const inChunks = <A>(all: ReadonlyArray<A>) => chunksOf(all, ROWS_AT_ONCE)

/** A prompt's key is the id of its mail, so a session whose log has the task does not get it again. */
export const encloseTask = ({ material, owner, prompt, settings, until }: Task, which: Fragment) => {
  const input = {
    ...settings.choices,
    text: prompt,
    ...(settings.expand && { expand: true }),
    ...(material !== null && { material }),
    ...(until && { until }),
    ...(owner !== null && { user: owner })
  }
  return encloseAll("task", { type: "operation", name: "prompt", input }, which)
}

export const encloseRetry = (which: Fragment) =>
  encloseAll("retry", { type: "operation", name: "retry", input: {} }, which)

const encloseAll = Effect.fnUntraced(function*(id: string, message: Message, which: Fragment) {
  const { sql } = yield* Database
  yield* sql`
    INSERT INTO mortise_mail (session, id, sequence, created, work, message, gist)
    SELECT id, ${id}, mail, ${Date.now()}, 1, ${JSON.stringify(message)}, ${JSON.stringify(gistOf({ id, message }))}
    FROM mortise_sessions WHERE ${which}
    ON CONFLICT (session, id) DO UPDATE
    SET sequence = excluded.sequence, created = excluded.created, message = excluded.message, begun = 0, reply = NULL`
})
