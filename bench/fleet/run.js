/** The long fault test, with every process in a network namespace of its own. Usage: node run.js [SEED] [SESSIONS] */
import { MACHINE } from "../harness.js"
import { FAULTS } from "./faults.js"
import { enterNamespaces } from "./hosts.js"
import { hasPostgres } from "./postgres.js"
import { runTrial, STEPS } from "./trial.js"

const [seed = 1, sessions = 100] = process.argv.slice(2).map(Number)
const LEASE_SECONDS = 15
const STOP_SECONDS = 30

if (!hasPostgres) {
  console.log("Not run: it needs PostgreSQL's initdb, postgres and psql.")
  process.exit(1)
}
const network = enterNamespaces()
console.log(`${MACHINE}. ${sessions} sessions of ${STEPS} steps, a lease of ${LEASE_SECONDS} s, seed ${seed}.\n`)

const startedMs = Date.now()
const { breaches, ...found } = await runTrial({
  seed,
  sessions,
  network,
  faults: [...Object.keys(FAULTS).map((name) => /** @type {keyof typeof FAULTS} */ (name)), "a worker is killed"],
  leaseSeconds: LEASE_SECONDS,
  // Long enough for a worker to let go of the session.
  slowAnswerMs: 25_000,
  timeoutMs: 15 * 60_000,
  settings: [],
  report: (fault) => console.log(`After ${Math.round((Date.now() - startedMs) / 1000)} s, ${fault}.`)
})

const seconds = (/** @type {Array<number>} */ all) => all.map((ms) => (ms / 1000).toFixed(1)).join(", ")
const isWithin = (/** @type {Array<number>} */ all, /** @type {number} */ most) => Math.max(...all) <= most * 1000
/** @type {Array<[what: string, value: string | number, target: string, isMet: boolean]>} */
const rows = [
  [`Streams that differ from their log, over ${found.events} events`, breaches.events.length, "0", !breaches.events[0]],
  ["Logs that are not well formed", breaches.log.length, "0", !breaches.log[0]],
  [`Answers lost or doubled, of ${found.approvals}`, breaches.answers.length, "0", !breaches.answers[0]],
  [
    `Commands that ran twice or unlogged, of ${found.commands}, with ${found.cutOff} calls cut off`,
    breaches.calls.length,
    "0",
    !breaches.calls[0]
  ],
  ["Files on the branches that are not as expected", breaches.files.length, "0", !breaches.files[0]],
  ["Take-overs in `/metrics`", found.counted, `≥ the ${found.robbed} that were timed`, !breaches.metrics[0]],
  [
    "Until the last of a silent worker's sessions goes on, s",
    seconds(found.takeOverMs),
    `≤ ${2 * LEASE_SECONDS}`,
    isWithin(found.takeOverMs, 2 * LEASE_SECONDS)
  ],
  [
    "From SIGTERM to a worker's end, s",
    seconds(found.stopMs),
    `≤ ${STOP_SECONDS}`,
    isWithin(found.stopMs, STOP_SECONDS)
  ],
  ["From a partition's end until its worker notices, s", seconds(found.healMs), "", true]
]
console.log("\n| Under faults | Found | Target |\n| --- | --- | --- |")
for (const [what, value, target, isMet] of rows) {
  console.log(`| ${what} | ${value} | ${target}${isMet ? "" : " (missed)"} |`)
}
for (const breach of Object.values(breaches).flat().slice(0, 40)) console.log(breach)
// The namespaces end with this process.
process.exit(rows.every(([, , , isMet]) => isMet) ? 0 : 1)
