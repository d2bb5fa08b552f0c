/** Text in terminal cells. A line here may hold colour codes of our own, and no other control characters. */
import stringWidth from "string-width"
import { harmless } from "../../output/terminal.ts"

// oxlint-disable-next-line no-control-regex
const STYLE = /(\x1b\[[\d;]*m)/g
const PLAIN = /^[ -~]*$/

/** Text from outside, made fit to show. Line ends stay. */
export const clean = (text: string): string => harmless(text).replaceAll("\t", "    ")

export const oneLine = (text: string): string => clean(text).trim().replace(/\s*\n\s*/g, " ⏎ ")

export const width = (line: string): number => {
  const bare = line.replace(STYLE, "")
  return PLAIN.test(bare) ? bare.length : stringWidth(bare)
}

let segmenter: Intl.Segmenter | undefined

export const graphemes = (text: string): Array<string> =>
  PLAIN.test(text)
    ? text.split("")
    : Array.from((segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment)

/** Cuts a line to `columns` cells, ending with an ellipsis if anything was lost. */
export const truncate = (line: string, columns: number): string => {
  if (width(line) <= columns) return line
  let [kept, room] = ["", columns - 1]
  for (const [index, piece] of line.split(STYLE).entries()) {
    if (index % 2 === 1) kept += piece
    else if (room >= 0) {
      for (const grapheme of graphemes(piece.slice(0, 8 * columns))) {
        if ((room -= width(grapheme)) >= 0) kept += grapheme
      }
    }
  }
  return `${kept}…`
}

/** Breaks a line at spaces, or anywhere in a word that is too long. Each row closes its styles, and the next reopens them. */
export const wrap = (line: string, columns: number): Array<string> => {
  if (width(line) <= columns) return [line]
  const rows: Array<string> = []
  let [row, used, styles] = ["", 0, ""]
  const breakRow = () => {
    rows.push(styles === "" ? row.trimEnd() : `${row.trimEnd()}\x1b[0m`)
    ;[row, used] = [styles, 0]
  }
  for (const word of line.split(/(?<= )/)) {
    const size = width(word.trimEnd())
    if (used > 0 && used + size > columns && size <= columns) breakRow()
    for (const [index, piece] of word.split(STYLE).entries()) {
      if (index % 2 === 1) {
        ;[row, styles] = [
          row + piece,
          piece === "\x1b[0m" ? "" : (styles + piece).replace(/^.*?(?=(\x1b\[[\d;]*m){16}$)/s, "")
        ]
      } else {
        for (const grapheme of graphemes(piece)) {
          const cells = width(grapheme)
          if (used + cells > columns && grapheme === " ") continue
          if (used + cells > columns && used > 0) breakRow()
          ;[row, used] = [row + grapheme, used + cells]
        }
      }
    }
  }
  return [...rows, row]
}
