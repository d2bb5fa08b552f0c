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
