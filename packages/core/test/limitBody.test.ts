import fc from "fast-check"
import { expect, it } from "vitest"
import { AnswerTooLarge, limitBody } from "../src/index.ts"

const read = (text, size, limit) => {
  const chunks = text.match(new RegExp(`[^]{1,${size}}`, "g")).map((part) => Buffer.from(part))
  return limitBody(new Response(ReadableStream.from(chunks)), limit).text().catch((error) => error)
}

it("passes a body at the limit, and fails one over it", async () => {
  expect(await read("0123456789", 3, { maxBytes: 10 })).toBe("0123456789")
  expect(await read("0123456789", 3, { maxBytes: 9 })).toBeInstanceOf(AnswerTooLarge)
})

it("bounds each event of a stream, with any line end and wherever the chunks are cut", async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("\n", "\r\n", "\r"), fc.integer({ min: 1, max: 200 }), async (end, size) => {
      const limit = { maxBytes: 30, perEvent: true }
      const small = `data: one${end}data: two${end}${end}`.repeat(5)
      expect(await read(small, size, limit)).toBe(small)
      expect(await read(small + `data: on${end}`.repeat(5) + end, size, limit)).toBeInstanceOf(AnswerTooLarge)
    }),
    { seed: 1, numRuns: 200 }
  )
})
