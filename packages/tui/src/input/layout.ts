/** Where a draft's atoms fall on the screen. A line's end takes a cell, so the cursor always has one to stand in. */
import { truncate } from "../render/text.ts"
import type { Theme } from "../render/theme.ts"
import { type Atom, isNewline, isSpace } from "./draft.ts"

export interface Position {
  readonly row: number
  readonly column: number
}

export interface Layout {
  readonly rows: number
  positionOf(cursor: number): Position
  /** The last place in the row that is not past the column. */
  cursorAt(position: Position): number
  draw(row: number, theme: Theme): string
}

export const layOut = (atoms: ReadonlyArray<Atom>, columns: number): Layout => {
  const cellsAt = (index: number) => Math.min(atoms[index]?.cells ?? 1, columns)
  const starts = [0]
  let [used, wordStart, wordCells] = [0, 0, 0]
  for (let index = 0; index <= atoms.length; index++) {
    const [atom, cells] = [atoms[index], cellsAt(index)]
    // Wide scripts have no spaces, and may break anywhere.
    if (cells > 1) [wordStart, wordCells] = [index, 0]
    if (used + cells > columns) {
      if (wordCells + cells > columns) [wordStart, wordCells] = [index, 0]
      starts.push(wordStart)
      used = wordCells
    }
    used += cells
    wordCells += cells
    if (atom && (cells > 1 || isSpace(atom))) [wordStart, wordCells] = [index + 1, 0]
    if (atom && isNewline(atom)) {
      starts.push(index + 1)
      used = 0
    }
  }

  const startOf = (row: number) => starts[row] ?? atoms.length + 1
  return {
    rows: starts.length,
    positionOf(cursor) {
      const row = starts.findLastIndex((start) => start <= cursor)
      let column = 0
      for (let index = startOf(row); index < cursor; index++) column += cellsAt(index)
      return { row, column }
    },
    cursorAt({ column, row }) {
      let [index, room] = [startOf(row), column]
      while (index < startOf(row + 1) - 1 && (room -= cellsAt(index)) >= 0) index++
      return index
    },
    draw: (row, theme) =>
      atoms.slice(startOf(row), startOf(row + 1)).map((atom) => {
        const shown = isNewline(atom) ? "" : atom.cells > columns ? truncate(atom.shown, columns) : atom.shown
        return atom.isChip ? theme.accent(shown) : shown
      }).join("")
  }
}
