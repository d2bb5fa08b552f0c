/** A query as ripgrep's arguments. */
import { clip, type GrepQuery, PACKED_TEXT_ENDINGS } from "@mortise/core"

export const patternFlags = ({ context, ignoreCase, literal, pattern }: GrepQuery): Array<string> => [
  "--json",
  "--crlf",
  // Falls back on PCRE2 for look-around and backreferences, which models often write.
  "--engine=auto",
  `--context=${context}`,
  ...(literal ? ["--fixed-strings"] : []),
  ...(ignoreCase ? ["--ignore-case"] : []),
  `--regexp=${pattern}`
]

const PACKED = `*.{${PACKED_TEXT_ENDINGS.flatMap((ending) => [ending, ending.toUpperCase()]).join(",")}}`

/** A glob given as --glob would override the ignore files; one given as a type does not. */
export const fileFlags = ({ nameHint, type }: GrepQuery): Array<string> => {
  if (type !== undefined) return [`--type=${clip(type, 100)}`]
  const wanted = nameHint === undefined ? [] : [`--type-add=wanted:${nameHint}`, "--type=wanted"]
  return [...wanted, `--type-add=packed:${PACKED}`, "--type-not=packed"]
}

/**
 * ripgrep gathers every match of a line before it prints any, which for a line of 20 MB can take gigabytes.
 * A pattern that also takes the rest of the line finds the same lines.
 */
export const oncePerLine = (query: GrepQuery): GrepQuery => {
  const pattern = query.literal ? query.pattern.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&") : query.pattern
  let depth = 0
  for (const [token] of pattern.matchAll(/\\.|[()]/g)) {
    if (token === "(") depth++
    if (token === ")") depth--
    // The group around it would make "a)(b" valid.
    if (depth < 0) return query
  }
  return { ...query, pattern: `(?:${pattern}).*`, literal: false }
}

/**
 * Whether it asks only for certain ASCII characters, whatever stands around them. The raw bytes of a file then hold
 * every match that its text does, in any encoding but UTF-16.
 */
export const isPlainAscii = ({ literal, pattern }: GrepQuery): boolean =>
  /^[ -~]*$/.test(pattern) && (literal || !/[.^$[\\]|\(\?/.test(pattern.replace(/\\[^\w<>]|\(\?:/g, "")))

/**
 * Flags for a search that lists every file in which raw bytes could hide a match of the text: one with a line that
 * is not UTF-8, or has a CR inside it. Checking each line is slow, so where it can it looks only at lines with a word
 * that the match needs.
 */
export const irregularFileFlags = (query: GrepQuery): Array<string> => {
  const word = requiredWords(query)?.join("|")
  if (word === undefined) return ["--invert-match", "--regexp=^[^\\r]*\\r?$"]
  const isAnyCase = query.ignoreCase || query.pattern.startsWith("(?i)")
  return [`--regexp=(?${isAnyCase ? "i" : ""}-u)(?:${word}).*(?:[\\x80-\\xff]|\\r.)|[\\x80-\\xff\\r].*(?:${word})`]
}

const MIN_WORD_LENGTH = 3
/** Flags, look-around, nested or odd classes, and escapes that take arguments. */
const INTRICATE = /\(\?(?!:)|\[[^\]]*\[|\[\^?\]|\\[^\WbBdDsSwW]/

/** ASCII words of which every match holds one. Undefined where there are none, or the pattern is too intricate to tell. */
export const requiredWords = (
  { literal, pattern }: Pick<GrepQuery, "literal" | "pattern">
): Array<string> | undefined => {
  const source = pattern.replace(/^\(\?i\)/, "")
  if (!literal && INTRICATE.test(source)) return undefined
  const words = (literal ? [pattern] : bareAlternatives(source))
    .map((text) => (text.match(/\w+/g) ?? []).reduce((a, b) => b.length > a.length ? b : a, ""))
  return words.every((word) => word.length >= MIN_WORD_LENGTH) ? words : undefined
}

/** With a space for each escape, class, group and optional character. */
const bareAlternatives = (pattern: string): Array<string> => {
  let text = pattern.replace(/\\./g, " ").replace(/\[[^\]]*\]/g, " ")
  while (/\([^()]*\)/.test(text)) text = text.replace(/\([^()]*\)/g, " ")
  return text.replace(/[^|]?\+*(?:[?*]|\{[^}]*\})/g, " ").split("|")
}
