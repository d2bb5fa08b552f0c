/** The user's settings for programs that use Promises. */
import type { Place } from "@mortise/config"
import { Effect } from "effect"
import { type LoadedSettings, loadSettings, type Settings } from "./settings.ts"

/** The options that `loadSettings` gives. Their `warnings` name the project's settings that are ignored for want of trust. */
export const loadOptions = async (place?: Place, overrides?: Settings): Promise<LoadedSettings["options"]> => {
  const { needTrust, options } = await Effect.runPromise(loadSettings(place, overrides))
  if (needTrust.length === 0) return options
  const warning = `Until "mortise trust" is run in ${options.cwd}, these of its settings are ignored: ${
    needTrust.join(", ")
  }.`
  return { ...options, warnings: [...options.warnings ?? [], warning] }
}
