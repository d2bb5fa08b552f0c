/** What a session runs with unless it chooses. Only workers know, so the latest to start leaves word for the servers. */
import type { Project } from "@mortise/remote/project"
import { Effect } from "effect"
import { Database } from "../database/Database.ts"

type Defaults = Pick<Project, "model" | "effort" | "profile"> & { readonly batchProfile: Project["profile"] }

export const noteDefaults = (defaults: Defaults) =>
  Database.use(({ patiently, sql }) =>
    patiently(sql`
      INSERT INTO mortise_settings (name, value) VALUES ('defaults', ${JSON.stringify(defaults)})
      ON CONFLICT (name) DO UPDATE SET value = excluded.value`)
  )

export const readDefaults = Effect.gen(function*() {
  const { sql } = yield* Database
  const [row] = yield* sql<{ value: string }>`SELECT value FROM mortise_settings WHERE name = 'defaults'`
  const unknown: Defaults = { model: null, effort: "auto", profile: "standard", batchProfile: "auto" }
  return row ? JSON.parse(row.value) as Defaults : unknown
})
