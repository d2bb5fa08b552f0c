import type { EffortLevel } from "../session/effort.ts"

/** What every menu says of each effort. */
export const EFFORT_HINTS: Readonly<Record<EffortLevel, string>> = {
  auto: "The usual level of the model",
  off: "No reasoning, or the least that the model allows",
  low: "Quick and cheap",
  medium: "For everyday work",
  high: "For hard problems",
  max: "As much as the model can, at the highest cost"
}
