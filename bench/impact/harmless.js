/**
 * Seeded edits that break no caller, on which feedback must name no breakage. It also counts those that it says
 * it could not check.
 * Usage: node bench/impact/harmless.js FOLDER… [--seed N]
 */
import { posix } from "node:path"
import { parseArgs } from "node:util"
import { loadProject, shuffled } from "./project.js"

const EACH = 10

/** @typedef {import("./project.js").GraphSymbol} GraphSymbol */

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "0" } }
})
for (const root of positionals) {
  const { files, graph, linesOf, review, symbols, trying } = await loadProject(root)
  const word = (/** @type {string} */ name) => new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`, "g")
  const mentions = (/** @type {string} */ name) => Object.values(files).join("\n").match(word(name))?.length ?? 0
  const declared = (/** @type {string} */ name) => symbols.filter((symbol) => symbol.name === name).length
  const pick = (/** @type {GraphSymbol} */ { file }, /** @type {Record<string, string>} */ texts) =>
    texts[file.slice(-2)] ?? ""
  /** @param {GraphSymbol} symbol @param {Array<string>} added */
  const without = (symbol, ...added) =>
    linesOf(symbol).toSpliced(symbol.startLine - 1, symbol.endLine - symbol.startLine + 1, ...added).join("\n")
  const sourceOf = (/** @type {GraphSymbol} */ symbol) =>
    linesOf(symbol).slice(symbol.startLine - 1, symbol.endLine).join("\n")
  /** At the top of its file, and with no overloads. */
  const isPlain = (/** @type {GraphSymbol} */ symbol) =>
    symbol.id === `${symbol.file}#${symbol.name}` &&
    files[symbol.file]?.split(new RegExp(`(?:function|def|func) ${symbol.name}\\b`)).length === 2
  const beside = (/** @type {GraphSymbol} */ { file }) => posix.join(posix.dirname(file), `moved${posix.extname(file)}`)

  /** @param {GraphSymbol} symbol */
  const renamed = ({ name }) =>
    declared(name) === 1 && /[a-z][A-Z_]/.test(name) && !Object.keys(files).some((path) => word(name).test(path)) &&
    Object.fromEntries(
      Object.entries(files).filter(([, text]) => word(name).test(text))
        .map(([path, text]) => [path, text.replace(word(name), `${name}Anew`)])
    )

  /** @type {Record<string, (symbol: GraphSymbol) => import("./project.js").Edit | false>} */
  const EDITS = {
    "add a comment": (s) => ({ [s.file]: without(s, pick(s, { ts: "// (", py: "# (", go: "// (" }), sourceOf(s)) }),
    "save with CRLF and a BOM": ({ file }) => ({ [file]: `\uFEFF${files[file]?.replace(/\r?\n/g, "\r\n")}` }),
    "write a copy as a new file": ({ file }) => ({ [`copies/${file}`]: files[file] }),
    "move to the end of the file": (s) => isPlain(s) && { [s.file]: `${without(s)}\n${sourceOf(s)}\n` },
    "remove what is never mentioned": (s) => isPlain(s) && mentions(s.name) === 1 && { [s.file]: without(s) },
    "add an optional parameter"(s) {
      const extra = pick(s, { ts: "extra?: number", py: "extra=None", go: "extra ...int" })
      const line = linesOf(s)[s.line - 1] ?? ""
      const changed = line.replace(new RegExp(`(\\b${s.name}\\((?:(?!\\.\\.\\.)[^()*])+)\\)`), `$1, ${extra})`)
      return isPlain(s) && changed !== line && { [s.file]: linesOf(s).with(s.line - 1, changed).join("\n") }
    },
    "rename everywhere": renamed,
    "move to a new file, and export it from the old": (s) =>
      isPlain(s) && {
        [beside(s)]: pick(s, { go: `${/^package \w+/m.exec(files[s.file] ?? "")?.[0]}\n` }) +
          sourceOf(s).replace(/^(?=(async )?function|const)/, "export ") + "\n",
        [s.file]: without(
          s,
          pick(s, {
            ts: `import { ${s.name} } from "./moved"; export { ${s.name} };`,
            py: `from .moved import ${s.name}`
          })
        )
      }
  }

  /** @type {typeof EDITS} */
  const TYPE_EDITS = {
    "rename a field everywhere": (s) => s.kind === "field" && renamed(s),
    "add an optional member": (s) =>
      s.kind === "interface" && s.file.endsWith(".ts") && (linesOf(s)[s.line - 1] ?? "").endsWith("{") &&
      { [s.file]: linesOf(s).toSpliced(s.line, 0, "extra?(a: number): void").join("\n") }
  }

  const functions = symbols.filter(({ kind }) => kind === "function" || kind === "method")
  let [made, alarms, doubted] = [0, 0, 0]
  for (const [index, [what, edit]] of Object.entries({ ...EDITS, ...TYPE_EDITS }).entries()) {
    let count = 0
    for (const symbol of shuffled(what in EDITS ? functions : symbols, Number(values.seed) * 100 + index + 1)) {
      const texts = edit(symbol)
      if (!texts) continue
      const all = await trying(texts, review)
      const problems = all.filter(({ kind }) => kind !== "unchecked")
      if (all.length > problems.length) console.error(`${what}: ${symbol.id}: ${all.at(-1)?.message}`)
      doubted += Number(all.length > problems.length)
      if (problems.length > 0) console.error(`${what}: ${symbol.id}`, problems.slice(0, 3))
      alarms += Number(problems.length > 0)
      made++
      if (++count === EACH) break
    }
  }
  console.log(`${root}: ${alarms} false alarms in ${made} edits, of which ${doubted} are called unchecked.`)
  if (alarms > 0) process.exitCode = 1
  await graph.close()
}
