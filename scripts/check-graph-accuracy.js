/** Scores the built command against compiler-derived truth. Usage: node scripts/check-graph-accuracy.js TRUTH_DIR CORPORA_DIR */
import { execFileSync, spawnSync } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

/** The least F1 for each corpus. */
const TARGETS = {
  "ts-rxjs": 0.95,
  "ts-zod": 0.9,
  "py-rich": 0.97,
  "go-gin": 0.98,
  "java-httpclient": 0.98,
  "rust-clap": 0.97
}
const MIN_PRECISION = 0.97
const MIN_EXACT_PRECISION = 0.99

const [truth = "", corpora = ""] = process.argv.slice(2)
const home = mkdtempSync(join(tmpdir(), "mortise-accuracy-"))
const node = (/** @type {Array<string>} */ ...args) =>
  execFileSync(process.execPath, args, {
    encoding: "utf8",
    maxBuffer: Infinity,
    env: { ...process.env, MORTISE_HOME: home }
  })

let scored = 0
for (const [name, target] of Object.entries(TARGETS)) {
  const fetched = spawnSync(process.execPath, [join(truth, "fetch.mjs"), name, corpora], { encoding: "utf8" })
  if (fetched.status !== 0) {
    console.log(`${name} was not scored, since it could not be fetched: ${`${fetched.stdout}${fetched.stderr}`.trim()}`)
    continue
  }
  const answers = join(home, "answers.jsonl")
  writeFileSync(
    answers,
    node(join(import.meta.dirname, "../apps/cli/dist/bin.js"), "graph", "export", "--cwd", join(corpora, name))
  )
  const { all, exact } = JSON.parse(node(join(truth, "score.mjs"), name, answers, "--json"))
  const holds = all.f1 >= target && all.precision >= MIN_PRECISION && exact.precision >= MIN_EXACT_PRECISION
  const figures = Object.entries({
    precision: all.precision,
    recall: all.recall,
    F1: all.f1,
    "exact precision": exact.precision
  })
  console.log(
    `${name}: ${figures.map(([what, value]) => `${what} ${value.toFixed(3)}`).join(", ")}${
      holds ? "" : " (below target)"
    }`
  )
  if (!holds) process.exitCode = 1
  scored++
}
rmSync(home, { recursive: true })
if (scored === 0) process.exitCode = 1
