/** The ways a name might be spelled, as patterns that ripgrep and JavaScript read alike. Case is ignored throughout. */
import { distance } from "fastest-levenshtein"

const SEPARATOR = "[-_. ]?"
const NAME = /[\p{L}\p{N}_$]+(?:-[\p{L}\p{N}_$]+)*/gu
const MAX_REORDERED_WORDS = 4

/** "parseHTTPHeader", "parse_http_header" and "parse http header" all give the same words. */
export const wordsOf = (name: string): Array<string> =>
  name
    .replace(/([\p{Ll}\p{N}])(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1$3 $2$4")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

const loosely = (letters: string) => Array.from(letters).join(SEPARATOR)

export const anyStyle = (words: ReadonlyArray<string>): string => words.join(SEPARATOR)

export const anyOrder = (words: ReadonlyArray<string>): string | undefined =>
  words.length < 2 || words.length > MAX_REORDERED_WORDS ? undefined : orders(words).slice(1).map(anyStyle).join("|")

const orders = (words: ReadonlyArray<string>): Array<Array<string>> =>
  words.length === 0
    ? [[]]
    : words.flatMap((word, index) => orders(words.toSpliced(index, 1)).map((rest) => [word, ...rest]))

/** The letters in order within one name, with a few others between them: "usrSvc" finds "userService". */
export const fuzzy = (words: ReadonlyArray<string>): string | undefined =>
  words.join("").length < 4 ? undefined : words.map((word) => Array.from(word).join("[a-z_]{0,2}")).join("[\\w-]{0,12}")

const maxDistance = (letters: string) => (letters.length < 4 ? 0 : letters.length < 5 ? 1 : letters.length < 12 ? 2 : 3)

/** Finds every name within the allowed distance: of one more piece than there are edits, one must be intact. */
export const candidatesNear = (words: ReadonlyArray<string>): string | undefined => {
  const letters = Array.from(words.join(""))
  const pieces = maxDistance(letters.join("")) + 1
  const edge = (index: number) => Math.round((letters.length * index) / pieces)
  return pieces === 1
    ? undefined
    : Array.from({ length: pieces }, (_, index) => loosely(letters.slice(edge(index), edge(index + 1)).join(""))).join(
      "|"
    )
}

/** The names in `lines` that are fewest edits from the words, if any is near enough. */
export const nearestNames = (words: ReadonlyArray<string>, lines: ReadonlyArray<string>): Array<string> => {
  const letters = words.join("")
  const names = [...new Set(lines.flatMap((line) => line.match(NAME) ?? []))]
    .map((name) => ({ name, edits: distance(letters, name.toLowerCase().replace(/[-_$]/g, "")) }))
    .filter(({ edits }) => edits <= maxDistance(letters))
    .sort((a, b) => a.edits - b.edits)
  return names.filter(({ edits }) => edits === names[0]?.edits).slice(0, 10).map(({ name }) => name)
}
