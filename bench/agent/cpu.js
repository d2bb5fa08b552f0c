/** The CPU time and memory of whole runs, Mortise against pi. Usage: node bench/agent/cpu.js [--runs N] */
import { makeTempFolder } from "@mortise/testing"
import { ok, strictEqual } from "node:assert"
import { mkdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { MACHINE, measure, median, report } from "../harness.js"
import { mortise, pi, PI_VERSION } from "./contenders.js"
import { MIN_RUNS, runs } from "./options.js"
import { serveSteps } from "./steps.js"

const FILE = "notes.txt"
const CONTENT = Array.from(
  { length: 100 },
  (_, index) => (index === 50 ? "count = 0;\n" : `Line ${index} of an ordinary file.\n`)
).join("")

/**
 * Runs `steps` requests that cycle through read, edit and a command, the last being the answer.
 * It checks that the agent really did the work.
 * @param {import("./contenders.js").Contender} agent
 * @param {number} steps
 */
const runOnce = async (agent, steps) => {
  const folder = makeTempFolder({ [FILE]: CONTENT })
  const { edits, server } = await serveSteps(agent, FILE, steps)
  try {
    mkdirSync(folder.home)
    const { args, env } = agent.start(server.url, folder.home)
    const cost = await measure([process.execPath, ...args, ...agent.oneTask], {
      cwd: folder.root,
      env: { PATH: process.env["PATH"], HOME: folder.home, ...env }
    })

    strictEqual(server.requests.length, steps)
    strictEqual(readFileSync(join(folder.root, FILE), "utf8"), CONTENT.replace("count = 0;", `count = ${edits()};`))
    const { messages = [], tools } = server.requests.at(-1)?.body ?? {}
    ok(steps < 4 || messages.some(({ content, role }) => role === "tool" && String(content).startsWith("42")))
    return { ...cost, promptBytes: Buffer.byteLength(String(messages[0]?.content) + JSON.stringify(tools)) }
  } finally {
    await server.close()
    folder.remove()
  }
}

/**
 * Alternates the two agents, so that a change in the machine's load falls on both. The first round only warms caches.
 * @param {number} steps
 * @param {number} count
 */
const compare = async (steps, count) => {
  /** @type {Array<Record<"ours" | "theirs", Awaited<ReturnType<typeof runOnce>>>>} */
  const rounds = []
  for (let round = 0; round <= count; round++) {
    rounds.push({ ours: await runOnce(mortise, steps), theirs: await runOnce(pi, steps) })
  }
  const ratios = rounds.slice(1).map(({ ours, theirs }) => (ours.cpu / theirs.cpu).toFixed(2))
  console.log(`CPU ratio of each run of ${steps === 1 ? "one turn" : `${steps} steps`}: ${ratios.join(", ")}`)
  return (/** @type {"cpu" | "peakMb" | "promptBytes"} */ key) => ({
    ours: median(rounds.slice(1).map(({ ours }) => ours[key])),
    theirs: median(rounds.slice(1).map(({ theirs }) => theirs[key]))
  })
}

console.log(MACHINE)
const one = await compare(1, runs)
const fifty = await compare(50, runs)
const long = await compare(500, MIN_RUNS)
report("", `pi ${PI_VERSION}`, [
  { what: "One turn, CPU seconds", ...one("cpu"), maxRatio: 0.4 },
  { what: "50 steps, CPU seconds", ...fifty("cpu"), maxRatio: 0.6 },
  { what: "500 steps, CPU seconds", ...long("cpu"), maxRatio: 0.45 },
  { what: "One turn, peak MB", ...one("peakMb"), maxRatio: 1 },
  { what: "50 steps, peak MB", ...fifty("peakMb"), maxRatio: 1 },
  { what: "500 steps, peak MB", ...long("peakMb"), maxRatio: 0.5 },
  { what: "System prompt and schemas, bytes", ...one("promptBytes"), max: 7000 }
])
