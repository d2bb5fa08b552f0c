/** A change as bordered cards. The user approves what is drawn here, so nothing is cut short. */
import { type FileDiff, plural } from "@mortise/core"
import { markChanges } from "@mortise/core/display"
import { codeRows, LINE_END, lineStyle, visible } from "./codeRows.ts"
import { type Highlighter, plainLexer } from "./highlight.ts"
import { styled } from "./palette.ts"
import { width, wrap } from "./text.ts"
import type { Canvas, Theme } from "./theme.ts"

/** Lines are made on demand, each in bounded time, and are narrower than the canvas. */
export function* diffCard(files: ReadonlyArray<FileDiff>, canvas: Canvas, highlighter?: Highlighter): Iterable<string> {
  const { theme } = canvas
  const frame = makeFrame(canvas)
  if (files.length > 1) yield* wrap(heading(files, theme), canvas.columns - 1)
  for (const [index, file] of files.entries()) {
    if (file.hunks.length > 0) {
      yield* frame.top(title(file, theme), counts(file, theme))
      yield* body(file, frame, theme, highlighter)
      yield frame.rule("╰", "╯")
    } else {
      // Neighbours that have no lines to show share a card.
      if (files[index - 1]?.hunks.length !== 0) yield frame.rule("╭", "╮")
      yield* frame.text(title(file, theme))
      if (files[index + 1]?.hunks.length !== 0) yield frame.rule("╰", "╯")
    }
  }
}

type Frame = ReturnType<typeof makeFrame>

const makeFrame = ({ columns, theme: { dim } }: Canvas) => {
  const inner = Math.max(6, columns - 3)
  const row = (content: string) => `${dim("│")}${content}${dim("│")}`
  const rule = (left: string, right: string, line = "─") => dim(left + line.repeat(inner) + right)
  const text = (line: string) =>
    wrap(line, inner - 2).map((part) => row(` ${part}${" ".repeat(Math.max(0, inner - 1 - width(part)))}`))
  const top = (left: string, right: string) => {
    const fill = inner - 6 - width(left) - width(right)
    return fill < 1
      ? [rule("╭", "╮"), ...text(`${left}  ${right}`), rule("├", "┤")]
      : [`${dim("╭─")} ${left} ${dim("─".repeat(fill))} ${right} ${dim("─╮")}`]
  }
  const gap = (label: string) =>
    label.length + 4 > inner ? rule("├", "┤", "┄") : dim(`├${`┄┄ ${label} `.padEnd(inner, "┄")}┤`)
  return { inner, row, rule, text, top, gap }
}

const counts = ({ added, removed }: Pick<FileDiff, "added" | "removed">, { bad, good }: Theme) =>
  [added > 0 && good(`+${added}`), removed > 0 && bad(`-${removed}`)].filter(Boolean).join(" ")

const STATUS = { modified: "edited", added: "new", deleted: "deleted", moved: "moved" } as const

const heading = (files: ReadonlyArray<FileDiff>, theme: Theme) => {
  const sum = (key: "added" | "removed") => files.reduce((total, file) => total + file[key], 0)
  const folders = files.filter(({ kind }) => kind === "directory").length
  const what = [[files.length - folders, "file"] as const, [folders, "folder"] as const]
    .flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : []))
  const how = Object.entries(STATUS).flatMap(([status, word]) => {
    const count = files.filter((file) => file.status === status).length
    return count === 0 ? [] : count === files.length ? word : `${count} ${word}`
  })
  const total = counts({ added: sum("added"), removed: sum("removed") }, theme)
  return `${theme.bold(what.join(" and "))} ${theme.dim(`(${how.join(", ")})`)} ${total}`.trimEnd()
}

const NOUN = { text: "file", unread: "file", binary: "binary file", directory: "folder", symlink: "link" } as const

const title = ({ from, hunks, kind, path, status }: FileDiff, theme: Theme) => {
  const name = theme.bold(visible(path))
  const isEmpty = kind === "text" && hunks.length === 0
  const noun = isEmpty ? "empty file" : NOUN[kind]
  const remark = (text: string) => ` ${theme.dim(`(${text})`)}`
  const unread = kind === "unread" ? remark("content not shown") : ""
  switch (status) {
    case "added":
      return `${theme.good(`New ${noun}`)} ${name}${unread}`
    case "deleted":
      return `${theme.bad(`Delete ${noun}`)} ${name}${unread}`
    case "moved":
      return `${theme.warn(kind === "binary" ? `Move ${noun}` : "Move")} ${visible(from ?? "")} → ${name}`
    case "modified":
      if (isEmpty) return `${theme.warn("Rewrite")} ${name}${remark("same text")}`
      return kind === "text" ? name : `${theme.warn(`Change ${noun}`)} ${name}${unread}`
  }
}

const SIGN = { context: " ", added: "+", removed: "-" }
/** With less room than this for code, the line numbers go. */
const MIN_CODE_CELLS = 12
/** Past this many edits a diff may not be the shortest, and can remove and add a line that did not change. */
const MAX_EXACT_EDITS = 4000

function* body(file: FileDiff, frame: Frame, theme: Theme, highlighter: Highlighter | undefined) {
  const gutter = makeGutter(file, frame.inner - MIN_CODE_CELLS - 3)
  const room = frame.inner - gutter("", "").length - 3
  const start = highlighter?.lexer(file.path) ?? plainLexer
  let [oldNumber, hasLineEnds] = [1, false]
  for (const hunk of file.hunks) {
    if (hunk !== file.hunks[0]) yield frame.gap(plural(hunk.oldStart - oldNumber, "unchanged line"))
    oldNumber = hunk.oldStart
    let newNumber = hunk.newStart
    // What precedes a hunk is not known, but the inside of a block comment is easy to tell.
    const isInComment = oldNumber > 1 && /^\s+\*(?:[ /]|$)/.test(hunk.lines[0]?.text ?? "")
    let oldLexer = isInComment ? start("/*").next : start
    let newLexer = oldLexer
    for (const line of markChanges(hunk.lines)) {
      const [isOld, isNew] = [line.type !== "added", line.type !== "removed"]
      const { next, spans } = (isNew ? newLexer : oldLexer)(line.text)
      if (isOld) oldLexer = !isNew || oldLexer === newLexer ? next : oldLexer(line.text).next
      if (isNew) newLexer = next
      const [plain, faint] = [lineStyle(theme, line.type), lineStyle(theme, line.type, "comment")]
      const signStyle = lineStyle(theme, line.type, isNew === isOld ? undefined : isNew ? "tag" : "removed")
      const sign = styled(signStyle, `${SIGN[line.type]} `)
      let numbers = gutter(isOld ? `${oldNumber++}` : "", isNew ? `${newNumber++}` : "")
      for (const row of codeRows(line, spans, theme, room)) {
        yield frame.row(styled(faint, numbers) + sign + row + styled(plain, " "))
        numbers = gutter(isNew ? "" : "↳", isNew ? "↳" : "")
      }
      if (line.unterminated && line.type !== "context") yield* frame.text(theme.dim("\\ No newline at end of file"))
      hasLineEnds ||= line.isSameText
    }
  }
  if (hasLineEnds) {
    const differs = file.added + file.removed > MAX_EXACT_EDITS ? "may differ" : "differs"
    yield* frame.text(theme.dim(`${LINE_END} Only the line end (LF or CRLF) ${differs}`))
  }
}

/** A new or deleted file has only one side to number. */
const makeGutter = ({ hunks, status }: FileDiff, maxCells: number) => {
  const { lines, newStart, oldStart } = hunks.at(-1) ?? { lines: [], newStart: 1, oldStart: 1 }
  const end = (start: number, absent: string) => lines.reduce((sum, { type }) => sum + +(type !== absent), start - 1)
  const digits = `${Math.max(end(oldStart, "added"), end(newStart, "removed"))}`.length
  const isOneSided = status === "added" || status === "deleted"
  const format = (before: string, after: string) =>
    ` ${(isOneSided ? [before + after] : [before, after]).map((number) => number.padStart(digits)).join(" ")} `
  return format("", "").length > maxCells
    ? (before: string, after: string) => (before + after === "↳" ? "↳" : " ")
    : format
}
