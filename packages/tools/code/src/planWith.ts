import { Effect } from "effect"
import type { changesOfPlan, planChanges } from "./planChanges.ts"

const load = Effect.promise(() => import("./planChanges.ts"))

/** `planChanges`, loaded on first use. */
export const planWith: typeof planChanges = (query) => Effect.flatMap(load, (loaded) => loaded.planChanges(query))

/** Gives the function that turns a plan into the changes that its tool would make. */
export const loadChangesOfPlan: Effect.Effect<typeof changesOfPlan> = Effect.map(load, (loaded) => loaded.changesOfPlan)
