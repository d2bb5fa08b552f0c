/**
 * Text as search terms, for every store. A term holds letters, digits, symbols outside ASCII, "+" and "#", so it is
 * never syntax. Stores keep these terms: a change here needs a new version of their format.
 */
import type { Memory } from "./MemoryStore.ts"

/** How many times a word in the title or category counts. */
export const HEADING_WEIGHT = 3
const MAX_QUERY_TERMS = 64
const MIN_PREFIX_LENGTH = 4

export const indexTerms = ({ category, content, title }: Memory) => ({
  heading: termsOf(`${title} ${category}`),
  body: termsOf(content)
})

/** A memory matches if it has any of them. With `isPrefix`, a longer word that starts so will do. */
export const queryTerms = (query: string): Array<{ readonly term: string; readonly isPrefix: boolean }> => {
  const all = [...new Set(termsOf(query))]
  const telling = all.filter((term) => !COMMON.has(term))
  return (telling.length > 0 ? telling : all).slice(0, MAX_QUERY_TERMS)
    .map((term) => ({ term, isPrefix: term.length >= MIN_PREFIX_LENGTH }))
}

/** Scripts that put no spaces between words, or join particles to them. */
const UNSPACED = /([\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー]+)/u
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*(\+\+|#)?|\p{So}/gu
const PART_BREAK = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u

const termsOf = (text: string): Array<string> =>
  text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize().split(UNSPACED)
    .flatMap((run, index) => index % 2 === 1 ? grams(run) : run.match(WORD)?.flatMap(spellings) ?? [])

/** Each character, and each pair of neighbours. */
const grams = (run: string) =>
  Array.from(run).flatMap((character, index, all) => index === 0 ? character : [character, all[index - 1] + character])

/** An identifier is found whole in any case style, and by each of its parts. */
const spellings = (word: string) => {
  const parts = word.split(PART_BREAK).filter(Boolean)
  return (parts.length > 1 ? [parts.join(""), ...parts] : parts).map((part) => stem(part.toLowerCase()))
}

/** Rough, but the same for a query as for a memory. */
const stem = (word: string) =>
  word.replace(/(?<=..)ie[sd]$/, "y").replace(/(?<=..[^su])s$/, "").replace(/(?<=...)(ing|ed|e)$/, "")
    .replace(/(?<=..)([bgmnpt])\1$/, "$1")

const COMMON = new Set(
  "a an and are do does for how i in is it of on or our that the this to we what which with".split(" ").map(stem)
)
