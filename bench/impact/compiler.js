/**
 * Seeded removals, renames and changes in argument count: of the files in which `tsc` finds a new error, how many does
 * feedback name? Usage: node bench/impact/compiler.js TYPESCRIPT_PROJECT [SEED…]
 * Each seed makes 100 edits, and the figures are over all of them.
 */
import { formatProblems } from "@mortise/codegraph/text"
import { spawnSync } from "node:child_process"
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { loadProject, percent, shuffled } from "./project.js"

/** @typedef {import("./project.js").GraphSymbol} GraphSymbol */

const TSC = join(import.meta.dirname, "../../node_modules/.bin/tsc")
const [, , folder = "", ...given] = process.argv
const seeds = given.length > 0 ? given.map(Number) : [104, 105, 106]
if (folder === "" || !seeds.every(Number.isInteger)) {
  console.error("Name a TypeScript project with a src folder, and then any seeds, as whole numbers.")
  process.exit(2)
}
const root = mkdtempSync(join(tmpdir(), "mortise-impact-"))
cpSync(folder, root, { recursive: true })
const { files, graph, linesOf, review, symbols, trying } = await loadProject(root)

// The project's own settings may be for an older compiler, and an error in them would stop the check.
const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "preserve", types: [] }
writeFileSync(join(root, "check.json"), JSON.stringify({ compilerOptions, include: ["src"] }))
const errors = () => {
  const { status, stderr, stdout } = spawnSync(TSC, ["-p", "check.json", "--pretty", "false"], {
    cwd: root,
    encoding: "utf8"
  })
  if (status !== 0 && !stdout) throw new Error(`tsc failed: ${stderr}`)
  const found = stdout.matchAll(/^(\S+)\(\d+,\d+\): error (.*)/gm)
  return Array.from(found, ([, file = "", message]) => ({ file, key: `${file} ${message}` }))
}
const known = new Set(errors().map(({ key }) => key))

/** @param {GraphSymbol} symbol @param {RegExp} from @param {string} to */
const inHeader = (symbol, from, to) => {
  const line = linesOf(symbol)[symbol.line - 1] ?? ""
  return from.test(line) && linesOf(symbol).with(symbol.line - 1, line.replace(from, to))
}

/** @type {Array<[string, number, (symbol: GraphSymbol) => Array<string> | false]>} */
const EDITS = [
  ["removals", 34, (s) => linesOf(s).toSpliced(s.startLine - 1, s.endLine - s.startLine + 1)],
  ["renames", 33, (s) => s.kind !== "constructor" && inHeader(s, new RegExp(`\\b${s.name}\\b`), "$&Anew")],
  ["added parameters", 17, (s) => inHeader(s, new RegExp(`\\b${s.name}(<[^(]*>)?\\((?!this)`), "$&extra: any, ")],
  [
    "dropped parameters",
    16,
    (s) =>
      inHeader(
        s,
        new RegExp(`(\\b${s.name}(?:<[^(]*>)?\\((?:[^()]*, )?)(\\w+)\\??: [\\w<>[\\]]+(\\)[^{]*\\{)$`),
        "$1$3 let $2: any;"
      )
  ]
]

const withoutComments = (/** @type {string} */ text) => text.replace(/\/\*[^]*?\*\/|\/\/.*/g, "")

const candidates = symbols.filter(({ file, id, kind, name }) =>
  /^src\/.*\.ts$/.test(file) && /^\w+$/.test(name) && kind !== "module" &&
  (id === `${file}#${name}` || (/^(method|constructor)$/.test(kind) && /#[A-Z]\w*\.\w+$/.test(id)))
)
const all = { failed: 0, named: 0, wrong: 0, direct: 0, directNamed: 0, breaking: 0, silent: 0 }
for (const [index, [what, wanted, edit]] of EDITS.entries()) {
  const sum = { failed: 0, named: 0 }
  const edits = seeds.flatMap((seed) =>
    shuffled(candidates, seed * 10 + index).filter(edit).slice(0, wanted).map((symbol) => ({ seed, symbol }))
  )
  for (const { seed, symbol } of edits) {
    const text = (edit(symbol) || []).join("\n")
    const answer = await trying({ [symbol.file]: text }, review)
    const problems = answer.filter(({ kind }) => kind !== "unchecked")
    writeFileSync(join(root, symbol.file), text)
    const fresh = errors().filter(({ key }) => !known.has(key))
    const failed = new Set(fresh.map(({ file }) => file))
    writeFileSync(join(root, symbol.file), files[symbol.file] ?? "")

    all.breaking += Number(failed.size > 0)
    all.silent += Number(failed.size > 0 && answer.length === 0)
    if (failed.size > 0 && answer.length === 0) {
      console.error(`SILENT: seed ${seed}, ${what}: ${symbol.id}`, fresh[0]?.key)
    }
    const shown = problems.length > 0 ? formatProblems(problems) : ""
    const missed = [...failed].filter((file) => !shown.includes(file))
    const wrong = problems.filter(({ file }) => !failed.has(file))
    if (missed.length + wrong.length > 0) {
      const firstErrors = missed.slice(0, 3).map((path) => fresh.find(({ file }) => file === path)?.key.slice(0, 200))
      console.error(`seed ${seed}, ${what}: ${symbol.id}`, missed.length, firstErrors, wrong.slice(0, 1))
    }
    // The rest fail only through a type that is inferred or assigned. The target counts them too.
    const name = symbol.kind === "constructor" ? symbol.id.replace(/.*#|\..*/g, "") : symbol.name
    const direct = [...failed].filter((file) => new RegExp(`\\b${name}\\b`).test(withoutComments(files[file] ?? "")))
    all.direct += direct.length
    all.directNamed += direct.filter((file) => !missed.includes(file)).length
    sum.failed += failed.size
    sum.named += failed.size - missed.length
    all.wrong += new Set(wrong.map(({ file }) => file)).size
  }
  console.log(`${edits.length} ${what}: named ${percent(sum.named, sum.failed)}`)
  all.failed += sum.failed
  all.named += sum.named
}
console.log(`In all: named ${percent(all.named, all.failed)}, and ${all.wrong} in which tsc finds nothing new.`)
console.log(`Of the files whose code has the edited name: ${percent(all.directNamed, all.direct)}.`)
console.log(`Breaking edits of which it says nothing at all: ${percent(all.silent, all.breaking)}.`)
if (!(all.named >= 0.9 * all.failed && all.failed > 0)) process.exitCode = 1
await graph.close()
rmSync(root, { recursive: true })
