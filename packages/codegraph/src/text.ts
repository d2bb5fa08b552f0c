/** Query results as compact text, for people and for models. It loads nothing of the index or the parser. */
import { EXTENSIONS } from "./extensions.ts"
import { ANGULAR_TEMPLATES } from "./languages/markup/angularPaths.ts"
import { unreadKindOf } from "./languages/unread.ts"
import type { Calls, Gaps, GraphSymbol, Impact, Leads, Page, Status, SymbolSource } from "./model/answers.ts"
import { count } from "./model/count.ts"
import { formatGaps } from "./model/gaps.ts"

export { formatProblems } from "./diagnostics/format.ts"
export { formatDiffImpact, formatDiffImpactMarkdown, STEP_VERBS } from "./impact/format.ts"
export { listFiles as formatFiles } from "./model/gaps.ts"
export { ownersOf } from "./model/owners.ts"
export { DOUBTS, ROLES } from "./model/references.ts"
export { SYMBOL_KINDS } from "./model/SymbolKind.ts"
export { SECTIONS } from "./query/architecture/model.ts"
export { formatArchitecture } from "./query/architecture/text.ts"
export { MAX_ANSWER_BYTES } from "./query/explore/model.ts"
export { formatExploration } from "./query/explore/text.ts"
export { formatImporters, formatImports } from "./query/imports/model.ts"
export { formatReferences } from "./query/references/text.ts"
export { formatStructure } from "./query/structure/model.ts"
export { isImportedAsset } from "./refactor/moves/assets.ts"
export { formatPlan } from "./refactor/text.ts"

/** Whether a built-in language reads files of this name. */
export const isSource = (path: string): boolean =>
  EXTENSIONS.includes(path.slice(path.lastIndexOf(".")).toLowerCase()) || ANGULAR_TEMPLATES.test(path)

/** Whether files of this name declare things in a language that the graph does not read. */
export const isUnreadCode = (path: string): boolean => {
  const kind = isSource(path) ? undefined : unreadKindOf(path)
  return kind !== undefined && !kind.isTemplate
}

const marks = (...words: Array<string | false | undefined>) => {
  const shown = words.filter(Boolean)
  return shown.length === 0 ? "" : ` [${shown.join(", ")}]`
}

const heading = ({ id, kind, line, test }: GraphSymbol) => `${id} (${kind}, line ${line})${marks(test && "test")}`

const cut = (
  { items, total }: Page<unknown>
) => (items.length < total ? [`[Showing ${items.length} of ${total}. Raise the limit for more.]`] : [])

const CALLABLE = new Set(["function", "method", "constructor"])

const gaps = (answer: Gaps & { readonly symbol: GraphSymbol }) =>
  formatGaps(answer, CALLABLE.has(answer.symbol.kind) ? "calls" : "uses")

export const formatSearch = (page: Page<GraphSymbol> & Gaps): string =>
  [
    ...page.items.map((symbol) => `${heading(symbol)}${symbol.signature && `: ${symbol.signature}`}`),
    ...(page.total === 0 ? [`No ${page.unindexed ? "indexed " : ""}symbol has such a name.`] : []),
    ...cut(page),
    ...formatGaps(page, "symbols")
  ].join("\n")

export const formatNode = ({ source, symbol }: SymbolSource): string => {
  const lines = source.split("\n").map((line, index) => `${symbol.startLine + index}\t${line}`)
  const next = symbol.startLine + lines.length
  return [
    heading(symbol) + marks(symbol.exported && "exported"),
    symbol.signature,
    ...lines,
    ...(next <= symbol.endLine ? [`[It goes on from line ${next} to line ${symbol.endLine}.]`] : [])
  ].filter(Boolean).join("\n")
}

const labelOf = ({ file, id }: GraphSymbol) => id.slice(file.length + 1) || "the top level"

const countCalls = ({ depth, items, total }: Calls, what: string) =>
  depth === undefined
    ? count(total, what)
    : `${items.length < total ? "at least " : ""}${count(total, what)} to depth ${depth}`

/** A heading goes before the first call of each depth but the first. */
const byDepth = ({ items }: Calls, format: (call: Calls["items"][number]) => string) =>
  items.flatMap((
    call,
    index
  ) => [...call.depth === items[index - 1]?.depth ? [] : [`Depth ${call.depth}:`], format(call)])

const describeUse = (answer: Calls) => {
  const { symbol, total, usedBy } = answer
  const calls = `has ${countCalls(answer, "call site")}`
  const uses = usedBy && `is used by ${count(usedBy.total, "symbol")}`
  if (total > 0 || CALLABLE.has(symbol.kind)) return uses ? `${calls}, and ${uses} in other ways` : calls
  if (symbol.kind === "module") return "is a file, which nothing calls. Ask for its impact"
  return uses ?? "has no use that the graph can see"
}

const describeLeads = ({ namedAt: { items, total }, reasons }: Leads): Array<string> => [
  ...reasons.length > 0 ? [`[It may still run: ${reasons.join("; ")}.]`] : [],
  ...total > 0 ? [`[Its name is on ${count(total, "line")} that the graph cannot link to it, which may mean it:]`] : [],
  ...items.map(({ code, file, line }) => `${file}:${line}${code && `: ${code}`}`)
]

export const formatCallers = (calls: Calls): string =>
  [
    `${heading(calls.symbol)} ${describeUse(calls)}.`,
    ...byDepth(
      calls,
      ({ caller, code, confidence, depth, line, target, via }) =>
        `${caller.file}:${line} in ${labelOf(caller)}${depth ? ` calls ${labelOf(target)}` : ""}${
          marks(confidence, via, caller.test && "test")
        }: ${code}`
    ),
    ...cut(calls),
    ...(calls.usedBy?.items ?? []).map(({ confidence, symbol }) =>
      `${symbol.file}:${symbol.line} ${labelOf(symbol)}${marks(confidence, symbol.test && "test")} uses it`
    ),
    ...(calls.usedBy ? cut(calls.usedBy) : []),
    ...(calls.leads ? describeLeads(calls.leads) : []),
    ...gaps(calls)
  ].join("\n")

export const formatCallees = (calls: Calls): string =>
  [
    `${heading(calls.symbol)} makes ${countCalls(calls, "call")} within the project.`,
    ...byDepth(
      calls,
      ({ caller, code, confidence, depth, line, target, via }) =>
        `${depth ? `${labelOf(caller)} ` : ""}line ${line} calls ${target.id}${
          marks(confidence, via, target.test && "test")
        }: ${code}`
    ),
    ...cut(calls),
    ...formatGaps(calls, "calls")
  ].join("\n")

const VERBS = { calls: "calls", dispatch: "may call", references: "uses", extends: "extends", implements: "implements" }

export const formatImpact = (impact: Impact): string => {
  const tests = [...new Set(impact.items.filter(({ symbol }) => symbol.test).map(({ symbol }) => symbol.file))]
  return [
    `A change to ${heading(impact.symbol)} can reach ${impact.complete ? "" : "at least "}${
      count(impact.total, "symbol")
    }.`,
    ...impact.items.flatMap(({ confidence, depth, reason, symbol, through }, index) => [
      ...(depth === impact.items[index - 1]?.depth ? [] : [`Depth ${depth}:`]),
      `  ${symbol.id} (line ${symbol.line})${marks(confidence !== "exact" && confidence, symbol.test && "test")} ${
        VERBS[reason]
      } ${through.replace(/^.*?\.\w+#/, "")}`
    ]),
    ...cut(impact),
    ...gaps(impact),
    ...(tests.length > 0 ? [`Test files among those shown: ${tests.join(", ")}`] : [])
  ].join("\n")
}

/** A symbol is indented under those that it lies in. */
export const formatOutline = (symbols: ReadonlyArray<GraphSymbol>): string => {
  const open: Array<GraphSymbol> = []
  return symbols.map((symbol) => {
    while (open.length > 0 && !symbol.id.startsWith(`${open.at(-1)?.id}.`)) open.pop()
    const { endLine, kind, signature, startLine } = symbol
    const text = signature.includes(symbol.name) ? signature : `${symbol.name} ${signature}`
    const named = /^(abstract |async )?(function|class|interface|type|enum|namespace|def|func)\b/.test(text)
      ? text
      : `${kind} ${text}`
    const indent = "  ".repeat(open.length)
    open.push(symbol)
    return `${indent}${startLine}${endLine > startLine ? `-${endLine}` : ""} ${named}`
  }).join("\n") || "It declares no symbols."
}

export const formatStatus = ({ calls, index, languages, notes, symbols }: Status): string =>
  [
    ...languages.map(({ files, lines, name }) => `${name}: ${count(files, "file")}, ${count(lines, "line")}`),
    ...(languages.length === 0 ? ["There are no source files here in a language that the graph knows."] : []),
    `${count(symbols, "symbol")}; calls: ${
      Object.entries(calls).map(([confidence, n]) => `${n.toLocaleString("en")} ${confidence}`).join(", ")
    }`,
    `Index: ${index ?? "in memory"}`,
    ...notes.map(({ file, reason, state }) => `${state === "skipped" ? "Skipped" : "In part"} ${file}: ${reason}`)
  ].join("\n")
