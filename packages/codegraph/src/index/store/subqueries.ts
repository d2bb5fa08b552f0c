/**
 * Subqueries that use an index, also under an overlay. There a table is a view, and SQLite would read the whole of it for
 * the same condition in a query that counts, sorts or groups. The OFFSET keeps it from merging the two queries.
 */

const rowsWhere = (table: string, condition: string) => `(SELECT * FROM ${table} WHERE ${condition} LIMIT -1 OFFSET 0)`

/** The rows whose column has one of the values in a parameter, which is a JSON array. */
export const rowsWith = (table: "symbols" | "calls" | "uses", column: string, parameter = "?"): string =>
  rowsWhere(table, `${column} IN (SELECT value FROM json_each(${parameter}))`)

/** The symbols whose name is the first parameter. The index on names ignores letter case, so both tests are needed. */
export const SYMBOLS_NAMED: string = rowsWhere("symbols", "name = ?1 COLLATE NOCASE AND name = ?1")
