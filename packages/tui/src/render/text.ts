/** Text in terminal cells. A line here may hold colour codes of our own, and no other control characters. */
import { harmless } from "@mortise/frontend"
import { eastAsianWidth } from "get-east-asian-width"

// oxlint-disable-next-line no-control-regex
const STYLE = /(\x1b\[[\d;]*m)/g
/** Characters that take one cell and join no neighbour: Latin, punctuation, arrows, borders and plain symbols. */
const NARROW = /^[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2030-\u205e\u2190-\u22ff\u2400-\u25fc\u2800-\u28ff⏎☐☑✓✗❯]*$/
/** Of the common scripts, what also joins no neighbour. The segmenter takes 20 ms to start, and is slow after that. */
const SEPARATE =
  /^[ -~\xa0-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2190-\u2bff\u3000-\u3029\u3041-\u3096\u30a0-\u9fff\uac00-\ud7a3\uff01-\uff60]*$/

/** Text from outside, made fit to show. Line ends stay. */
export const clean = (text: string): string => harmless(text).replaceAll("\t", "    ")

export const oneLine = (text: string): string =>
  clean(text).split("\n").map((line) => line.trim()).filter((line) => line !== "").join(" ⏎ ")

export const width = (line: string): number => {
  if (line.length === 1) return NARROW.test(line) ? 1 : graphemeWidth(line)
  const bare = line.replace(STYLE, "")
  if (NARROW.test(bare)) return bare.length
  let cells = 0
  for (const grapheme of eachGrapheme(bare)) cells += graphemeWidth(grapheme)
  return cells
}

const EMOJI = /^(?:\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3\p{Emoji_Modifier}])|\u200d\p{Extended_Pictographic}/u
/** Marks that sit on their base, invisible characters, and the vowels and finals of a Hangul syllable. */
const NO_WIDTH = /[\p{Mn}\p{Me}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u1160-\u11ff]/u

/** The string-width package gives the same answers, but takes 80 ms to load. */
const graphemeWidth = (grapheme: string) => {
  if (EMOJI.test(grapheme)) return 2
  let cells = 0
  for (const char of grapheme) cells += NO_WIDTH.test(char) ? 0 : eastAsianWidth(char.codePointAt(0) ?? 0)
  return cells
}

let segmenter: Intl.Segmenter | undefined
/** The segmenter takes quadratic time, so it is given a piece at a time. */
const PIECE_CHARS = 256

export function* eachGrapheme(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const end = start + PIECE_CHARS + +((text.codePointAt(start + PIECE_CHARS - 1) ?? 0) > 0xffff)
    const piece = text.slice(start, end)
    const found = SEPARATE.test(piece)
      ? piece.split("")
      : Array.from((segmenter ??= new Intl.Segmenter()).segment(piece), ({ segment }) => segment)
    // The last one may go on in the next piece.
    start = end < text.length && found.length > 1 ? end - (found.pop() ?? "").length : end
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
  CLOSES[code] ? open.filter((on) => !CLOSES[code]?.test(on)) : [...open.filter((on) => on !== code), code]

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
        const parts = used + spaces + size <= columns ? piece.match(/[^ ]+| /g) ?? [] : eachGrapheme(piece)
        for (const part of parts) {
          if (part === " ") [waiting, spaces] = [`${waiting} `, spaces + 1]
          else {
            const cells = width(part)
            if (used + spaces + cells > columns) breakRow()
            ;[row, used, waiting, spaces, openInRow] = [row + waiting + part, used + spaces + cells, "", 0, open]
          }
        }
      }
    }
  }
  return [...rows, row + waiting.replaceAll(" ", "")]
}
