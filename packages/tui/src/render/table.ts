/** Markdown tables, fitted to a width. Cells wrap and are never cut. */
import { renderInline } from "./inline.ts"
import { width, wrap } from "./text.ts"
import type { Canvas } from "./theme.ts"

export type Row = ReadonlyArray<string>

export interface Table {
  readonly head: Row
  /** The cells of the line under the head, whose colons give the alignment. */
  readonly dashes: Row
  /** Those not yet drawn. */
  readonly rows: ReadonlyArray<Row>
  /** The cells that each column wants. It is settled when the head is drawn. */
  readonly wanted?: ReadonlyArray<Want>
}

interface Want {
  readonly line: number
  readonly word: number
}

/** A bar inside inline code is taken as text, escaped or not, since that is what its writer means. */
export const splitRow = (line: string): Row => {
  const cells = [""]
  for (const [piece] of line.trim().replace(/^\|/, "").matchAll(/\\.|`[^`]*`|[^]/g)) {
    if (piece === "|") cells.push("")
    else cells[cells.length - 1] += piece.replaceAll("\\|", "|")
  }
  return (cells.length > 1 && cells.at(-1) === "" ? cells.slice(0, -1) : cells).map((cell) => cell.trim())
}

export const startTable = (headLine: string, line: string): Table | undefined => {
  if (!line.includes("|") || !/^[-:| ]+$/.test(line)) return undefined
  const [head, dashes] = [splitRow(headLine), splitRow(line)]
  const isTable = head.length === dashes.length && dashes.every((cell) => /^:?-+:?$/.test(cell))
  return isTable ? { head, dashes, rows: [] } : undefined
}

const GAP_CELLS = 3
/** Words up to this long are kept whole. If they do not fit, each row becomes a list. */
const WHOLE_WORD_CELLS = 12

/** Draws the rows that wait, under the head if that is still to be drawn. */
export const drawTable = (table: Table, { columns, theme }: Canvas): { lines: Array<string>; rest: Table } => {
  const last = table.head.length - 1
  const head = table.head.map((cell) => renderInline(cell, theme, theme.bold))
  const rows = table.rows.map((row) =>
    head.map((_, column) => renderInline(column < last ? row[column] ?? "" : row.slice(last).join(" | "), theme))
  )
  const wanted = table.wanted ?? head.map((_, column) => {
    const lines = [head, ...rows].flatMap((row) => row[column] ?? [])
    const widest = (texts: Array<string>) => Math.max(1, ...texts.map(width))
    return { line: widest(lines), word: widest(lines.flatMap((line) => line.split(" "))) }
  })
  const rest = { ...table, rows: [], wanted }
  const sizes = fit(wanted, columns - GAP_CELLS * last)
  if (sizes === undefined) {
    const list = (row: Array<Array<string>>) =>
      row.flatMap((cell, column) => wrap(`${head[column]?.join(" ") ?? ""}: ${cell.join(" ")}`, columns))
    const lines = rows.flatMap((row) => [theme.dim("─".repeat(Math.min(columns, 20))), ...list(row)])
    return { lines: table.wanted || rows.length > 0 ? lines : head.flat().flatMap((cell) => wrap(cell, columns)), rest }
  }
  const draw = (row: Array<Array<string>>) => {
    const cells = row.map((cell, column) => cell.flatMap((line) => wrap(line, sizes[column] ?? 1)))
    return Array.from(
      { length: Math.max(...cells.map((cell) => cell.length)) },
      (_, index) =>
        cells.map((cell, column) => align(cell[index] ?? "", sizes[column] ?? 1, table.dashes[column] ?? ""))
          .join(` ${theme.dim("│")} `).trimEnd()
    )
  }
  const rule = (line: string) => theme.dim(sizes.map((size) => line.repeat(size)).join(`${line}┼${line}`))
  const isWrapped = wanted.some(({ line }, column) => line !== sizes[column])
  const body = rows.flatMap((
    row,
    index
  ) => (isWrapped && (index > 0 || table.wanted) ? [rule("┄"), ...draw(row)] : draw(row)))
  return { lines: table.wanted ? body : [...draw(head), rule("─"), ...body], rest }
}

/** Gives room first for whole words and then for whole lines, each time to the narrowest column that wants it. */
const fit = (wanted: ReadonlyArray<Want>, room: number) => {
  const sizes = wanted.map(({ word }) => Math.min(word, WHOLE_WORD_CELLS))
  let spare = room - sizes.reduce((sum, size) => sum + size, 0)
  if (spare < 0) return undefined
  for (const goal of ["word", "line"] as const) {
    for (; spare > 0; spare--) {
      const short = sizes.map((size, column) => (size < (wanted[column]?.[goal] ?? 0) ? size : Infinity))
      const narrowest = Math.min(...short)
      if (narrowest === Infinity) break
      sizes[short.indexOf(narrowest)] = narrowest + 1
    }
  }
  return sizes
}

const align = (text: string, size: number, dashes: string) => {
  const spare = Math.max(0, size - width(text))
  const left = !dashes.endsWith(":") ? 0 : dashes.startsWith(":") ? spare >> 1 : spare
  return " ".repeat(left) + text + " ".repeat(spare - left)
}
