/** One line of a diff as rows of cells. Every character is kept, and one that cannot be seen is spelled out. */
import type { MarkedLine } from "@mortise/core/display"
import { harmless } from "@mortise/frontend"
import type { Span } from "./highlight.ts"
import { background, foreground, hasBackgrounds, styled, type Syntax } from "./palette.ts"
import { eachGrapheme, width } from "./text.ts"
import type { Theme } from "./theme.ts"

export const LINE_END = "↵"

const TAB_CELLS = 4
const UNSEEN = /(?![ \u3000])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\p{EMod}]/gu
const EMOJI = /^(?:\p{ExtPict}\p{EMod}?\ufe0f?(?:\u200d(?=.)|$))+$|^[\d#*]\ufe0f\u20e3$/u

const spell = (char: string) =>
  char < " " && char !== "\n" && char !== "\t"
    ? harmless(char)
    : `<U+${(char.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}>`

/** Spells out control, zero-width and direction characters and unusual spaces, apart from those that make up an emoji. */
export const visible = (text: string): string =>
  text.search(UNSEEN) < 0
    ? text
    : Array.from(eachGrapheme(text), (cluster) => (EMOJI.test(cluster) ? cluster : cluster.replace(UNSEEN, spell)))
      .join("")

export const lineStyle = (theme: Theme, type: MarkedLine["type"], syntax?: Syntax, isMarked = false): string => {
  const parts = type === "context"
    ? ["2", hasBackgrounds(theme) && syntax !== "comment" ? foreground(theme, syntax) : ""]
    : hasBackgrounds(theme)
    // No colour of the 256 is a quiet enough green to carry coloured text.
    ? [
      background(theme, type, isMarked ? "word" : "line"),
      foreground(theme, isMarked && theme.colors === 256 ? "plain" : syntax ?? "plain")
    ]
    : [theme.colors === 0 ? "" : type === "added" ? "32" : "31", isMarked ? "7" : ""]
  return parts.filter((part) => part !== "").join(";")
}

interface Cell {
  readonly text: string
  readonly size: number
  readonly style: string
}

/** Each row is exactly `columns` cells. Rows are made on demand, since a minified file is one huge line. */
export function* codeRows(
  line: MarkedLine,
  spans: ReadonlyArray<Span>,
  theme: Theme,
  columns: number
): Generator<string> {
  const blank = lineStyle(theme, line.type)
  let row: Array<Cell> = []
  let used = 0
  for (const cell of cellsOf(line, spans, theme)) {
    while (used + cell.size > columns && row.length > 0) {
      const space = row.findLastIndex(({ text }) => text === " ") + 1
      const rest = row.splice(space > row.length * 0.7 ? space : row.length)
      yield paint(row, blank, columns)
      ;[row, used] = [rest, rest.reduce((sum, { size }) => sum + size, 0)]
    }
    row.push(cell)
    used += cell.size
  }
  yield paint(row, blank, columns)
}

const paint = (row: ReadonlyArray<Cell>, blank: string, columns: number) => {
  let [done, run, style, room] = ["", "", blank, columns]
  for (const cell of row) {
    if (cell.style !== style) [done, run, style] = [done + styled(style, run), "", cell.style]
    run += cell.text
    room -= cell.size
  }
  return done + styled(style, run) + styled(blank, " ".repeat(Math.max(0, room)))
}

function* cellsOf(line: MarkedLine, spans: ReadonlyArray<Span>, theme: Theme): Generator<Cell> {
  const { marks, text, type } = line
  const trailing = type === "context" ? Infinity : text.trimEnd().length
  let [offset, column, mark, span, spanEnd] = [0, 0, 0, -1, 0]
  let [style, wasMarked] = ["", false]
  for (const cluster of eachGrapheme(text)) {
    const isNewSpan = offset >= spanEnd
    while (offset >= spanEnd) spanEnd += spans[++span]?.text.length ?? Infinity
    while (offset >= (marks[mark]?.[1] ?? Infinity)) mark++
    const isChanged = offset + cluster.length > (marks[mark]?.[0] ?? Infinity)
    const shown = cluster === "\t"
      ? (isChanged || offset >= trailing ? "→" : "").padEnd(TAB_CELLS - column % TAB_CELLS)
      : cluster === " " || cluster === "\u3000"
      ? (offset >= trailing ? "·".repeat(width(cluster)) : cluster)
      : cluster.length === 1 && cluster > " " && cluster <= "~"
      ? cluster
      // A mark with no base of its own would settle on the border or the sign.
      : visible(cluster).replace(/^\p{M}/u, "◌$&")
    // Spelled-out characters stand out, so that they are not taken for the same letters typed in the file.
    const isMarked = isChanged || (shown !== cluster && cluster !== "\t" && offset < trailing)
    if (isNewSpan || isMarked !== wasMarked) style = lineStyle(theme, type, spans[span]?.syntax, isMarked)
    wasMarked = isMarked
    for (const part of shown === cluster ? [shown] : eachGrapheme(shown)) {
      const size = width(part)
      column += size
      yield { text: part, size, style }
    }
    offset += cluster.length
  }
  if (line.isSameText) yield { text: LINE_END, size: 1, style: lineStyle(theme, type, undefined, true) }
}
