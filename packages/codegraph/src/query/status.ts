import type { Listing } from "../index/sources/Source.ts"
import type { Sql } from "../index/store/database.ts"
import type { Status } from "../model/answers.ts"
import { compare } from "../model/paths.ts"

const REAL = "path NOT LIKE '/%'"

export const statusOf = (sql: Sql, { skipped = [] }: Listing): Omit<Status, "index"> => {
  const calls = new Map(sql.rows<[number, number]>("SELECT confidence, count(*) FROM calls GROUP BY confidence"))
  const noted = sql.rows<[string, string, string]>(`SELECT path, unit, note FROM files WHERE note <> '' AND ${REAL}`)
  return {
    languages: sql.rows<[string, number, number]>(
      `SELECT language, count(*), sum(lines) FROM files WHERE unit <> '' AND ${REAL} GROUP BY language ORDER BY 3 DESC, 1`
    )
      .map(([name, files, lines]) => ({ name, files, lines })),
    symbols: sql.rows<[number]>("SELECT count(*) FROM symbols WHERE kind <> 'module'")[0]?.[0] ?? 0,
    calls: { exact: calls.get(0) ?? 0, likely: calls.get(1) ?? 0, guess: calls.get(2) ?? 0 },
    notes: [
      ...skipped.map(({ path, reason }) => ({ file: path, state: "skipped" as const, reason })),
      ...noted.map(([file, unit, reason]) => ({
        file,
        state: unit === "" ? "skipped" as const : "partial" as const,
        reason
      }))
    ].sort((a, b) => compare(b.state, a.state) || compare(a.file, b.file))
  }
}
