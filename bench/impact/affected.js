/**
 * Breaks seeded functions one at a time, runs the whole suite, and compares what fails with what `diffImpact` selects.
 * Usage: node bench/impact/affected.js [PROJECT…] [--breaks N] [--seed N]. It needs pip, pytest and Go.
 */
import { execFileSync, spawnSync } from "node:child_process"
import { cpSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { parseArgs } from "node:util"
import { loadProject, percent, shuffled } from "./project.js"

/** @typedef {import("./project.js").GraphSymbol} GraphSymbol */

/** @param {string} cwd @param {Array<string>} argv */
const run = (cwd, [program = "", ...args]) =>
  spawnSync(program, args, {
    cwd,
    encoding: "utf8",
    timeout: 120_000,
    maxBuffer: 1 << 28,
    env: {
      ...process.env,
      PYTHONPATH: "src:.",
      PYTHONDONTWRITEBYTECODE: "",
      PYTHONPYCACHEPREFIX: join(cwd, ".bytecode"),
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1"
    }
  })

let saves = 0
/** Python keeps its bytecode for a file of the same size that was written in the same second, so each save gets its own. */
const save = (/** @type {string} */ path, /** @type {string} */ text) => {
  writeFileSync(path, text)
  saves++
  utimesSync(path, saves, saves)
}

const python = {
  fetch(/** @type {string} */ spec, /** @type {string} */ root) {
    execFileSync("pip", ["download", "-q", "--no-deps", "--no-binary", spec.split("==")[0] ?? "", "-d", root, spec])
    execFileSync("tar", ["xzf", readdirSync(root)[0] ?? "", "--strip-components=1"], { cwd: root })
  },
  /** @param {Array<string>} lines @param {GraphSymbol} symbol */
  breakIn(lines, { endLine, line }) {
    const at = lines.findIndex((text, index) => index >= line - 1 && /:\s*(#.*)?$/.test(text)) + 1
    const indent = /^\s*/.exec(lines.slice(at).find((text) => text.trim()) ?? "")?.[0]
    return at > 0 && at < endLine ? lines.toSpliced(at, 0, `${indent}raise RuntimeError("broken")`) : undefined
  },
  /** @param {string} root @param {Array<[string, string]>} tests */
  failing(root, tests) {
    const flags = "-q --tb=no --assert=plain -rfE --continue-on-collection-errors -p no:cacheprovider".split(" ")
    const { status, stderr, stdout } = run(root, ["python3", "-m", "pytest", ...flags, ...tests.map(([path]) => path)])
    // pytest gives up with this status when a conftest.py does not load.
    if (status === 4) return tests.map(([path]) => path)
    if (stdout === "") throw new Error(stderr)
    return Array.from(stdout.matchAll(/^(?:FAILED|ERROR) (\S+?\.py)/gm), ([, path = ""]) => path)
  }
}

const go = {
  fetch(/** @type {string} */ spec, /** @type {string} */ root) {
    cpSync(JSON.parse(run(root, ["go", "mod", "download", "-json", spec]).stdout).Dir, root, { recursive: true })
    execFileSync("chmod", ["-R", "u+w", root])
  },
  /** @param {Array<string>} lines @param {GraphSymbol} symbol */
  breakIn: (lines, { line }) =>
    lines[line - 1]?.endsWith("{") ? lines.toSpliced(line, 0, '\tpanic("broken")') : undefined,
  /** A panic ends a package's run, so each test file gets a run of its own. @type {typeof python.failing} */
  failing: (root, tests) =>
    [...new Set(tests.map(([path]) => dirname(path)))].flatMap((folder) => {
      const [cwd, binary] = [join(root, folder), join(root, "suite.test")]
      const { status, stderr } = run(cwd, ["go", "test", "-vet=off", "-ldflags=-s -w", "-c", "-o", binary])
      if (status !== 0) throw new Error(stderr)
      return tests.filter(([path, text]) => {
        const names = Array.from(text.matchAll(/^func ((?:Test|Example)\w*)/gm), ([, name]) => name)
        return dirname(path) === folder && names.length > 0 &&
          run(cwd, [binary, `-test.run=^(${names.join("|")})$`]).status !== 0
      }).map(([path]) => path)
    })
}

const PROJECTS = [
  { name: "pflag", spec: "github.com/spf13/pflag@v1.0.6", source: /\.go$/, ...go },
  { name: "toolz", spec: "toolz==1.0.0", source: /^toolz\//, ...python }
]

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { breaks: { type: "string", default: "50" }, seed: { type: "string", default: "1" } }
})
for (const project of PROJECTS.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
  const root = mkdtempSync(join(tmpdir(), "mortise-impact-"))
  project.fetch(project.spec, root)
  const { files, graph, linesOf, symbols, trying } = await loadProject(root)
  const tests = Object.entries(files).filter(([path]) => /(^|\/)test_[^/]*\.py$|_test\.go$/.test(path))
  const failingAnyway = new Set(project.failing(root, tests))
  const sum = { breaks: 0, noticed: 0, failed: 0, caught: 0, selected: 0, suite: 0 }

  const functions = symbols.filter(({ file, kind, test }) =>
    !test && project.source.test(file) && /^(function|method|constructor)$/.test(kind)
  )
  for (const symbol of shuffled(functions, Number(values.seed))) {
    const text = project.breakIn(linesOf(symbol), symbol)?.join("\n")
    if (text === undefined) continue
    const impact = await trying({ [symbol.file]: text }, graph.diffImpact)
    const selected = new Set(impact.tests.map((test) => test.symbol.file))
    save(join(root, symbol.file), text)
    const failed = [...new Set(project.failing(root, tests))].filter((path) => !failingAnyway.has(path))
    save(join(root, symbol.file), files[symbol.file] ?? "")

    const missed = failed.filter((path) => !selected.has(path))
    console.error(`${symbol.id}: ${failed.length} fail, ${selected.size} selected`, ...missed.map((f) => `MISSED ${f}`))
    sum.noticed += Number(failed.length > 0)
    sum.failed += failed.length
    sum.caught += failed.length - missed.length
    sum.selected += selected.size
    sum.suite += impact.allTests
    if (++sum.breaks === Number(values.breaks)) break
  }
  console.log(
    `${project.spec}: ${sum.breaks} breaks, of which the suite notices ${sum.noticed}. ` +
      `Failing files selected: ${percent(sum.caught, sum.failed)}. Suite selected: ${
        percent(sum.selected, sum.suite)
      }. ` +
      `Files that fail with no break: ${failingAnyway.size}.`
  )
  if (!(sum.caught >= 0.98 * sum.failed && sum.failed > 0)) process.exitCode = 1
  await graph.close()
  rmSync(root, { recursive: true })
}
