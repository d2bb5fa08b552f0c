/** A process to be killed. It runs a script as a command and then waits, or runs an undo. */
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { SessionLog, Snapshots } from "@mortise/core"
import { Effect, Layer } from "effect"
import { execFileSync } from "node:child_process"
import { layerSnapshots } from "../dist/index.js"

const [root = "", home = "", script = "", written] = process.argv.slice(2)
const changes = written === undefined
  ? undefined
  : [{ type: /** @type {const} */ ("write"), path: "a", before: undefined, after: Buffer.from(written) }]
const command = Effect.promise(async () => {
  execFileSync("sh", ["-ec", script], { cwd: root })
  await new Promise((resolve) => setTimeout(resolve, 60_000))
})
const base = Layer.merge(layerDiskWorkspace({ root, home }), SessionLog.layerMemory)

await Effect.runPromise(
  Snapshots.use((snapshots) =>
    script === "undo"
      ? Effect.asVoid(snapshots.undo("one", 1, { logLength: 7 }))
      : snapshots.around({ session: "one", position: 1, changes }, command)
  ).pipe(Effect.provide(Layer.provide(layerSnapshots({ folder: `${home}/project` }), base)))
)
