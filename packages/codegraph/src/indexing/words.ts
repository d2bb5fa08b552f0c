/** What stands in for a file's calls where they are not indexed: the words that it has, since a call spells its name. */
import { hash53 } from "../hash.ts"

const WORD = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/gu

/** The key of every word, for a file that was not read at all. */
export const ANY_WORD = 0

/** A name's marks, as in `#count` or `empty?`, are no part of its word. */
export const wordOf = (name: string): string => /[\p{L}\p{M}\p{N}_]+/u.exec(name)?.[0] ?? name

export const wordKeyOf = (name: string): number => hash53(name.match(WORD)?.[0] ?? name)

/** The keys of a text's words, but for those that it has only where it declares them. */
export const wordKeysIn = (text: string, declared: ReadonlyArray<{ readonly name: string }> = []): Array<number> => {
  const counts = new Map<string, number>()
  for (const word of text.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1)
  for (const { name } of declared) counts.set(name, (counts.get(name) ?? 0) - 1)
  return [...counts].filter(([, count]) => count > 0).map(([word]) => hash53(word))
}
