/** What every benchmark needs: measuring a command, installing a peer, and printing ratios against their targets. */
import { execFile, execFileSync } from "node:child_process"
import { existsSync, mkdirSync } from "node:fs"
import { availableParallelism, cpus } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"

export const MORTISE = join(import.meta.dirname, "../apps/cli/dist/bin.js")
export const CACHE = join(import.meta.dirname, "../node_modules/.cache/bench")

/** @typedef {{ wall: number, cpu: number, peakMb: number }} Cost */

/**
 * @param {Array<string>} argv
 * @param {{ cwd: string, env: Record<string, string | undefined> }} options
 * @returns {Promise<Cost>}
 */
export const measure = async (argv, options) => {
  const { stderr, stdout } = await promisify(execFile)(
    "python3",
    [join(import.meta.dirname, "measure.py"), ...argv],
    options
  )
  const { status, ...cost } = JSON.parse(stdout)
  if (status !== 0) throw new Error(`${argv.join(" ")} ended with status ${status}:\n${stderr}`)
  return cost
}

/**
 * Installs a package once, outside the workspace's own dependencies, and returns its folder.
 * @param {string} name
 * @param {string} version
 */
export const installPeer = (name, version) => {
  const prefix = join(CACHE, `${name.replace("/", "+")}@${version}`)
  const folder = join(prefix, "node_modules", name)
  mkdirSync(prefix, { recursive: true })
  if (!existsSync(folder)) {
    execFileSync("npm", ["install", "--prefix", prefix, "--ignore-scripts", "--silent", `${name}@${version}`], {
      stdio: "inherit"
    })
  }
  return folder
}

/**
 * Milliseconds that `run` takes.
 * @param {() => unknown} run
 */
export const timed = async (run) => {
  const started = performance.now()
  await run()
  return performance.now() - started
}

/** @param {Array<number>} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN

export const MACHINE = `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`

/**
 * Prints a Markdown table, and sets the exit status to 1 if a target is missed.
 * @param {string} title
 * @param {string} peer
 * @param {Array<{ what: string, ours: number, theirs: number, maxRatio?: number, max?: number }>} rows
 */
export const report = (title, peer, rows) => {
  const show = (/** @type {number} */ value) =>
    value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 })
  console.log(`\n| ${title} | Mortise | ${peer} | Ratio | Target |\n| --- | --- | --- | --- | --- |`)
  for (const { max, maxRatio, ours, theirs, what } of rows) {
    const missed = ours / theirs > (maxRatio ?? Infinity) || ours > (max ?? Infinity)
    if (missed) process.exitCode = 1
    const target = [maxRatio && `ratio ≤ ${maxRatio}`, max && `≤ ${show(max)}`].filter(Boolean).join(", ")
    console.log(
      `| ${what} | ${show(ours)} | ${show(theirs)} | ${(ours / theirs).toFixed(2)} | ${target}${
        missed ? " (missed)" : ""
      } |`
    )
  }
}
