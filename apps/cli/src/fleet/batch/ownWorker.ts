/** The worker that a batch has in this process when no database is given. */
import { homeOf } from "@mortise/config"
import { type Batch, checkModel, checkSandbox, makeWorker, type SessionSettings } from "@mortise/fleet"
import { Effect } from "effect"
import { NO_MODEL } from "../../commands/print.ts"
import { UsageError } from "../../exit.ts"

/** Nobody comes back with more for a session here. */
const IDLE_MS = 250

export const thisMachine = () => ({ home: homeOf({}), env: process.env })

export const hasOwnPool = ({ id, pool }: Batch): boolean => pool === id

/** Says once what would otherwise fail every session. */
export const checkMachine = Effect.fnUntraced(function*(settings: SessionSettings, budget: number | null | undefined) {
  if (!(yield* checkModel(thisMachine(), settings, budget ?? undefined))) {
    return yield* new UsageError({ message: NO_MODEL })
  }
  yield* checkSandbox(thisMachine())
})

/** The worker is drained when `effect` ends. A team's batch gets none. */
export const withWorker = Effect.fnUntraced(function*<A, E, R>(batch: Batch, effect: Effect.Effect<A, E, R>) {
  if (!hasOwnPool(batch)) return yield* effect
  const work = yield* makeWorker({
    ...thisMachine(),
    slots: batch.parallel,
    pool: batch.pool,
    times: { idleMs: IDLE_MS }
  })
  return yield* Effect.raceFirst(effect, work)
}, Effect.scoped)
