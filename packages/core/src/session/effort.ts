/** The levels of effort that a user can choose, and the names that they go by. */
import { Result } from "effect"
import { clip } from "../text/truncate.ts"
import { REASONING_EFFORTS } from "./Model.ts"

/** `auto` asks for no level, so that the model's adapter picks one. */
export const EFFORTS = ["auto", ...REASONING_EFFORTS] as const
export type EffortLevel = (typeof EFFORTS)[number]

/** With those that the providers use. */
export const EFFORT_NAMES = [...EFFORTS, "default", "none", "minimal", "xhigh"] as const
export type EffortName = (typeof EFFORT_NAMES)[number]

const SYNONYMS: Readonly<Record<Exclude<EffortName, EffortLevel>, EffortLevel>> = {
  default: "auto",
  none: "off",
  minimal: "low",
  xhigh: "max"
}

/** Takes any letter case, and `x-high` too. A failure is the rest of a sentence that begins with where the name stood. */
export const readEffort = (given: string): Result.Result<EffortLevel, string> => {
  const name = given.toLowerCase().replace(/[\s_-]/g, "")
  const effort = EFFORTS.find((known) => known === name) ?? new Map(Object.entries(SYNONYMS)).get(name)
  if (effort) return Result.succeed(effort)
  return Result.fail(`is ${JSON.stringify(clip(given, 100))}, and must be one of ${EFFORTS.join(", ")}.`)
}
