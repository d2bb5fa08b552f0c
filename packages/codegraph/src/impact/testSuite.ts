/** The files that hold tests, as opposed to what tests use. */
import type { Sql } from "../index/store/database.ts"
import type { GraphSymbol } from "../model/answers.ts"
import { named } from "../query/symbols.ts"
import { unitKey } from "../resolve/uses.ts"

/** Files in test folders that are not tests themselves. */
const SUPPORT = /(^|\/)(testdata|__mocks__|(__)?fixtures(__)?)\/|\.d\.ts$|(^|\/)(?!test)[^/]*(?<!_test)\.py[iw]?$/

/** A script that only its folder marks as a test. If anything imports it, it is a helper. */
const UNMARKED = /(?<![._-](test|spec))\.[cm]?[jt]sx?$/

export const suiteOf = (sql: Sql): Set<string> => {
  const isImported = (path: string) => sql.rows("SELECT 1 FROM uses WHERE target = ? LIMIT 1", unitKey(path)).length > 0
  const files = sql.rows<[string]>("SELECT path FROM files WHERE test AND unit <> ''").flat()
  const inline = ["test", "tests"].flatMap((name) => named(sql, name)).map(({ symbol }) => symbol)
  return new Set([
    ...files.filter((path) => !SUPPORT.test(path) && !(UNMARKED.test(path) && isImported(path))),
    ...inline.filter((symbol) => symbol.kind === "namespace" && isInTestModule(symbol)).map(({ file }) => file)
  ])
}

/** Rust keeps unit tests in a module of the file that they test. */
const isInTestModule = ({ id }: GraphSymbol) => /\.rs#(.*\.)?tests?(\.|$)/.test(id)

export const isInTest = (symbol: GraphSymbol): boolean => symbol.test || isInTestModule(symbol)
