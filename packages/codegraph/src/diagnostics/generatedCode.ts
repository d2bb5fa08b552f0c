/**
 * Macros and annotations declare what no parser sees. In the languages that have them, a name that only seems to be
 * gone or altered is left alone.
 */
import type { FileVersion } from "./FileVersion.ts"

const GENERATOR = new RegExp(
  [
    /@(?!Override|Deprecated|Nullable|No[nt]Null|Suppress|Test)[A-Z]\w*/,
    /#\[\s*(?!test|inline|allow|must_use|doc|deprecated)\w+/,
    /^[ \t]*\[[A-Z]\w*/,
    /\b(operator fun invoke|alias|alias_method|define_method)\b/
  ].map(({ source }) => source).join("|"),
  "gm"
)

const countIn = ({ text }: FileVersion, pattern: RegExp) => text.replace(/\/\/.*/g, "").match(pattern)?.length ?? 0

/** Whether the file's declarations may be other than they look, in a way that they were not seen to be before. */
export const mayGenerate = (before: FileVersion, after: FileVersion): boolean =>
  /\blombok\./.test(after.text) || countIn(after, GENERATOR) > countIn(before, GENERATOR)

/** Whether a name has lost a declaration and is written as often as it was, as when it moves into a macro's arguments. */
export const mayBeRedeclared = (before: FileVersion, after: FileVersion, name: string): boolean => {
  const declared = ({ symbols }: FileVersion) =>
    symbols.filter((symbol) => symbol.name === name && symbol.kind !== "field").length
  const word = new RegExp(`\\b${name.replace(/\W/g, "\\$&")}\\b`, "g")
  return declared(after) < declared(before) && countIn(after, word) >= countIn(before, word)
}
