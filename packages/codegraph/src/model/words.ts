/** What stands in for a file's code where that is not indexed: the words that it has, since a use spells its name. */
import { nameOf } from "./paths.ts"

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/gu

/** The words of a file that was not read at all. */
export const ANY_WORDS = "*"

/** A name's marks, as in `#count`, `$store` or `empty?`, are no part of its word. */
export const wordOf = (name: string): string => name.match(WORD)?.[0] ?? name

export const wordsOf = (text: string): Array<string> => text.match(WORD) ?? []

/** The word that an import of a file is sure to have. */
export const importWordOf = (path: string): string => {
  const stem = nameOf(path.replace(/\/(index|__init__|mod)\.\w+$/, "")).replace(/\.\w+$/, "")
  return wordsOf(stem).toSorted((a, b) => b.length - a.length)[0] ?? stem
}

/** A text's words with a space around each, but for those that it has only where it declares them. */
export const listWords = (text: string, declared: ReadonlyArray<{ readonly name: string }> = []): string => {
  const counts = new Map<string, number>()
  for (const word of wordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1)
  for (const { name } of declared) counts.set(wordOf(name), (counts.get(wordOf(name)) ?? 0) - 1)
  return ` ${[...counts].filter(([, count]) => count > 0).map(([word]) => word).join(" ")} `
}
