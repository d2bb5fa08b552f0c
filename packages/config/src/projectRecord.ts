/** What the user has decided about one folder: whether it is trusted, and what is always allowed in it. */
import { InfrastructureError, type SettingsError } from "@mortise/core"
import { Grant } from "@mortise/policy"
import { Effect, Schema } from "effect"
import * as Path from "node:path"
import { type Place, rootOf, stateOf } from "./Place.ts"
import { pathKey } from "./projectKey.ts"
import { stateFile } from "./setup/stateFile.ts"

/** Version 2 has more kinds of grant. */
const VERSION = 2

const Stored = Schema.Struct({ root: Schema.String, trusted: Schema.Boolean, grants: Schema.Array(Grant) })

export type ProjectDecisions = Pick<typeof Stored.Type, "trusted" | "grants">

export interface ProjectRecord {
  readonly read: Effect.Effect<ProjectDecisions, InfrastructureError>
  update(change: (now: ProjectDecisions) => Partial<ProjectDecisions>): Effect.Effect<void, InfrastructureError>
}

/** It lies in the state folder, where nothing that comes with a repository can reach it. */
export const projectRecord = (place: Place): ProjectRecord => {
  const path = Path.join(stateOf(place), "projects", `${pathKey(place)}.json`)
  const file = stateFile(path, Stored, " to forget this folder's trust and approvals", VERSION)
  const fatal = Effect.mapError(({ message }: SettingsError) => new InfrastructureError({ message }))
  const read = Effect.map(file.read, (stored): ProjectDecisions => stored ?? { trusted: false, grants: [] })
  return {
    read: fatal(read),
    update: (change) =>
      fatal(Effect.flatMap(read, (now) => file.write({ root: rootOf(place), ...now, ...change(now) })))
  }
}
