/** SQLite, as little of it as the index needs. */
import type Database from "libsql"
import { createRequire } from "node:module"
import { notInstalled } from "../../model/GraphError.ts"

export type Cell = string | number
export type Sql = ReturnType<typeof openDatabase>

/** The native module loads only when an index is opened. */
const loadLibrary = () => {
  try {
    return createRequire(import.meta.url)("libsql") as typeof Database
  } catch (error) {
    throw notInstalled("its database, libsql", error)
  }
}

export const openDatabase = (path: string) => {
  const database = new (loadLibrary())(path)
  const statements = new Map<string, Database.Statement>()
  const prepared = (sql: string, returnsRows: boolean) => {
    let statement = statements.get(sql)
    if (!statement) {
      statement = returnsRows ? database.prepare(sql).raw(true) : database.prepare(sql)
      statements.set(sql, statement)
    }
    return statement
  }

  return {
    exec: (sql: string): void => void database.exec(sql),
    run: (sql: string, ...cells: Array<Cell>): void => void prepared(sql, false).run(cells),
    /** Each row is an array, whose type the caller vouches for. */
    rows: <Row extends ReadonlyArray<Cell>>(sql: string, ...cells: Array<Cell>) =>
      prepared(sql, true).all(cells) as Array<Row>,
    /** For a query that gives one JSON array, which crosses from SQLite many times faster than its items would as rows. */
    list: <Item>(sql: string, ...cells: Array<Cell>) =>
      JSON.parse((prepared(sql, true).get(cells) as [string])[0]) as Array<Item>,
    inTransaction: (): boolean => database.inTransaction,
    close: (): void => void database.close()
  }
}

const codeOf = (
  error: unknown
) => (error instanceof Error ? `${"code" in error ? String(error.code) : ""} ${error.message}` : "")

export const isBusy = (error: unknown): boolean =>
  /SQLITE_(BUSY|LOCKED|PROTOCOL)|database is locked/.test(codeOf(error))

export const isDamaged = (error: unknown): boolean =>
  /SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)|malformed|not a database|no such (table|column)|unsupported file format/
    .test(codeOf(error))

export const isStorageError = (error: unknown): boolean => /SQLITE_|Unable to open|ConnectionFailed/.test(codeOf(error))
