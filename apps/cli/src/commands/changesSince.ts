import { layerTools } from "@mortise/sdk"
import { sourceChanges } from "@mortise/tools-code"
import { Effect } from "effect"
import { settings } from "./settings.ts"

/** Git is read as the tools read it, which starts no program that a repository's settings name. */
export const changesSince = Effect.fnUntraced(function*(ref: string) {
  const options = yield* settings
  return yield* Effect.provide(
    sourceChanges(ref),
    layerTools({ ...options, sandbox: { ...options.sandbox, mode: "off" } })
  )
})
