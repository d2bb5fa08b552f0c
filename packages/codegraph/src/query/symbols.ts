/** Finding symbols: by key, by what a person or a model wrote, by search, and by file. */
import type { Cell, Sql } from "../index/store/database.ts"
import { ROWS_PER_FILE } from "../index/store/schema.ts"
import { rowsWith, SYMBOLS_NAMED } from "../index/store/subqueries.ts"
import type { GraphSymbol, Page } from "../model/answers.ts"
import { formatGaps } from "../model/gaps.ts"
import { GraphError } from "../model/GraphError.ts"
import { hash53 } from "../model/hash.ts"
import type { SymbolKind } from "../model/SymbolKind.ts"
import { caseless } from "./caseless.ts"
import type { Found } from "./Found.ts"
import { type Unindexed, wholeWord } from "./unindexed.ts"

type Row = [
  key: number,
  name: string,
  label: string,
  kind: SymbolKind,
  line: number,
  startLine: number,
  endLine: number,
  signature: string,
  owner: number,
  arity: number,
  inInterface: number,
  fileId: number,
  file: string,
  test: number,
  language: string,
  unit: string,
  exported: number
]

const toFound = (row: Row): Found => {
  const [key, name, label, kind, line, startLine, endLine, signature, ...rest] = row
  const [owner, arity, inInterface, fileId, file, test, language, unit, exported] = rest
  const id = label === "" ? file : `${file}#${label}`
  const symbol = {
    id,
    name,
    kind,
    file,
    line,
    startLine,
    endLine,
    signature,
    test: test === 1,
    exported: exported === 1
  }
  return { symbol, key, label, fileId, language, unit, owner, arity, inInterface: inInterface === 1 }
}

const JOIN_FILES = `CROSS JOIN files f ON f.id = s.id / ${ROWS_PER_FILE}`

export const FROM_SYMBOLS = `symbols s ${JOIN_FILES}`

/** `from` names the symbols `s`, and their files `f`. */
const selectFrom = (sql: Sql, from: string, cells: ReadonlyArray<Cell>): Array<Found> =>
  sql.list<Row>(
    `SELECT '[' || coalesce(group_concat(row), '') || ']' FROM (
       SELECT json_array(s.key, s.name, s.label, s.kind, s.line, s.start_line, s.end_line, s.signature, s.owner, s.arity,
         s.in_interface, f.id, f.path, f.test, f.language, f.unit, s.exported) AS row FROM ${from})`,
    ...cells
  ).map(toFound)

export const selectSymbols = (sql: Sql, rest: string, ...cells: Array<Cell>): Array<Found> =>
  selectFrom(sql, `${FROM_SYMBOLS} ${rest}`, cells)

export const byKeys = (sql: Sql, keys: Iterable<number>): Map<number, Found> => {
  const found = selectFrom(sql, `${rowsWith("symbols", "key")} s ${JOIN_FILES}`, [JSON.stringify([...new Set(keys)])])
  return new Map(found.map((each) => [each.key, each]))
}

export const named = (sql: Sql, name: string): Array<Found> =>
  selectFrom(sql, `${SYMBOLS_NAMED} s ${JOIN_FILES} ORDER BY f.test, f.path, s.line`, [name])

/** A file's symbols in the order written, the file's own first. Empty if it is not indexed. */
export const inFile = (sql: Sql, path: string): Array<Found> => {
  const [[id] = [-1]] = sql.rows<[number]>("SELECT id FROM files WHERE path = ?", path)
  return selectSymbols(
    sql,
    "WHERE s.id >= ? AND s.id < ? ORDER BY s.start_line, s.id",
    id * ROWS_PER_FILE,
    (id + 1) * ROWS_PER_FILE
  )
}

const MAX_CANDIDATES = 20
const MAX_PLACED_FILES = 200

export const describe = ({ id, kind, line, test }: GraphSymbol): string =>
  `${id} (${kind}, line ${line}${test ? ", test" : ""})`

/** Whether a label is, or ends in, a dotted name. A second declaration of a name has that name too. */
const hasName = (label: string, wanted: string): boolean => `.${label.replace(/~\d+/g, "")}`.endsWith(`.${wanted}`)

/** Other tools write `path:name`, `path::Type::method`, `Type#method` and `(*Type).Method`. */
const inOwnForm = (text: string, isFile: (path: string) => boolean): string => {
  const [, path, label] = /^([^#:]+\.\w+)::?([^\d:].*)$/.exec(text) ?? []
  if (path !== undefined && isFile(path)) return `${path}#${label}`
  return text.replace(/^((?:\w+\.)*[A-Z]\w*)#(?=\w)/, "$1.").replace(/^(\w+\.)?\(\*?(\w+)\)\./, "$1$2.")
}

/** `reference` is an id, a name, `Type.method`, `path:line` or a path. It never yields a symbol of another name. */
export const findSymbol = (
  { sql, unindexed }: { readonly sql: Sql; readonly unindexed: Unindexed },
  reference: string,
  toPath: (written: string) => string
): Found => {
  if (typeof reference !== "string") throw new GraphError("invalid", "Name a symbol by a string, such as its id.")
  const text = inOwnForm(reference.trim(), (path) => inFile(sql, toPath(path)).length > 0)
  const [, file = "", line] = /^(.+\.\w+):(\d+)(?::\d+)?$/.exec(text) ?? []
  const [, path, label = ""] = /^(.+?\.\w+)#(.+)$/.exec(text) ?? []
  const dotted = (path === undefined ? text : label).replace(/\(\)$/, "").replaceAll("::", ".")

  const [exact] = byKeys(sql, [hash53(path === undefined ? toPath(text) : `${toPath(path)}#${label}`)]).values()
  if (exact) return exact
  const candidates = line !== undefined
    ? atLine(inFile(sql, toPath(file)), Number(line))
    : named(sql, dotted.slice(dotted.lastIndexOf(".") + 1)).filter((found) =>
      (path === undefined || found.symbol.file === toPath(path)) &&
      (hasName(found.label, dotted) || hasName(`${moduleName(found)}.${found.label}`, dotted))
    )
  const [only, other] = candidates
  if (only && !other) return only

  const listed = (symbols: ReadonlyArray<GraphSymbol>) =>
    symbols.slice(0, MAX_CANDIDATES).map((symbol) => `\n  ${describe(symbol)}`).join("")
  const quoted = JSON.stringify(text.slice(0, 200))
  if (only) {
    const symbols = candidates.map(({ symbol }) => symbol)
    const more = symbols.length > MAX_CANDIDATES ? `\n  and ${symbols.length - MAX_CANDIDATES} more` : ""
    throw new GraphError(
      "ambiguous",
      `${quoted} names ${symbols.length} symbols. Give one of these ids:${listed(symbols)}${more}`,
      symbols
    )
  }
  const namedFile = toPath(path ?? (file || text))
  const [[note] = []] = sql.rows<[string]>(
    "SELECT note FROM files WHERE path = ? AND unit = '' AND note <> ''",
    namedFile
  )
  if (note !== undefined) throw new GraphError("unknown", `${namedFile} is not indexed: ${note}.`)
  const unread = line === undefined ? formatGaps(unindexed.declaring(wholeWord(dotted.slice(-200))), "symbols") : []
  const similar = line === undefined
    ? search(sql, dotted.slice(dotted.lastIndexOf(".") + 1, 200), undefined, 5).items
    : []
  let hint = " Search for a part of the name."
  if (line !== undefined) hint = " Check the path and the line."
  else if (similar.length > 0) hint = ` Similar names:${listed(similar)}`
  throw new GraphError("unknown", [`There is no symbol ${quoted}.${hint}`, ...unread].join("\n"), similar)
}

/** What a qualified name may start with: the module's or the package's own name. */
const moduleName = ({ symbol, unit }: Found) =>
  unit === symbol.file
    ? unit.replace(/(\/(index|__init__))?\.\w+$/, "").replaceAll("/", ".")
    : unit.slice(unit.lastIndexOf(":") + 1)

/** The symbol that is named on a line, or else the innermost one around it. */
const atLine = (symbols: ReadonlyArray<Found>, line: number): Array<Found> => {
  const around = symbols.filter(({ symbol }) => symbol.startLine <= line && line <= symbol.endLine)
  const here = around.find(({ symbol }) => symbol.line === line && symbol.kind !== "module")
  return here ? [here] : around.slice(-1)
}

/** Each word must be in the symbol's qualified name, and the last in its own. Exact names come first, and test code last. */
const search = (sql: Sql, query: string, kind: SymbolKind | undefined, limit: number): Page<GraphSymbol> => {
  const words = query.trim().split(/[\s.#]+|::/).filter((word) => word !== "").slice(-8)
  const last = words.at(-1)?.replace(/(?<=.)(\(\)|~\d+)$/, "")
  if (last === undefined) return { items: [], total: 0 }
  const cells = [kind ?? ""]
  const matches = (text: string, ...how: Parameters<typeof caseless>) => {
    const { pattern, test } = caseless(...how)
    return test(text, `?${cells.push(pattern)}`)
  }
  // The index on names is small enough to scan, and the table is not.
  const where = [
    `WHERE s.id IN (SELECT id FROM symbols INDEXED BY symbols_by_name WHERE ${matches("name", last, "anywhere")})`,
    "(?1 = '' OR s.kind = ?1)",
    ...words.slice(0, -1).map((word) => matches("(s.label || ' ' || f.path)", word, "anywhere"))
  ].join(" AND ")
  const ofWhere = [...cells]
  const isSame = `${matches("s.name", last, "whole")} OR ${
    matches("replace(s.name, '_', '')", words.join(""), "whole")
  }`
  const startsSo = matches("s.name", last, "start")
  const items = selectSymbols(
    sql,
    `${where} ORDER BY s.name <> ?${
      cells.length + 1
    }, NOT (${isSame}), f.test, s.kind IN ('field', 'variable', 'module'),
       NOT (${startsSo}), length(s.name), s.label <> s.name, f.path, s.line LIMIT ?${cells.length + 2}`,
    ...cells,
    last,
    limit
  ).map(({ symbol }) => symbol)
  const total = items.length < limit
    ? items.length
    : sql.rows<[number]>(`SELECT count(*) FROM ${FROM_SYMBOLS} ${where}`, ...ofWhere)[0]?.[0] ?? 0
  return { items, total }
}

/** The files that have this path, or else end in it, or else have it in theirs. Only a path with a slash may be a part. */
const filesLike = (sql: Sql, path: string): Array<string> => {
  const { pattern, test } = caseless(path, "anywhere")
  const all = sql.rows<[string]>(
    `SELECT path FROM files WHERE unit <> '' AND path NOT LIKE '/%' AND ${test("path", "?")} ORDER BY test, path`,
    pattern
  ).flat()
  const ending = all.filter((each) => `/${each}`.toLowerCase().endsWith(`/${path.toLowerCase()}`))
  if (ending.includes(path) && path.includes("/")) return [path]
  if (ending.length > 0) return [...ending.filter((each) => each === path), ...ending.filter((each) => each !== path)]
  return path.includes("/") ? all : []
}

/** The symbols that an id, `path:line` or a path leads to. The path and the name may each be a part. */
const placed = (sql: Sql, query: string, toPath: (written: string) => string): Array<Found> => {
  const [, written = "", line, label] = /^([^#]+?)(?::(\d+)(?::\d+)?:?|#(.*))?$/.exec(query.trim()) ?? []
  const path = /[./\\]/.test(written) ? toPath(written) : ""
  const files = path === "" ? [] : filesLike(sql, /[/\\]$/.test(written) ? `${path}/` : path)
  if (line === undefined && !label) {
    const modules = byKeys(sql, files.map(hash53))
    return files.flatMap((file) => modules.get(hash53(file)) ?? [])
  }
  return files.slice(0, MAX_PLACED_FILES).flatMap((file) => {
    const symbols = inFile(sql, file)
    if (!label) return atLine(symbols, Number(line))
    const fitting = symbols.filter((each) => each.label.toLowerCase().includes(label.toLowerCase()))
    return [...fitting.filter((each) => each.label === label), ...fitting.filter((each) => each.label !== label)]
  })
}

/** By place if the query names any files of the project, and otherwise by name. */
export const searchSymbols = (
  sql: Sql,
  query: string,
  { kind, limit, toPath }: { kind: SymbolKind | undefined; limit: number; toPath: (written: string) => string }
): Page<GraphSymbol> => {
  const found = placed(sql, query, toPath).map(({ symbol }) => symbol).filter((each) => !kind || each.kind === kind)
  if (found.length > 0) return { items: found.slice(0, limit), total: found.length }
  // The symbol of an id may have moved to another file.
  return search(sql, query.replace(/^.*\/[^#]*#|^[^#]*\.[a-z]+#/, ""), kind, limit)
}
