/** Mending broken JSON on its way into a `.json` file. */
import { clip, diffLines, escapeStrays, ToolFailure } from "@mortise/core"
import { Effect } from "effect"

const MAX_SHOWN_LINES = 20
/** The time that a repair takes grows with the square of the length. */
const MAX_REPAIRED_LENGTH = 200_000

const parses = (text: string) => {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

const hasComments = (text: string) => {
  const token = /\\.|["']|\/[/*]/g
  let quote: string | undefined
  for (const { 0: found, index } of text.matchAll(token)) {
    if (quote === undefined && found.startsWith("/") && text[index - 1] !== ":") return true
    if (found === quote) quote = undefined
    else if (quote === undefined && (found === '"' || found === "'")) quote = found
  }
  return false
}

/** Valid JSON, JSON with comments, JSON Lines and an empty file are all what their author meant. */
const isIntended = (text: string) =>
  parses(text) || (!text.startsWith("```") && hasComments(text)) ||
  text.split("\n").every((line) => line.trim() === "" || parses(line))

/** Returns the content to write and, if that differs from what was given, an account of the difference. */
export const repairJson = Effect.fnUntraced(function*(path: string, content: string) {
  const text = content.replace(/^\ufeff/, "")
  if (isIntended(text.trim())) return { content, note: "" }
  const { jsonrepair } = yield* Effect.promise(() => import("jsonrepair"))
  const refuse = (why: string) =>
    new ToolFailure({
      message:
        `${path} was not written: its JSON is broken (${why}). Fix it, or pass repair: false to write it as it is.`
    })
  // The library would turn any prose into one JSON string.
  if (!/^\s*(```|[[{])/.test(text)) return yield* refuse("it does not start with { or [")
  if (text.length > MAX_REPAIRED_LENGTH) return yield* refuse("and it is too long to repair")
  // Left to itself, it would drop the backslash of an unknown escape, and close a string that was cut off.
  const parts = text.split(/("(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*')/).map((
    part,
    index
  ) => (index % 2 === 1 ? escapeStrays(part) : part))
  if (parts.includes(undefined)) return yield* refuse("a string has single backslashes")
  if (parts.at(-1)?.includes('"')) return yield* refuse("it ends inside a string")
  const repaired = yield* Effect.try({
    try: () => jsonrepair(parts.join("")).trimStart(),
    catch: (error) => refuse(error instanceof Error ? error.message : String(error))
  })
  const changed = diffLines(text.split("\n"), repaired.split("\n"))
    .flatMap((
      { _tag, items }
    ) => (_tag === "Equal" ? [] : items.map((line) => `${_tag === "Insert" ? "+" : "-"}${clip(line, 300)}`)))
  const more = changed.length > MAX_SHOWN_LINES ? [`[${changed.length - MAX_SHOWN_LINES} more changed lines]`] : []
  return {
    content: repaired,
    note: ["\nIts JSON was broken, and was repaired:", ...changed.slice(0, MAX_SHOWN_LINES), ...more].join("\n")
  }
})
