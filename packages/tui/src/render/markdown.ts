/**
 * Markdown as it arrives. Text reaches the block reader in pieces that depend on the text alone, never on how it was
 * cut into deltas, and that are small enough for the work per delta to be bounded.
 */
import { type Document, emptyDocument, makeWriter } from "./blocks.ts"
import type { Highlighter } from "./highlight.ts"
import { isUnclosed } from "./inline.ts"
import type { Canvas } from "./theme.ts"

export interface MarkdownStream {
  /** The lines that are now final. Prose fits the canvas, and code is not wrapped. */
  readonly push: (delta: string, canvas: Canvas) => Array<string>
  /** The unfinished rest, as it would look now. */
  readonly pending: (canvas: Canvas) => Array<string>
  /** The rest, made final. The stream is then ready for another text. */
  readonly end: (canvas: Canvas) => Array<string>
}

const PIECE_CHARS = 1000

export const makeMarkdownStream = (highlighter?: Highlighter): MarkdownStream => {
  let document = emptyDocument()
  /** The end of the unfinished line. Its start, if it is long, went to the writer or, for code, into `code`. */
  let tail = ""
  let code = ""
  let isCut = false

  const writerOf = (state: Document, canvas: Canvas) => makeWriter(state, canvas, highlighter)
  type Writer = ReturnType<typeof writerOf>
  const write = (writer: Writer, text: string) => (isCut ? writer.extend : writer.line)(text.replace(/\r$/, ""))
  const endLine = (writer: Writer) => {
    write(writer, code + tail)
    ;[tail, code, isCut] = ["", "", false]
  }

  return {
    push: (delta, canvas) => {
      const writer = writerOf(document, canvas)
      for (const [index, part] of delta.split("\n").entries()) {
        if (index > 0) endLine(writer)
        for (tail += part; tail.length > PIECE_CHARS;) {
          const isCode = document.block?.type === "fence"
          const piece = isCode ? tail.slice(0, PIECE_CHARS / 2) : firstPiece(tail.slice(0, PIECE_CHARS))
          tail = tail.slice(piece.length)
          if (isCode) code += piece
          else if (isCut) writer.extend(piece)
          else writer.line(piece, isCut = true)
        }
      }
      return writer.lines
    },
    pending: (canvas) => {
      const ahead = { ...document }
      const writer = writerOf(ahead, canvas)
      // A line of marks alone may yet become a fence, a rule, an item or part of a table.
      if (isCut || /[^\s`~*_#>|:=+-]/.test(tail)) write(writer, `${code === "" ? "" : "…"}${tail}`.toWellFormed())
      if (ahead.block?.type !== "fence") writer.close()
      return writer.lines
    },
    end: (canvas) => {
      const writer = writerOf(document, canvas)
      if (tail !== "") endLine(writer)
      writer.close()
      document = emptyDocument()
      return writer.lines
    }
  }
}

export const renderMarkdown = (text: string, canvas: Canvas, highlighter?: Highlighter): Array<string> => {
  const stream = makeMarkdownStream(highlighter)
  return [...stream.push(text, canvas), ...stream.end(canvas)]
}

/** Ends after a space or a full stop, and outside any inline mark if one of a few tries finds such a place. */
const firstPiece = (text: string) => {
  const pieces = [1, 0.9, 0.8, 0.65, 0.5].map((share) =>
    /^.{200,}(?: (?=\S)|。)/s.exec(text.slice(0, text.length * share))?.[0]
  )
  return pieces.find((piece) => piece !== undefined && !isUnclosed(piece)) ?? pieces[0]
    ?? text.replace(/[\ud800-\udbff]$/, "")
}
