import { Effect } from "effect"
import * as Command from "effect/cli/Command"
import { count, database, optional, runFlags, text } from "../flags.ts"
import { root } from "./root.ts"

const flags = {
  database,
  slots: optional(count("slots", 1), "How many sessions to hold at once (default: 4 for each core)"),
  lease: optional(count("lease", 2, "SECONDS"), "How long a silent worker keeps its sessions (default: 15)"),
  store: optional(
    text("store", "s3://BUCKET/PREFIX"),
    "Keep working copies there from now on, and not in the database"
  ),
  ...runFlags
}
export type WorkerFlags = Command.Command.Config.Infer<typeof flags>

export const worker = Command.make(
  "worker",
  flags,
  Effect.fnUntraced(function*(given) {
    const { runWorker } = yield* Effect.promise(() => import("../fleet/runWorker.ts"))
    yield* runWorker({ ...yield* root, ...given })
  })
).pipe(Command.withDescription("Work on the sessions of a fleet, until a signal drains it"))
