/** What the user has decided about one folder: whether it is trusted, and what is always allowed in it. */
import { InfrastructureError, parseJson } from "@mortise/core"
import { Grant } from "@mortise/policy"
import { Effect, Predicate, Result, Schema } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { homeOf, projectKey, rootOf, type ToolsOptions } from "./options.ts"

const Stored = Schema.Struct({
  version: Schema.Literal(1),
  root: Schema.String,
  trusted: Schema.Boolean,
  grants: Schema.Array(Grant)
})

export type ProjectDecisions = Pick<typeof Stored.Type, "trusted" | "grants">

export interface ProjectRecord {
  readonly read: Effect.Effect<ProjectDecisions, InfrastructureError>
  update(change: (now: ProjectDecisions) => Partial<ProjectDecisions>): Effect.Effect<void, InfrastructureError>
}

/** It lies in the state folder, where nothing that comes with a repository can reach it. */
export const projectRecord = (place: Pick<ToolsOptions, "cwd" | "home" | "env">): ProjectRecord => {
  const root = rootOf(place)
  const file = Path.join(homeOf(place), "projects", `${projectKey(place)}.json`)
  const problem = (what: string) => new InfrastructureError({ message: `${file} ${what}` })
  const attempt = <A>(operation: () => A) =>
    Effect.try({ try: operation, catch: (error) => problem(`cannot be read or written: ${String(error)}`) })

  const read: ProjectRecord["read"] = Effect.gen(function*() {
    if (!Fs.existsSync(file)) return { trusted: false, grants: [] }
    const json = Result.getOrUndefined(parseJson(yield* attempt(() => Fs.readFileSync(file, "utf8").trim())))
    if (Schema.is(Stored)(json)) return json
    return yield* problem(
      Predicate.isObject(json) && Number(json["version"]) > 1
        ? "was written by a newer Mortise. Upgrade to use it."
        : "is damaged. Remove it to forget this folder's trust and approvals."
    )
  })

  return {
    read,
    update: (change) =>
      Effect.flatMap(read, (now) =>
        attempt(() => {
          const next: typeof Stored.Type = { version: 1, root, ...now, ...change(now) }
          const draft = `${file}.${process.pid}.new`
          Fs.mkdirSync(Path.dirname(file), { recursive: true, mode: 0o700 })
          Fs.writeFileSync(draft, `${JSON.stringify(next, undefined, 2)}\n`, { mode: 0o600, flush: true })
          Fs.renameSync(draft, file)
        }))
  }
}
