/** Runs every benchmark, or those named, and prints the tables of docs/benchmarks.md. Usage: node bench/run.js [NAME…] */
import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { CORPORA_FOLDER, fetchCorpus } from "./accuracy/corpora.js"
import { MACHINE } from "./harness.js"

const DOCUMENTED = ["ts-rxjs", "py-rich", "go-gin"]
const corpus = (/** @type {string} */ name) => join(CORPORA_FOLDER, name)

/** @type {Record<string, { scripts: Array<Array<string>>, corpora?: Array<string> }>} */
const BENCHMARKS = {
  agent: { scripts: [["agent/cpu.js"], ["agent/run.js", "--runs", "5"]] },
  server: { scripts: [["server/run.js"]] },
  fleet: { scripts: [["fleet/run.js"], ["fleet/cost.js"]] },
  snapshots: { scripts: [["snapshots/run.js"]] },
  scale: { scripts: [["scale/run.js"]] },
  accuracy: { scripts: [["accuracy/run.js"]] },
  graph: { scripts: [["graph/run.js", CORPORA_FOLDER]], corpora: ["speed-django", "speed-large"] },
  explore: { scripts: [["graph/explore.js", corpus("speed-django")]], corpora: ["speed-django"] },
  feedback: {
    scripts: [
      ["impact/harmless.js", ...DOCUMENTED.map(corpus), "--seed", "7"],
      ["impact/compiler.js", corpus("ts-rxjs")],
      ["impact/compiler.js", corpus("ts-zod"), "104"],
      ["impact/cost.js"],
      ["impact/latency.js"]
    ],
    corpora: [...DOCUMENTED, "ts-zod"]
  },
  impact: { scripts: [["impact/selection.js"]] },
  review: { scripts: [["review/run.js"]] },
  search: { scripts: [["search/run.js", CORPORA_FOLDER]], corpora: DOCUMENTED },
  refactor: { scripts: ["rename", "signature", "move"].map((kind) => ["refactor/run.js", kind]) },
  tasks: { scripts: [["tasks/run.js"]] }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name))
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". They are: ${Object.keys(BENCHMARKS).join(", ")}.`)
  process.exit(2)
}

/** Gives false if it missed a target or could not run. */
const run = (/** @type {string} */ name) => {
  const { corpora = [], scripts = [] } = BENCHMARKS[name] ?? {}
  console.log(`\n## ${name}\n`)
  try {
    for (const each of corpora) fetchCorpus(each)
  } catch (error) {
    console.log(`Not run, since a corpus could not be fetched: ${String(error)}`)
    return false
  }
  const passes = (/** @type {Array<string>} */ args) =>
    spawnSync(process.execPath, args, { cwd: import.meta.dirname, stdio: ["ignore", 1, 2] }).status === 0
  return scripts.map(passes).every(Boolean)
}

console.log(MACHINE)
const short = names.filter((name) => !run(name))
if (short.length > 0) {
  console.log(`\nMissed a target, or could not run: ${short.join(", ")}.`)
  process.exitCode = 1
}
