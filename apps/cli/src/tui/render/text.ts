/** Text in terminal cells. A line here may hold colour codes of our own, and no other control characters. */
import stringWidth from "string-width"
import { harmless } from "../../output/terminal.ts"

// oxlint-disable-next-line no-control-regex
const STYLE = /(\x1b\[[\d;]*m)/g
/** Characters that take one cell and join no neighbour: Latin, punctuation, arrows and borders. */
const NARROW = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2190-\u21ff\u2500-\u259f]*$/

/** Text from outside, made fit to show. Line ends stay. */
export const clean = (text: string): string => harmless(text).replaceAll("\t", "    ")

export const oneLine = (text: string): string =>
  clean(text).split("\n").map((line) => line.trim()).filter((line) => line !== "").join(" ⏎ ")

export const width = (line: string): number => {
  if (NARROW.test(line)) return line.length
  const bare = line.replace(STYLE, "")
  if (NARROW.test(bare)) return bare.length
  let cells = widths.get(bare)
  if (cells !== undefined) return cells
  cells = 0
  for (const grapheme of eachGrapheme(bare)) cells += graphemeWidth(grapheme)
  return cells
}

/** Measuring one grapheme takes microseconds, and a text uses few different ones. */
const widths = new Map<string, number>()

const graphemeWidth = (grapheme: string) => {
  if (widths.size > 20_000) widths.clear()
  if (!widths.has(grapheme)) widths.set(grapheme, NARROW.test(grapheme) ? 1 : stringWidth(grapheme))
  return widths.get(grapheme)!
}

let segmenter: Intl.Segmenter | undefined
/** The segmenter takes quadratic time, so it is given a piece at a time. */
const PIECE_CHARS = 256

export function* eachGrapheme(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const end = start + PIECE_CHARS + +(text.codePointAt(start + PIECE_CHARS - 1)! > 0xffff)
    const piece = text.slice(start, end)
    const found = NARROW.test(piece)
      ? piece.split("")
      : Array.from((segmenter ??= new Intl.Segmenter()).segment(piece), ({ segment }) => segment)
    // The last one may go on in the next piece.
    start = end < text.length && found.length > 1 ? end - found.pop()!.length : end
    yield* found
  }
}

export const graphemes = (text: string): Array<string> => [...eachGrapheme(text)]

/** Cuts a line to `columns` cells, ending with an ellipsis if anything was lost. */
export const truncate = (line: string, columns: number): string => {
  let [kept, used] = ["", 0]
  for (const [index, piece] of line.split(STYLE).entries()) {
    if (index % 2 === 1) kept += piece
    else if (used <= columns) {
      for (const grapheme of eachGrapheme(piece)) {
        if ((used += width(grapheme)) < columns) kept += grapheme
        else if (used > columns) break
      }
    }
  }
  return used <= columns ? line : columns < 1 ? "" : `${kept}…`
}

/** The codes that switch a style off, each with those that switch it on. */
const CLOSES: Readonly<Record<string, RegExp>> = {
  "": /^/,
  0: /^/,
  22: /^[12]$/,
  23: /^3$/,
  24: /^4$/,
  27: /^7$/,
  29: /^9$/,
  39: /^[39]\d(;|$)/,
  49: /^(4|10)\d(;|$)/
}

const applyStyle = (open: ReadonlyArray<string>, code: string) =>
  CLOSES[code] ? open.filter((on) => !CLOSES[code]!.test(on)) : [...open.filter((on) => on !== code), code]

/** Breaks a line at spaces, or anywhere in a word that is too long. Each row closes its styles, and the next reopens them. */
export const wrap = (line: string, columns: number): Array<string> => {
  if (width(line) <= columns) return [line]
  const rows: Array<string> = []
  let open: ReadonlyArray<string> = []
  // Spaces wait, with the styles among them, until it is known that the next word is on the same row.
  let [row, used, waiting, spaces, openInRow] = ["", 0, "", 0, open]
  const breakRow = () => {
    if (used > 0) rows.push(openInRow.length === 0 ? row : `${row}\x1b[0m`)
    ;[row, used, waiting, spaces] = ["", 0, open.map((code) => `\x1b[${code}m`).join(""), 0]
  }
  for (const word of line.split(/(?<= )/)) {
    const size = width(word.endsWith(" ") ? word.slice(0, -1) : word)
    if (size > 0 && used + spaces + size > columns && size <= columns) breakRow()
    for (const [index, piece] of word.split(STYLE).entries()) {
      if (index % 2 === 1) [waiting, open] = [waiting + piece, applyStyle(open, piece.slice(2, -1))]
      else {
        for (const grapheme of eachGrapheme(piece)) {
          if (grapheme === " ") [waiting, spaces] = [`${waiting} `, spaces + 1]
          else {
            const cells = width(grapheme)
            if (used + spaces + cells > columns) breakRow()
            ;[row, used, waiting, spaces, openInRow] = [row + waiting + grapheme, used + spaces + cells, "", 0, open]
          }
        }
      }
    }
  }
  return [...rows, row + waiting.replaceAll(" ", "")]
}
