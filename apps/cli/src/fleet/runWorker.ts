/** `mortise worker`. */
import { homeOf } from "@mortise/config"
import { plural } from "@mortise/core"
import { chooseStore, Database, makeWorker } from "@mortise/fleet"
import { Effect } from "effect"
import * as Os from "node:os"
import type { SettingFlags } from "../commands/settings.ts"
import type { WorkerFlags } from "../commands/worker.ts"
import { nextSignal } from "../nextSignal.ts"
import { printProgress } from "../output/terminal.ts"
import { fleetOverrides, needAddress } from "./flags.ts"

const SLOTS_PER_CORE = 4

const report = (message: string) => printProgress(`${new Date().toISOString()} ${message}\n`)

export const runWorker = Effect.fnUntraced(function*(flags: WorkerFlags & SettingFlags) {
  const { lease, slots = SLOTS_PER_CORE * Os.availableParallelism(), stallTimeout, store } = flags
  const [address, overrides] = [yield* needAddress(flags.database), yield* fleetOverrides(flags)]
  const { env } = process

  const serve = Effect.gen(function*() {
    if (store !== undefined) yield* chooseStore(store, env)
    const stallTimeoutMs = stallTimeout && stallTimeout * 1000
    const work = yield* makeWorker({ slots, home: homeOf({}), env, overrides, stallTimeoutMs, report })
    const stopped = nextSignal()
    report(`Ready for ${plural(slots, "session")} at once, from ${address.name}.`)
    yield* Effect.raceFirst(
      work,
      Effect.tap(Effect.promise(() => stopped), () => Effect.sync(() => report("Draining.")))
    )
    report("Stopped.")
  })
  yield* Effect.provide(Effect.scoped(serve), Database.layer({ address, leaseSeconds: lease, report }))
})
