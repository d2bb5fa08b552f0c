/** The command line that the agent's benchmarks share. */
import { parseArgs } from "node:util"

/** Single runs vary too widely to be held against a target. */
export const MIN_RUNS = 3

const { values } = parseArgs({ options: { runs: { type: "string", default: "9" }, pty: { type: "boolean" } } })
export const runs = Number(values.runs)
export const withPty = values.pty === true

const refuse = (/** @type {string} */ message) => {
  console.error(message)
  process.exit(2)
}
if (!Number.isInteger(runs) || runs < MIN_RUNS) refuse(`--runs must be a whole number, and at least ${MIN_RUNS}.`)
if (Number(process.versions.node.split(".")[0]) < 22) {
  refuse("pi needs Node 22 or later, and both agents run on the Node that runs this script.")
}
