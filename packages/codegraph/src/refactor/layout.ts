/** Editing code with regard to its layout: lines, indentation, comments and lists. */
import { editText } from "./applyEdits.ts"
import type { TextEdit } from "./Plan.ts"

export interface Span {
  readonly start: number
  readonly end: number
}

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1

/** After the line break, if there is one. */
export const lineEnd = (text: string, offset: number): number => text.indexOf("\n", offset) + 1 || text.length

export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? ""

export const startsLine = (text: string, offset: number): boolean =>
  text.slice(lineStart(text, offset), offset).trim() === ""

const REST_OF_LINE = /^[ \t]*[,;]?[ \t]*((\/\/|#).*|\/\*.*\*\/[ \t]*)?\n?$/

/** The whole lines of a span, with a separator and a comment after it, if it shares them with no other code. */
export const ownLines = (text: string, { end, start }: Span): Span | undefined =>
  startsLine(text, start) && REST_OF_LINE.test(text.slice(end, lineEnd(text, end)))
    ? { start: lineStart(text, start), end: lineEnd(text, end) }
    : undefined

export const insertion = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text })

export const replacement = ({ end, start }: Span, text: string): TextEdit => ({ start, end, text })

/** Removes a statement, and its lines if it has them to itself. */
export const removal = (text: string, span: Span): TextEdit => {
  const after = /^[ \t]*;?[ \t]*/.exec(text.slice(span.end, lineEnd(text, span.end)))?.[0] ?? ""
  return replacement(ownLines(text, span) ?? { start: span.start, end: span.end + after.length }, "")
}

/** Inserts whole lines at the start of a line, or at the end of a text that may lack its last line break. */
export const linesAt = (text: string, offset: number, lines: string): TextEdit =>
  insertion(offset, offset > 0 && text[offset - 1] !== "\n" ? `\n${lines}` : lines)

/** Drops items of a list with commas, and adds others after the last that stays. The list must have an item. */
export const editList = (
  text: string,
  items: ReadonlyArray<Span>,
  isDropped: (index: number) => boolean,
  added: ReadonlyArray<string> = []
): Array<TextEdit> => {
  const [first, last] = [items[0], items.at(-1)]
  if (!first || !last) return []
  const lastKept = items.findLastIndex((_, index) => !isDropped(index))
  const anchor = items[lastKept]
  const separator = startsLine(text, last.start) ? `,\n${indentAt(text, last.start)}` : ", "
  if (!anchor) {
    const comma = added.length === 0 ? /^\s*,/.exec(text.slice(last.end))?.[0] ?? "" : ""
    return [{ start: first.start, end: last.end + comma.length, text: added.join(separator) }]
  }
  const edits: Array<TextEdit> = []
  const isByLine = items.every((item) => ownLines(text, item))
  const addition = added.map((item) => separator + item).join("")
  if (isByLine && addition && text[anchor.end] === ",") {
    const indent = indentAt(text, anchor.start)
    edits.push(insertion(lineEnd(text, anchor.end), added.map((item) => `${indent}${item},\n`).join("")))
  } else if (isByLine && addition) edits.push(insertion(anchor.end, addition))
  else if (!isByLine && (addition || anchor !== last)) edits.push({ start: anchor.end, end: last.end, text: addition })
  for (const [index, item] of items.entries()) {
    if (!isDropped(index)) continue
    if (isByLine) edits.push(removal(text, item))
    else if (index < lastKept) edits.push({ start: item.start, end: items[index + 1]?.start ?? item.end, text: "" })
  }
  return edits
}

/**
 * Where the comments begin that stand directly above a statement. `floor` is the end of the code before it.
 * A comment that opens the file and reads like its header stays behind.
 */
export const startWithComments = (text: string, floor: number, start: number): number => {
  const gapStart = floor === 0 ? 0 : Math.min(start, lineEnd(text, floor))
  const comments = Array.from(text.slice(gapStart, start).matchAll(/\/\*[^]*?\*\/|(?:\/\/|#).*/g))
  let first = start
  for (const { 0: comment, index } of comments.toReversed()) {
    const at = gapStart + index
    const isApart = /\n\s*\n/.test(text.slice(at + comment.length, first))
    const isDoc = first === start && comment.startsWith("/**") && floor > 0
    if ((isApart && !isDoc) || HEADER.test(comment)) break
    first = at
  }
  return startsLine(text, first) ? lineStart(text, first) : first
}

const HEADER =
  /^#!|^\/\/\/ *<|\bcoding[:=]|copyright|@license|SPDX-|@(file|fileoverview|module|packageDocumentation|flow|jsx\w*|ts-nocheck|ts-check)\b|^\/\* *eslint-(dis|en)able\s|#(end)?region|^# *(end)?region/i

/** Removes whole declarations, and the blank lines that would then be too many. */
export const cutOut = (text: string, spans: ReadonlyArray<Span>): Array<TextEdit> => {
  const merged: Array<Span> = []
  for (const span of spans) {
    const previous = merged.at(-1)
    if (!previous || text.slice(previous.end, span.start).trim() !== "") merged.push(span)
    else merged.splice(-1, 1, { start: previous.start, end: span.end })
  }
  return merged.map(({ end, start }) => {
    const after = /^([ \t]*\n)*/.exec(text.slice(end))?.[0].length ?? 0
    let before = 0
    while (start - before > 0 && text[start - before - 1] === "\n" && (text[start - before - 2] ?? "\n") === "\n") {
      before++
    }
    if (end + after === text.length) return { start: start - before, end: text.length, text: "" }
    return { start, end: end + (start === 0 ? after : Math.min(after, before)), text: "" }
  })
}

/** The text of a span, after those of the edits that lie in it. */
export const within = (text: string, { end, start }: Span, edits: ReadonlyArray<TextEdit>): string =>
  editText(
    text.slice(start, end),
    edits.filter((edit) => start <= edit.start && edit.end <= end)
      .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }))
  )

/** Matches a name where it is a whole word. */
export const wordPattern = (name: string, flags = ""): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}_$])${escapeRegExp(name)}(?![\\p{L}\\p{N}_$])`, `u${flags}`)

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")

const MAX_NAMED = 8

export const listSome = (names: ReadonlyArray<string>): string =>
  names.slice(0, MAX_NAMED).join(", ") + (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "")
