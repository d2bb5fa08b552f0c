/** From a model's way of saying where, to the positions that it may mean. */
import { type CallError, clip, formatSize, plural, TextFormat, ToolFailure, Workspace } from "@mortise/core"
import { Effect } from "effect"
import type { CodePosition } from "./LanguageServers.ts"

const MAX_FILE_BYTES = 5 * 1024 * 1024
const MAX_PLACES = 20

interface Where {
  readonly line?: number
  readonly character?: number
  readonly query: string
}

interface Place extends CodePosition {
  /** Its line. */
  readonly text: string
  /** The name that it lies in. */
  readonly word: string
}

const refuse = (message: string) => new ToolFailure({ message })

/** The likeliest first. A name decides over a character, which then only chooses among its occurrences. */
export const placesOf = Effect.fnUntraced(function*(
  path: string,
  { character, line, query }: Where
): Effect.fn.Return<[Place, ...Array<Place>], CallError, Workspace> {
  if (query === "" && (line === undefined || character === undefined)) {
    return yield* refuse("Say where: give line and character, or line and the name as query.")
  }
  const bytes = yield* (yield* Workspace).read(path, { offset: 0, length: MAX_FILE_BYTES + 1 })
  if (bytes.length > MAX_FILE_BYTES) {
    return yield* refuse(`${path} is over ${formatSize(MAX_FILE_BYTES)}, too large for a language server. Use grep.`)
  }
  const decoded = TextFormat.decode(bytes)
  if (!decoded) return yield* refuse(`${path} is not a text file.`)
  const lines = TextFormat.splitLines(decoded.text, decoded.format.lineBreak).map(TextFormat.withoutLineEnd)
  if (line !== undefined && line > lines.length) {
    return yield* refuse(`${path} has only ${plural(lines.length, "line")}.`)
  }
  const wanted = character ?? 1
  const spots = lines.flatMap((text, index) =>
    (query !== "" ? occurrences(text, query) : index + 1 === line && wanted <= text.length + 1 ? [wanted] : [])
      .map((at) => ({ path, line: index + 1, character: at, text }))
  )
  const distance = (spot: Omit<Place, "word">) => (line === undefined ? rank(spot) : Math.abs(spot.character - wanted))
  const [first, ...others] = spots.filter((it) => it.line === (line ?? it.line))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MAX_PLACES)
    .map((it) => ({ ...it, word: wordAt(it) }))
  if (first) return [first, ...others]

  const name = `"${clip(query, 100)}"`
  if (line === undefined) return yield* refuse(`${name} is not in ${path}.`)
  const text = lines[line - 1] ?? ""
  const [nearest] = spots.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))
  const problem = query === "" ? `has only ${plural(text.length, "character")}` : `has no ${name}`
  const advice = nearest ? `\nThe nearest is on line ${nearest.line}.` : ""
  return yield* refuse(`Line ${line} of ${path} ${problem}: ${clip(text, 200)}${advice}`)
})

const DECLARING = /\b(class|const|def|enum|fn|func( \(.*\))?|function\*?|interface|let|struct|trait|type|var) $/
const STRING = /"[^"]*"|'[^']*'|`[^`]*`/g
const IN_TEXT = /^\s*\*|\/[/*]|# |["'`]/

/** Declarations, then other code, then comments and strings, as far as a line shows which it is. */
const rank = ({ character, text }: Omit<Place, "word">) => {
  const before = text.slice(Math.max(0, character - 200), character - 1)
  return IN_TEXT.test(before.replace(STRING, "")) ? 2 : DECLARING.test(before) ? 0 : 1
}

const WORD = /[\p{L}\p{N}_$]/u

const wordAt = ({ character, text }: Omit<Place, "word">) => {
  let [start, end] = [character - 1, character - 1]
  while (WORD.test(text.charAt(start - 1))) start--
  while (WORD.test(text.charAt(end))) end++
  return text.slice(start, end)
}

/** Where a name stands as a whole word. Of `a.b` or `a::b`, it is `b` that is meant. */
const occurrences = (text: string, name: string): Array<number> => {
  const last = name.search(/[^.:]*$/)
  const found: Array<number> = []
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    if (!WORD.test(text.charAt(at - 1) + text.charAt(at + name.length))) found.push(at + last + 1)
  }
  return found
}
