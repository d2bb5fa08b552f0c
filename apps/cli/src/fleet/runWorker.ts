/** `mortise worker`. */
import { homeOf } from "@mortise/config"
import { plural } from "@mortise/core"
import { checkModel, checkStore, chooseStore, Database, makeWorker } from "@mortise/fleet"
import { Effect } from "effect"
import * as Os from "node:os"
import type { SettingFlags } from "../commands/settings.ts"
import type { WorkerFlags } from "../commands/worker.ts"
import { ExitStatus } from "../exit.ts"
import { nextSignal } from "../nextSignal.ts"
import { printProgress } from "../output/terminal.ts"
import { fleetOverrides, needAddress } from "./flags.ts"

const SLOTS_PER_CORE = 4
/** A drain fits in this unless the database is away. Kubernetes kills a process after 30 s. */
const STOP_MS = 28_000

const report = (message: string) => printProgress(`${new Date().toISOString()} ${message}\n`)

/** Ending without a word to the database is as safe as a crash. */
const beginDrain = Effect.sync(() => {
  report("Draining.")
  const giveUp = () => {
    report("Stopped before all was handed over. Other workers take the rest when its lease ends.")
    process.exit(ExitStatus.failed)
  }
  setTimeout(giveUp, STOP_MS).unref()
})

export const runWorker = Effect.fnUntraced(function*(flags: WorkerFlags & SettingFlags) {
  const { lease, slots = SLOTS_PER_CORE * Os.availableParallelism(), stallTimeout, store } = flags
  const [address, overrides] = [yield* needAddress(flags.database), yield* fleetOverrides(flags)]
  const { env } = process

  const serve = Effect.gen(function*() {
    yield* store === undefined ? checkStore(env) : chooseStore(store, env)
    const stallTimeoutMs = stallTimeout && stallTimeout * 1000
    const work = yield* makeWorker({ slots, home: homeOf({}), env, overrides, stallTimeoutMs, report })
    const warning = yield* Effect.match(checkModel({ home: homeOf({}), env, overrides }, {}), {
      onSuccess: (hasModel) => hasModel ? undefined : "This worker has no model.",
      onFailure: ({ message }) => message
    })
    if (warning !== undefined) report(`${warning} Sessions that choose no other will fail here.`)
    const stopped = nextSignal()
    report(`Ready for ${plural(slots, "session")} at once, from ${address.name}.`)
    yield* Effect.raceFirst(work, Effect.andThen(Effect.promise(() => stopped), beginDrain))
    report("Stopped.")
  })
  yield* Effect.provide(Effect.scoped(serve), Database.layer({ address, leaseSeconds: lease, report }))
})
