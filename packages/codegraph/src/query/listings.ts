/** Listing symbols, and finding where one is named without being called. */
import type { Cell, Sql } from "../index/store/database.ts"
import type { Languages } from "../languages/Languages.ts"
import type { GraphSymbol, Mention, Page } from "../model/answers.ts"
import { CONFIDENCES } from "../model/confidence.ts"
import { compare } from "../model/paths.ts"
import type { SymbolKind } from "../model/SymbolKind.ts"
import type { Found } from "./Found.ts"
import { byKeys, FROM_SYMBOLS, selectSymbols } from "./symbols.ts"
import { usersOf } from "./users.ts"

/** A file's top level is listed only if `kind` asks for it. */
export const allSymbols = (sql: Sql, kind: SymbolKind | undefined, limit: number): Page<GraphSymbol> =>
  kind === undefined ? pageOf(sql, "s.label <> ?", "", limit) : pageOf(sql, "s.kind = ?", kind, limit)

/** The surest first, and test code after the rest. `weakest` is the position of a confidence. */
export const mentionsOf = (
  sql: Sql,
  languages: Languages,
  found: Found,
  { limit, weakest }: { readonly weakest: number; readonly limit: number }
): Page<Mention> => {
  const levels = new Map(usersOf(sql, languages, found, weakest))
  const users = levels.size === 0 ? [] : [...byKeys(sql, levels.keys()).values()]
  const levelOf = ({ key }: Found) => levels.get(key) ?? 0
  users.sort((a, b) =>
    levelOf(a) - levelOf(b) || Number(a.symbol.test) - Number(b.symbol.test) ||
    compare(a.symbol.file, b.symbol.file) || a.symbol.line - b.symbol.line
  )
  const items = users.slice(0, limit)
    .map((user): Mention => ({ symbol: user.symbol, confidence: CONFIDENCES[levelOf(user)] ?? "guess" }))
  return { items, total: users.length }
}

const pageOf = (sql: Sql, condition: string, cell: Cell, limit: number): Page<GraphSymbol> => ({
  items: selectSymbols(sql, `WHERE ${condition} ORDER BY f.path, s.line, s.id LIMIT ?`, cell, limit)
    .map(({ symbol }) => symbol),
  total: sql.rows<[number]>(`SELECT count(*) FROM ${FROM_SYMBOLS} WHERE ${condition}`, cell)[0]?.[0] ?? 0
})
