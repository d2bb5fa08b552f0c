/** What the index already knows of a project's architecture. */
import type { Sql } from "../../index/store/database.ts"
import { ROWS_PER_FILE } from "../../index/store/schema.ts"
import { VENDORED } from "../../model/asides.ts"
import type { SymbolKind } from "../../model/SymbolKind.ts"
import { unitKey } from "../../resolve/uses.ts"
import { byKeys, FROM_SYMBOLS } from "../symbols.ts"
import type { Architecture, Finding } from "./model.ts"

export interface StoredFile {
  readonly path: string
  readonly language: string
  readonly unit: string
  /** Test code, build output, or a copy of someone else's. */
  readonly aside: boolean
  readonly lines: number
  /** One file of each unit that it imports or, where names are found by namespace, each file whose names it uses. */
  readonly imports: Set<StoredFile>
  /** In those languages, one such name for each file. */
  readonly names: Map<StoredFile, string>
}

/** As SQL, for a row of `files`. Where there is a `src` folder, a `dist` folder is taken for its build. */
const isOwn = (file: string) =>
  `(NOT ${file}.test${
    VENDORED.map((name) => ` AND NOT instr('/' || ${file}.path, '/${name}/')`).join("")
  } AND NOT (instr('/' || ${file}.path, '/dist/') AND EXISTS (SELECT 1 FROM files WHERE instr('/' || path, '/src/') AND NOT instr('/' || path, '/dist/'))))`

export const storedFiles = (sql: Sql): Array<StoredFile> => {
  const files = new Map(
    sql.rows<[number, string, string, string, number, number]>(
      `SELECT id, path, language, unit, ${
        isOwn("f")
      }, lines FROM files f WHERE unit <> '' AND path NOT LIKE '/%' ORDER BY 5, path`
    ).map((
      [id, path, language, unit, own, lines]
    ) => [id, {
      path,
      language,
      unit,
      aside: own === 0,
      lines,
      imports: new Set<StoredFile>(),
      names: new Map<StoredFile, string>()
    }])
  )
  const units = new Map(Array.from(files.values(), (file) => [unitKey(file.unit), file]))
  const imports = sql.rows<[number, number]>(
    `SELECT DISTINCT id / ${ROWS_PER_FILE}, target FROM uses WHERE target IN (SELECT value FROM json_each(?))`,
    JSON.stringify([...units.keys()])
  )
  for (const [id, key] of imports) {
    const target = units.get(key)
    if (target) files.get(id)?.imports.add(target)
  }
  const used = sql.rows<[number, number, string]>(
    `SELECT e.file, f.id, min(s.name) FROM (SELECT id / ${ROWS_PER_FILE} AS file, target FROM uses
       UNION SELECT id / ${ROWS_PER_FILE}, target FROM calls WHERE confidence = 0) e CROSS JOIN ${FROM_SYMBOLS}
     WHERE s.key = e.target AND f.id <> e.file AND f.unit LIKE '%:' AND s.kind IN ('class', 'interface', 'enum', 'type', 'function')
     GROUP BY 1, 2 ORDER BY f.path`
  )
  for (const [id, other, name] of used) {
    const [file, target] = [files.get(id), files.get(other)]
    if (!file || !target) continue
    file.imports.add(target)
    file.names.set(target, name)
  }
  return [...files.values()]
}

export const storedConfigs = (sql: Sql): Map<string, string> =>
  new Map(sql.rows<[string, string]>("SELECT path, content FROM files JOIN contents USING (id) WHERE language = ''"))

/** The main functions of the languages whose files are not traced. */
export const storedMains = (sql: Sql): NonNullable<Architecture["entryPoints"]> =>
  sql.rows<[string, number]>(
    `SELECT f.path, min(s.line) FROM ${FROM_SYMBOLS} WHERE ${isOwn("f")} AND f.path NOT LIKE '/%' AND (
       (s.label = 'main' AND s.kind = 'function' AND f.language IN ('c', 'cpp', 'kotlin', 'rust'))
       OR (s.name = 'Main' AND s.kind = 'method' AND f.language = 'csharp')) GROUP BY 1 ORDER BY 1`
  ).map(([file, line]) => ({ file, line, what: "main function" }))

const MAX_CENTRAL = 25
const MAX_FUNCTIONS = 10

/** By how many other files call or mention them, tests and guesses aside. `condition` is on the symbols `s` and their files `f`. */
const mostUsed = (sql: Sql, limit: number, condition: string, ...cells: Array<string>) => {
  const ranked = sql.rows<[number, number]>(
    `SELECT e.target, count(*) FROM (SELECT id / ${ROWS_PER_FILE} AS file, target FROM calls WHERE confidence < 2
       UNION SELECT id / ${ROWS_PER_FILE}, target FROM uses) e
     CROSS JOIN files u ON u.id = e.file CROSS JOIN ${FROM_SYMBOLS}
     WHERE s.key = e.target AND ${isOwn("u")} AND ${isOwn("f")} AND f.id <> u.id AND ${condition}
     GROUP BY e.target HAVING count(*) > 1 ORDER BY 2 DESC, f.path, s.line LIMIT ${limit}`,
    ...cells
  )
  const symbols = byKeys(sql, ranked.map(([key]) => key))
  return ranked.flatMap(([key, users]) => {
    const found = symbols.get(key)
    return found ? [{ found, users }] : []
  })
}

export const centralSymbols = (sql: Sql): NonNullable<Architecture["central"]> =>
  mostUsed(sql, MAX_CENTRAL, "s.kind NOT IN ('field', 'module')").map(({ found: { label, symbol }, users }) => (
    { name: label.replace(/~\d+/g, ""), kind: symbol.kind, file: symbol.file, line: symbol.line, users }
  ))

export const mostUsedFunctions = (sql: Sql, fileIds: ReadonlyArray<number>) =>
  mostUsed(
    sql,
    MAX_FUNCTIONS,
    "s.kind IN ('function', 'method', 'constructor') AND +f.id IN (SELECT value FROM json_each(?))",
    JSON.stringify(fileIds)
  ).map(({ found, users }) => ({ symbol: found.symbol, users }))

const ROLES: ReadonlyArray<readonly [name: string, RegExp]> = [
  ["Controllers", /.Controller$/],
  ["Views", /.(View|ViewSet)$/],
  ["Services", /.Service(Impl)?$/],
  ["Repositories", /.(Repository|Repo|Dao|DAO)(Impl)?$/],
  ["Stores", /.Store$/],
  ["Factories", /.Factory$/],
  ["Builders", /.Builder$/],
  ["Adapters", /.Adapter$/],
  ["Providers", /.Provider$/],
  ["Strategies", /.Strategy$/],
  ["Observers", /.(Listener|Observer|Subscriber|Emitter)$/],
  ["Commands", /.Command$/],
  ["Handlers", /.Handler$/],
  ["Visitors", /.Visitor$/],
  ["Plugins", /.Plugin$/],
  ["Registries", /.Registry$/],
  ["Transfer objects", /.(Dto|DTO|Serializer)$/]
]

/** Roles that at least two types are named for, and the types with the most subtypes. */
export const patternsOf = (sql: Sql): Array<Finding> => {
  const types = sql.rows<[string, SymbolKind, string, number, number]>(
    `SELECT s.name, s.kind, f.path, s.line, (SELECT count(DISTINCT l.source) FROM links l CROSS JOIN files u ON u.id = l.id / ${ROWS_PER_FILE}
       WHERE l.target = s.key AND ${isOwn("u")})
     FROM ${FROM_SYMBOLS} WHERE s.kind IN ('class', 'interface') AND ${isOwn("f")} ORDER BY 5 DESC, f.path, s.line`
  )
  const roles = ROLES.flatMap(([name, suffix]) => {
    const all = types.filter(([each]) => suffix.test(each))
    const [first, second] = all
    return first && second ? [{ name, count: all.length, example: first[0], file: first[2], line: first[3] }] : []
  })
  const families = types.filter((type) => type[4] >= 3).slice(0, 8).map(([name, kind, file, line, count]) => ({
    name: `Subtypes of ${kind} ${name}`,
    count,
    example: "",
    file,
    line
  }))
  return [...roles, ...families].sort((a, b) => b.count - a.count)
}
