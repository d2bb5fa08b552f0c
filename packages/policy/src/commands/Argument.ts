/** What a program would be given for a word, as far as that can be known without running anything. */
import type { Piece, Word } from "./syntax/Script.ts"
import { written } from "./syntax/Script.ts"

/** Stands for a stretch of text that cannot be known. No real argument can hold it. */
export const HOLE = "\0"

export interface Argument {
  /** The value, with holes. A leading `~` is a home folder. */
  readonly text: string
  /** Set if the shell matches it against file names. Characters that were quoted have a backslash before them. */
  readonly glob?: string | undefined
  /** An unquoted hole, which may become any number of arguments. */
  readonly splits?: boolean
  /** What fills the holes: names of files found by another part, or something from the network. */
  readonly origin?: "listing" | "download" | undefined
  /** The word as written, if it had an expansion. */
  readonly source?: string | undefined
}

export const literal = (text: string): Argument => ({ text })
export const isKnown = (argument: Argument): boolean => !argument.text.includes(HOLE)
export const show = (argument: Argument): string => argument.source ?? argument.text.replaceAll(HOLE, "…")

/** Whether it could turn out to be an option that its known text does not spell. */
export const mayBeOption = ({ splits, text }: Argument): boolean =>
  splits === true || text.startsWith(HOLE) || (text.startsWith("-") && (text.split("=")[0] ?? "").includes(HOLE))

/** The rest of an argument, such as the value in `--file=x`. */
export const after = (argument: Argument, length: number): Argument => ({
  text: argument.text.slice(length),
  origin: argument.origin
})

const MAX_ALTERNATIVES = 256
const escape = (text: string) => text.replace(/[\\*?[\]{},~]/g, "\\$&")
export const unescape = (pattern: string): string => pattern.replace(/\\([^])/g, "$1")
export const hasWildcard = (pattern: string): boolean => {
  const bare = pattern.replace(/\\[^]/g, "_")
  return /[*?]/.test(bare) || (bare.includes("[") && bare.lastIndexOf("]") > bare.indexOf("["))
}

/** With `whole`, as in an assignment or a heredoc, the word is neither split nor matched against files. */
export const expand = (word: Word, valueOf: (piece: Piece) => Argument, whole = false): Array<Argument> => {
  let pattern = ""
  let splits = false
  let origin: Argument["origin"]
  let holes = 0
  for (const piece of word) {
    if (piece.kind === "text") {
      pattern += piece.quoted ? escape(piece.text) : piece.text
      continue
    }
    const value = valueOf(piece)
    const isBare = !piece.quoted && !whole
    // A known value is split and matched again when it is not quoted.
    const text = isBare && !value.glob && /[\s*?[]|^$/.test(value.text) ? HOLE : value.text
    if (text.includes(HOLE)) {
      splits ||= isBare || piece.text.includes("@")
      origin = holes++ === 0 || value.origin === "download" ? value.origin : origin === "download" ? origin : undefined
    } else origin ??= value.origin === "download" ? value.origin : undefined
    pattern += value.glob ?? escape(text).replace(/^\\~/, pattern === "" ? "~" : HOLE)
  }
  const source = word.some((piece) => piece.kind !== "text") ? written(word) : undefined
  const alternatives = whole ? [pattern] : expandBraces(pattern)
  if (!alternatives) return [{ text: HOLE, splits: true, source: written(word) }]
  return alternatives.filter((it) => it !== "" || alternatives.length === 1).map((it) => ({
    text: unescape(it.replace(/^\\~(?=\/|$)/, "./~")),
    glob: !whole && hasWildcard(it) ? it : undefined,
    splits,
    origin,
    source
  }))
}

/** Undefined if there would be too many. */
const expandBraces = (pattern: string): Array<string> | undefined => {
  if (!pattern.includes("{")) return [pattern]
  const done = new Set<string>()
  const pending = [pattern]
  for (let steps = 0, next; (next = pending.pop()) !== undefined; steps++) {
    const group = firstGroup(next)
    if (!group) done.add(next)
    else if (steps > 2 * MAX_ALTERNATIVES || next.length > 2000 || !group.items) return undefined
    else {
      for (const item of group.items.toReversed()) {
        pending.push(next.slice(0, group.start) + item + next.slice(group.end))
      }
    }
  }
  // Bash passes over a `}` that comes before the first comma, as in `{a},b}`.
  const isOdd = [...done].some((it) => /^[^{]*\{[^,]*,[^}]*\}/.test(it.replace(/\\[^]/g, "")))
  return isOdd ? undefined : [...done]
}

const firstGroup = (pattern: string) => {
  const opened: Array<Array<number>> = []
  for (let at = 0; at < pattern.length; at++) {
    const char = pattern[at]
    if (char === "\\") at++
    else if (char === "{") opened.push([at])
    else if (char === ",") opened.at(-1)?.push(at)
    else if (char === "}") {
      const marks = opened.pop()
      if (marks?.[0] === undefined) continue
      const items = marks.map((mark, index) => pattern.slice(mark + 1, marks[index + 1] ?? at))
      const range = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(\.\.-?\d+)?$/i.exec(items[0] ?? "")
      if (items.length > 1) return { start: marks[0], end: at + 1, items }
      if (range) return { start: marks[0], end: at + 1, items: sequence(range[1] ?? "", range[2] ?? "") }
    }
  }
  return undefined
}

const sequence = (first: string, last: string) => {
  // One number is as harmless as another, so the ends stand for them all.
  if (/\d/.test(first + last)) return [first, last]
  const [low = 0, high = 0] = [first.charCodeAt(0), last.charCodeAt(0)].sort((a, b) => a - b)
  return low <= 90 && high >= 97
    ? undefined
    : Array.from({ length: high - low + 1 }, (_, i) => String.fromCharCode(low + i))
}
