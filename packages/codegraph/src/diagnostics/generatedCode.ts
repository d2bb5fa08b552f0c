/**
 * Macros and annotations declare what no parser sees. In the languages that have them, a name that only seems to be
 * gone or altered is left alone.
 */
import type { Semantics } from "../languages/Semantics.ts"
import type { FileVersion } from "./FileVersion.ts"

const countIn = ({ text }: FileVersion, pattern: RegExp) => text.replace(/\/\/.*/g, "").match(pattern)?.length ?? 0

/** Whether the file's declarations may be other than they look, in a way that they were not seen to be before. */
export const mayGenerate = (
  { generatorImport, generatorUse }: Semantics,
  before: FileVersion,
  after: FileVersion
): boolean => {
  if (generatorImport?.test(after.text)) return true
  return generatorUse !== undefined && countIn(after, generatorUse) > countIn(before, generatorUse)
}

/** Whether a name has lost a declaration and is written as often as it was, as when it moves into a macro's arguments. */
export const mayBeRedeclared = (before: FileVersion, after: FileVersion, name: string): boolean => {
  const declared = ({ symbols }: FileVersion) =>
    symbols.filter((symbol) => symbol.name === name && symbol.kind !== "field").length
  const word = new RegExp(`\\b${name.replace(/\W/g, "\\$&")}\\b`, "g")
  return declared(after) < declared(before) && countIn(after, word) >= countIn(before, word)
}
