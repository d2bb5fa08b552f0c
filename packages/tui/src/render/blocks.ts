/** Markdown's blocks, read a line at a time. It holds back only what a later line can still change, and never much. */
import { type Container, continued, indentOf, margin, roomInside, RULE, started } from "./containers.ts"
import { type Highlighter, type Lexer, plainLexer } from "./highlight.ts"
import { isUnclosed, renderInline } from "./inline.ts"
import { foreground, styled } from "./palette.ts"
import { drawTable, splitRow, startTable, type Table } from "./table.ts"
import { clean, truncate, width, wrap } from "./text.ts"
import type { Canvas, Paint } from "./theme.ts"

type Block =
  /** `row` is the drawn start of a line so long that it comes in pieces. */
  | { readonly type: "paragraph"; readonly text: string; readonly row: string }
  | { readonly type: "fence"; readonly mark: string; readonly indent: number; readonly lexer: Lexer }
  | { readonly type: "table"; readonly table: Table; readonly chars: number }

/** Its fields are replaced and never changed, so a shallow copy can be run ahead and thrown away. */
export interface Document {
  containers: ReadonlyArray<Container>
  block: Block | undefined
  /** A blank line is drawn only once something follows it. */
  gap: "start" | "none" | "due"
  /** How many of the containers have a row drawn in them. */
  begun: number
}

export const emptyDocument = (): Document => ({ containers: [], block: undefined, gap: "start", begun: 0 })

const MAX_HELD_CHARS = 1000
const MAX_HELD_LINES = 6
/** A table's columns are sized by its start, and later rows are drawn as they come. */
const MAX_TABLE_ROWS = 20
const MAX_TABLE_CHARS = 3000
const FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,}) *([^\s{,:]*)/
const HEADING = /^ {0,3}#{1,6}(?: +|$)/

/** Advances `document`, and gathers in `lines` what became final. */
export const makeWriter = (document: Document, canvas: Canvas, highlighter: Highlighter | undefined) => {
  const { theme } = canvas
  const lines: Array<string> = []
  const room = () => Math.max(2, roomInside(document.containers, canvas.columns))

  const putBare = (line: string) => {
    const { begun, containers, gap } = document
    if (gap === "due") lines.push(margin(containers.slice(0, begun), begun, canvas).trimEnd())
    document.gap = "none"
    document.begun = containers.length
    lines.push(line)
  }
  const put = (rows: ReadonlyArray<string>) => {
    for (const row of rows) putBare((margin(document.containers, document.begun, canvas) + row).trimEnd())
  }
  const putGap = () => {
    if (document.gap === "none") document.gap = "due"
  }
  const prose = (text: string, row = "", paint?: Paint) =>
    renderInline(text, theme, paint).flatMap((line, index) => wrap(index === 0 ? row + line : line, room()))
  const putHeading = (text: string, level: number) => {
    const { accent, bold, underline } = theme
    putGap()
    put(prose(text, "", (part) => bold(level > 2 ? part : accent(level > 1 ? part : underline(part)))))
  }
  /** Code has no margin, so that it can be copied. A rule above and below sets it apart. */
  const putFenceRule = (label: string) => {
    const start = truncate(label === "" ? "" : `── ${clean(label)} `, Math.min(canvas.columns, 40))
    putBare(theme.dim(start + "─".repeat(Math.min(canvas.columns, 40) - width(start))))
  }
  const putTable = (table: Table) => {
    const drawn = drawTable(table, { theme, columns: room() })
    put(drawn.lines)
    return drawn.rest
  }

  const close = () => {
    const { block } = document
    if (block?.type === "paragraph") put(prose(block.text.trimEnd(), block.row))
    else if (block?.type === "table") putTable(block.table)
    else if (block?.type === "fence") putFenceRule("")
    document.block = undefined
  }

  const codeLine = (fence: Extract<Block, { type: "fence" }>, line: string) => {
    const [bare, indent] = [line.trim(), indentOf(line)]
    const isEnd = bare.startsWith(fence.mark) && /^(`+|~+)$/.test(bare) && indent < fence.indent + 4
    if (isEnd) return close()
    const { next, spans } = fence.lexer(clean(line.slice(Math.min(indent, fence.indent))))
    putBare(spans.map(({ syntax, text }) => styled(foreground(theme, syntax), text)).join(""))
    document.block = { ...fence, lexer: next }
  }

  const paragraphLine = ({ row, text }: Extract<Block, { type: "paragraph" }>, line: string) => {
    const isHeld = text.length < MAX_HELD_CHARS && text.split("\n").length < MAX_HELD_LINES && isUnclosed(text)
    if (!isHeld) {
      document.block = { type: "paragraph", text: text.replace(/(?<!\\)\\$/, ""), row }
      close()
    }
    document.block = { type: "paragraph", text: isHeld ? `${text}\n${line}` : line, row: isHeld ? row : "" }
  }

  const tableLine = ({ chars, table }: Extract<Block, { type: "table" }>, line: string) => {
    const grown = { ...table, rows: [...table.rows, splitRow(line)] }
    const isDue = table.wanted || grown.rows.length >= MAX_TABLE_ROWS || chars + line.length > MAX_TABLE_CHARS
    document.block = { type: "table", table: isDue ? putTable(grown) : grown, chars: chars + line.length }
  }

  /** Whether the line turned the paragraph above it into a table's head or a heading. */
  const underlines = ({ row, text }: Extract<Block, { type: "paragraph" }>, line: string) => {
    const start = text.lastIndexOf("\n") + 1
    const table = row === "" ? startTable(text.slice(start), line) : undefined
    if (table) {
      if (start > 0) put(prose(text.slice(0, start - 1)))
      document.block = { type: "table", table, chars: 0 }
    } else if (row === "" && /^ {0,3}={3,} *$/.test(line)) {
      document.block = undefined
      putHeading(text, 1)
    } else return false
    return true
  }

  /** `isCut` says that the line goes on, through `extend`. */
  const line = (source: string, isCut = false): void => {
    const { block, containers } = document
    const { kept, rest: inner } = continued(containers, clean(source), block?.type === "fence")
    const isInside = kept.length === containers.length
    if (isInside && block?.type === "fence") return codeLine(block, inner)
    if (isInside && block?.type === "paragraph" && underlines(block, inner)) return
    const { all, rest } = started(kept, inner)
    const [fence, heading, isRule, text] = [FENCE.exec(rest), HEADING.exec(rest), RULE.test(rest), rest.trimStart()]
    if (all.length === kept.length && text !== "" && !fence && !heading && !isRule && isInside) {
      if (block?.type === "paragraph") return paragraphLine(block, text)
      if (block?.type === "table" && !isCut && text.includes("|")) return tableLine(block, text)
    }
    close()
    document.containers = all
    document.begun = Math.min(document.begun, kept.length)
    const hasMarker = all.slice(kept.length).some(({ type }) => type === "item")
    if (fence) {
      const [, indent = "", mark = "", language = ""] = fence
      if (hasMarker) put([""])
      putFenceRule(language)
      const lexer = highlighter?.lexer(language) ?? plainLexer
      document.block = { type: "fence", mark, indent: indent.length, lexer }
    } else if (text === "") {
      if (hasMarker) put([""])
      else putGap()
    } else if (isRule) put([theme.dim("─".repeat(room()))])
    else if (heading && !isCut) {
      putHeading(rest.slice(heading[0].length).trimEnd().replace(/ #+$/, ""), heading[0].trim().length)
    } else if (indentOf(rest) >= 4 && all.length === 0 && !isCut) putBare(rest)
    else document.block = { type: "paragraph", text, row: "" }
  }

  /** Adds the next piece of a long line, and draws the rows that the pieces before it fill. */
  const extend = (piece: string): void => {
    const { block } = document
    if (block?.type !== "paragraph") return line(piece, true)
    const text = block.text.trimEnd()
    const rows = prose(text, block.row)
    // Characters of no width could make a row that never fills.
    const row = (rows.at(-1) ?? "").length > 4 * MAX_HELD_CHARS ? "" : rows.pop() ?? ""
    put(rows)
    document.block = { type: "paragraph", text: clean(piece), row: text === block.text ? row : `${row} ` }
  }

  return { lines, line, extend, close }
}
