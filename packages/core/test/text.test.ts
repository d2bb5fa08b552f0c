import fc from "fast-check"
import { expect, it } from "vitest"
import { byteLength, headBytes, tailBytes } from "../src/index.ts"

it("cuts text as late as it can without splitting a character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.nat(30), (text, limit) => {
      const [head, tail] = [headBytes(text, limit), tailBytes(text, limit)]
      expect([text.startsWith(head), text.endsWith(tail)]).toEqual([true, true])
      for (const part of [head, tail]) {
        expect(part.isWellFormed()).toBe(true)
        expect(byteLength(part)).toBeLessThanOrEqual(limit)
        expect(byteLength(part)).toBeGreaterThanOrEqual(Math.min(byteLength(text), limit - 3))
      }
    }),
    { seed: 3, numRuns: 500 }
  )
})
