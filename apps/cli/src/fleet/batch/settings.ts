/** The flags that a batch stores, so that any worker or any later command can go on with it. */
import { Effect } from "effect"
import type { WorkFlags } from "../../commands/batch.ts"
import { UsageError } from "../../exit.ts"
import { fleetOverrides } from "../flags.ts"

const HOLDS_A_KEY = /\/\/[^/]*@|[?&][^=&]*(key|token|secret|sig|code|auth|pass)[^=&]*=/i

export const storedFlags = Effect.fnUntraced(function*(flags: WorkFlags) {
  const { baseUrl = "", setup, stallTimeout } = flags
  if (HOLDS_A_KEY.test(baseUrl)) {
    return yield* new UsageError({
      message: "--base-url seems to hold a key, and a batch stores its flags. Give that address in MORTISE_BASE_URL, " +
        "or the key in MORTISE_API_KEY, where the sessions run."
    })
  }
  if (setup?.trim() === "") {
    return yield* new UsageError({ message: '--setup needs a command, as in --setup "npm ci".' })
  }
  // The limit on cost is the whole batch's, and the sandbox is always on.
  const { maxCost: _maxCost, sandbox: _sandbox, ...agent } = yield* fleetOverrides(flags)
  return {
    agent,
    ...(setup !== undefined && { setUp: setup }),
    ...(stallTimeout !== undefined && { stallTimeoutMs: stallTimeout * 1000 })
  }
})
