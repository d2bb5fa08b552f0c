/** Comments such as "... rest unchanged ...", which a model writes in place of code that it did not mean to remove. */
import { diffLines } from "@mortise/core"

/** The text of a comment, alone on its line or after code, or of a line in brackets or between dots. */
const COMMENT =
  /(?:^|[\s{(;,>])(?:\/\/+|\/\*+|#+|<!--|--|;+|%+|\(\*|\{#|"""|''')(.*)$|^\s*(?:\*\s|'\s|(?=[[(<]|\.{3}|…))(.*)$/
const COMMENT_END = /(\*\/|-->|\*\)|#\}|"""|''').*$/
const STRING = /"[^"]+"(?!")|'[^']+'(?!')|`[^`]+`/g
const ELLIPSIS = /^[\s[(<]*(\.{3}|…)|(\.{3}|…)[\s\])>]*$/
const MAX_LINE_LENGTH = 200

const either = (words: string) => `(?:${words.trim().split(/\s*,\s*/).join("|")})`
const WORDS = "(?:[\\w'./-]+ ){0,5}?"
const LEFT_OUT = either(`rest, remainder, remaining, existing, previous, original, other, unchanged, everything else`)
const CODE = either(`code, files?, implementations?, logic, contents?, class, classes, functions?, methods?, modules?,
  components?, imports, tests?, test cases, cases, body, lines, config, configuration, styles, routes, handlers, fields,
  properties, props, definitions, document, sections?, script, template, markup, html, css, jsx`)
const STAYS = either(
  `unchanged, unmodified, untouched, the same, same, as before, as is, as it was, as they were, omitted,
  elided, not shown`
)
const VERB = "(?:(?:is|are|remains?|stays?|left|kept|goes|go|continues?) ){0,2}(?:exactly )?"
const WHERE = "(?: (?:here|below|above|as before|from before|for brevity))?"

/** Each must fit the whole comment, so that a sentence which explains something does not count. */
const PHRASES = new RegExp(`^(?:the |all |all the |your |keep |keep the |keep all )?(?:${
  [
    `${LEFT_OUT} ${WORDS}${VERB}${STAYS}`,
    `(?:rest|remainder) of (?:the |your |this )?(?:\\w+ ){0,2}${CODE}(?: ${VERB}here)?`,
    `(?:remaining|existing|previous|original|unchanged) (?:\\w+ )?(?:code|implementation|logic|contents?)`,
    `${LEFT_OUT} (?:\\w+ )?${CODE} ${VERB}here`,
    `${CODE} ${VERB}${STAYS}`,
    `${WORDS}(?:omitted|truncated|removed|unchanged) for brevity`,
    "unchanged|same as before|same code as before|no (?:other |further )?changes (?:below|above|here)"
  ].join("|")
})${WHERE}$`)
/** Beside an ellipsis, less is enough. */
const HINTS = new RegExp(
  `^(?:the |all |keep |your )?${LEFT_OUT}\\b|\\b(?:unchanged|omitted|as before|remains? the same)\\b`
)

/** A bare "// ..." is common in examples, so it counts only where at least this much goes for it. */
const MIN_LINES_FOR_DOTS = 3

type Kind = "phrase" | "dots" | undefined

const kindOf = (line: string): Kind => {
  if (line.length > MAX_LINE_LENGTH) return undefined
  const [, comment, bare] = COMMENT.exec(line.replace(STRING, "")) ?? []
  const text = (comment ?? bare)?.replace(COMMENT_END, "").trim()
  // Spread syntax, a call's arguments and a list are code, and a Markdown heading is a title.
  if (text === undefined || (bare !== undefined && /^\.{3}\w+\W*$|^\S*$|[=,]|\.{3}\w+[\])]/.test(text))) {
    return undefined
  }
  const words = text.toLowerCase().replace(/\.{3,}|[…[\]()<>:,*!]|\.$/g, " ").replace(/\s+/g, " ").trim()
  const hasEllipsis = ELLIPSIS.test(text)
  if (PHRASES.test(words) || (hasEllipsis && words.split(" ").length <= 10 && HINTS.test(words))) return "phrase"
  return hasEllipsis && words === "" ? "dots" : undefined
}

const isCode = (line: string) => /[\p{L}\p{N}]/u.test(line) && !/^(\/\/|\/\*|\* |# |<!--|-- )/.test(line)

export interface Placeholder {
  readonly text: string
  /** How many lines of code the change removes. */
  readonly removed: number
}

/** A placeholder that `after` gains while it loses code. Both texts have LF line ends. */
export const findPlaceholder = (before: string, after: string): Placeholder | undefined => {
  const [old, now] = [before, after].map((text) => text.split("\n").map((line) => line.trim()))
  const suspect = surplus(now ?? [], old ?? []).filter(kindOf)
  if (suspect.length === 0) return undefined
  const removed = surplus(old ?? [], now ?? []).filter(isCode).length
  if (removed === 0) return undefined
  const phrase = suspect.find((line) => kindOf(line) === "phrase")
  const text = phrase ?? dotsForCode(old ?? [], now ?? [])
  return text === undefined ? undefined : { text, removed }
}

/** The lines that `lines` has more often than `other`. */
const surplus = (lines: ReadonlyArray<string>, other: ReadonlyArray<string>): Array<string> => {
  const counts = new Map<string, number>()
  for (const line of other) counts.set(line, (counts.get(line) ?? 0) + 1)
  return lines.filter((line) => {
    const left = counts.get(line) ?? 0
    counts.set(line, left - 1)
    return left <= 0
  })
}

const dotsForCode = (old: ReadonlyArray<string>, now: ReadonlyArray<string>): string | undefined => {
  const edits = diffLines(old, now)
  for (const [index, { _tag, items }] of edits.entries()) {
    const replaced = edits[index - 1]
    if (_tag !== "Insert" || replaced?._tag !== "Delete") continue
    const dots = items.find((line) => kindOf(line) === "dots")
    const lost = replaced.items.filter(isCode).length - items.filter(isCode).length
    if (dots !== undefined && lost >= MIN_LINES_FOR_DOTS) return dots
  }
  return undefined
}
