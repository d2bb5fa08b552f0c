import fc from "fast-check"
import { expect, it } from "vitest"
import { requiredWords } from "../src/search/patterns.ts"

it.each([
  ["(func|function) \\w+Session\\b", ["Session"]],
  ["^import .* from|requires?\\(", ["import", "require"]],
  ["one|.", undefined],
  ["(?x)a long word", undefined],
  ["\\p{Greek}", undefined]
])("every match of %s holds one of %j", (pattern, words) => {
  expect(requiredWords({ pattern, literal: false })).toEqual(words)
})

it("never asks for a word that a match can do without", () => {
  const part = fc.constantFrom(
    ..."aaa aab bbb a b ? * + {0} {0,2} | ( ) (?: [ab] [ ] . \\w \\| \\\\ \\( \\]".split(" ")
  )
  const texts = ["", "a", "b", "aa", "ab", "bb", "aaa", "aab", "bbb", "aaaa", "aaab", "aabbb", "aaaaa", "aa|", "bb\\"]
  let checked = 0
  fc.assert(
    fc.property(fc.array(part, { maxLength: 6 }), (parts) => {
      const pattern = parts.join("")
      const words = requiredWords({ pattern, literal: false })
      const regex = words && compile(pattern)
      if (!regex) return true
      checked++
      return texts.every((text) => !regex.test(text) || words.some((word) => text.includes(word)))
    }),
    { seed: 1, numRuns: 20_000 }
  )
  expect(checked).toBeGreaterThan(500)
})

const compile = (pattern) => {
  try {
    return new RegExp(pattern)
  } catch {
    return undefined
  }
}
