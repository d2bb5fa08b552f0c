/**
 * Edits seeded functions one at a time, and compares the tests that are chosen with those that run each function. Probes in
 * the functions tell those, in a run with no Mortise. It also measures what recording adds to the CPU time of `run_tests`.
 * Usage: node bench/impact/selection.js [SUITE…] [--edits N] [--seed N] [--rounds N]. `PYTHON` names an interpreter.
 */
import { openGraph } from "@mortise/codegraph"
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, relative, resolve } from "node:path"
import { parseArgs } from "node:util"
import { MACHINE, measure, median, MORTISE } from "../harness.js"
import { shuffled } from "./project.js"
import { run, SUITES } from "./suites.js"

/** @typedef {import("./suites.js").Suite} Suite */
/** @typedef {import("./project.js").GraphSymbol} GraphSymbol */

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    edits: { type: "string", default: "30" },
    seed: { type: "string", default: "1" },
    rounds: { type: "string", default: "3" }
  }
})

/** @param {string} root @param {Suite} suite @param {GraphSymbol} symbol @param {string} code */
const withCode = (root, suite, symbol, code) => {
  const lines = readFileSync(join(root, symbol.file), "utf8").split("\n")
  return suite.insert(lines, symbol, code) ? lines.join("\n") : undefined
}

/** The units that run each function, for those that any does. @param {string} root @param {Suite} suite @param {Array<GraphSymbol>} symbols */
const probe = (root, suite, symbols) => {
  const files = [...new Set(symbols.map(({ file }) => file))]
  for (const file of files) {
    const lines = readFileSync(join(root, file), "utf8").split("\n")
    for (const [id, symbol] of symbols.entries()) if (symbol.file === file) suite.insert(lines, symbol, suite.probe(id))
    writeFileSync(join(root, file), lines.join("\n"))
  }
  suite.supportProbes?.(root, files)
  const log = join(root, "../probes")
  writeFileSync(log, "")
  run(root, suite.command, { PROBES: log })
  run(root, ["git", "checkout", "-q", "."])
  run(root, ["git", "clean", "-fdq"])
  const hits = Array.from(readFileSync(log, "utf8").matchAll(/^(\d+) (.+)$/gm))
  return symbols.map((symbol, id) => ({
    symbol,
    needed: new Set(
      hits.filter((hit) => Number(hit[1]) === id).map(([, , file = ""]) =>
        suite.unitOf(relative(root, resolve(root, file)))
      )
    )
  })).filter(({ needed }) => needed.size > 0)
}

/** @param {string} root @param {string} home @param {boolean} recordTests */
const cpuOfRun = async (root, home, recordTests) => {
  mkdirSync(home, { recursive: true })
  writeFileSync(join(home, "config.json"), JSON.stringify({ recordTests, feedback: false }))
  // Go would otherwise answer from its cache.
  const env = { ...process.env, MORTISE_HOME: home, GOFLAGS: "-count=1" }
  const script = `echo '{"tool":"run_tests","args":{}}' | node "$0" tools run --profile trusted`
  return (await measure(["sh", "-c", script, MORTISE], { cwd: root, env })).cpu
}

console.log(MACHINE)
for (const [name, suite] of Object.entries(SUITES)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mortise-selection-")))
  const [root, home] = [join(scratch, "project"), join(scratch, "home")]
  mkdirSync(root)
  suite.fetch(root)
  writeFileSync(join(root, ".gitignore"), "node_modules\n.venv\n.pytest_cache\n")
  for (const line of ["init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm first"]) {
    run(root, ["git", ...line.split(" ")])
  }

  const [bare, recorded] = [openGraph({ root, home: false }), openGraph({ root, home })]
  const functions = (await bare.symbols({ limit: Infinity })).items.filter((symbol) =>
    suite.source.test(symbol.file) && /^(function|method)$/.test(symbol.kind) && withCode(root, suite, symbol, "")
  )
  const edits = Number(values.edits)
  const edited = probe(root, suite, shuffled(functions, Number(values.seed)).slice(0, 3 * edits)).slice(0, edits)

  /** @type {{ plain: Array<number>, recording: Array<number> }} */
  const cpu = { plain: [], recording: [] }
  for (let round = 0; round < Number(values.rounds); round++) {
    cpu.plain.push(await cpuOfRun(root, home, false))
    cpu.recording.push(await cpuOfRun(root, home, true))
  }
  suite.peer?.prepare?.(root)

  /** @type {Map<string, { caught: number, selected: number }>} */
  const sums = new Map()
  for (const { needed, symbol } of edited) {
    const [path, before] = [symbol.file, readFileSync(join(root, symbol.file))]
    writeFileSync(join(root, path), withCode(root, suite, symbol, suite.edit) ?? "")
    const chosenBy = async (/** @type {typeof bare} */ graph) =>
      (await graph.diffImpact([{ path, before }])).tests.map((test) => test.symbol.file)
    const choices = {
      "Mortise, no record": await chosenBy(bare),
      "Mortise, with a record": await chosenBy(recorded),
      ...suite.peer && { [suite.peer.name]: suite.peer.select(root) }
    }
    writeFileSync(join(root, path), before)
    for (const [who, files] of Object.entries(choices)) {
      const [units, sum] = [
        new Set(files.filter((file) => suite.tests.test(file)).map(suite.unitOf)),
        sums.get(who) ?? { caught: 0, selected: 0 }
      ]
      const missed = [...needed].filter((unit) => !units.has(unit))
      if (missed.length > 0) console.error(`${who} missed ${missed.join(" ")} for ${symbol.id}`)
      sums.set(who, { caught: sum.caught + needed.size - missed.length, selected: sum.selected + units.size })
    }
  }

  const testFiles = run(root, ["git", "ls-files"]).split("\n").filter((file) => suite.tests.test(file))
  const all = new Set(testFiles.map(suite.unitOf)).size * edited.length
  const needed = edited.reduce((sum, each) => sum + each.needed.size, 0)
  console.log(
    `\n${suite.name}: ${edited.length} edits, ${all / edited.length} units, needed ${(needed / all).toFixed(3)}`
  )
  for (const [who, { caught, selected }] of sums) {
    console.log(`  ${who}: safety ${(caught / needed).toFixed(3)}, selected ${(selected / all).toFixed(3)}`)
    const isWide = who.endsWith("with a record") && selected > 1.25 * needed + 0.05 * all
    if (who.startsWith("Mortise") && (!(caught >= 0.995 * needed) || isWide)) process.exitCode = 1
  }
  const [plain, recording] = [median(cpu.plain), median(cpu.recording)]
  if (recording > 1.3 * plain) process.exitCode = 1
  console.log(
    `  CPU time: ${plain.toFixed(1)} s, and ${recording.toFixed(1)} s recording: ${(recording / plain).toFixed(2)}`
  )
  await Promise.all([bare.close(), recorded.close()])
  rmSync(scratch, { recursive: true })
}
