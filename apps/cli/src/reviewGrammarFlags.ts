/**
 * A review parses a few lines at a time, which never repays V8 for optimising a grammar. One that is compiled under this
 * budget is optimised only after far more work, as in indexing. The flag is put back once the grammar is loaded.
 */
import { subscribe } from "node:diagnostics_channel"

/** By V8's major version, since a flag that it does not know prints an error. */
const USUAL_BUDGET: Readonly<Record<string, number>> = { 11: 1_800_000, 12: 13_000_000, 13: 13_000_000 }
const RAISED_BUDGET = 1_000_000_000

export const delayOptimisingReviewGrammars = (): void => {
  const usual = USUAL_BUDGET[process.versions.v8.split(".")[0] ?? ""]
  if (usual === undefined) return
  subscribe("mortise:review-grammar", (moment) => {
    const budget = moment === "start" ? RAISED_BUDGET : usual
    process.getBuiltinModule("node:v8").setFlagsFromString(`--wasm-tiering-budget=${budget}`)
  })
}
