/** What the fleet's commands make of their flags. */
import { parseAddress } from "@mortise/fleet"
import { Effect } from "effect"
import { overridesOf, type SettingFlags } from "../commands/settings.ts"
import { UsageError } from "../exit.ts"

const VARIABLE = "MORTISE_DATABASE"

/** Undefined if none is given. From here on it is neither in the environment nor in the list of processes. */
export const takeAddress = Effect.fnUntraced(function*(flag: string | undefined) {
  const given = flag ?? (process.env[VARIABLE]?.trim() || undefined)
  delete process.env[VARIABLE]
  if (flag !== undefined) process.title = `mortise ${process.argv.slice(2).find((word) => /^[a-z]+$/.test(word)) ?? ""}`
  return given === undefined ? undefined : yield* Effect.fromResult(parseAddress(given))
})

export const needAddress = (flag: string | undefined) =>
  Effect.flatMap(
    takeAddress(flag),
    (address) =>
      address
        ? Effect.succeed(address)
        : new UsageError({ message: `Give the database with --database, or in ${VARIABLE}.` })
  )

/** The agent's flags, for sessions that each have a clone of their own. */
export const fleetOverrides = Effect.fnUntraced(function*(flags: SettingFlags) {
  if (flags.sandbox === "off") {
    return yield* new UsageError({ message: "A worker always uses the sandbox. Leave out --sandbox." })
  }
  if (flags.addDir.length > 0) {
    return yield* new UsageError({
      message: "Each session works in its own clone and nowhere else. Leave out --add-dir."
    })
  }
  return yield* overridesOf(flags)
})
