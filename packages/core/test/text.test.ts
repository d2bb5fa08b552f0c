import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { byteLength, headBytes, tailBytes, TextFormat } from "../src/index.ts"

const latin1 = (text) => Buffer.from(text, "latin1")

describe("text formats", () => {
  it.each([
    ["plain", Buffer.from("é\n"), "é\n", { charset: "utf-8", bom: false }],
    ["a UTF-8 mark", Buffer.from("\ufeffa\r\n"), "a\r\n", { charset: "utf-8", bom: true }],
    ["UTF-16LE", Buffer.from("\ufeff🙂\n", "utf16le"), "🙂\n", { charset: "utf-16le", bom: true }],
    ["UTF-16BE", Buffer.from("\ufeffé\n", "utf16le").swap16(), "é\n", { charset: "utf-16be", bom: true }],
    ["UTF-16 with no mark", Buffer.from("hello\n", "utf16le"), "hello\n", { charset: "utf-16le", bom: false }],
    ["Latin-1", latin1("café"), "café", { charset: "latin1" }],
    ["Windows-1252", latin1("\x93hi\x94 \x80"), "“hi” €", { charset: "windows-1252" }],
    ["UTF-8 with a stray byte", Buffer.from([...Buffer.from("éé"), 0xff]), "éé\udcff", { charset: "utf-8" }],
    ["CR line ends", Buffer.from("a\rb\r"), "a\rb\r", { lineBreak: "\r" }],
    ["a lone CR among LFs", Buffer.from("a\rb\n"), "a\rb\n", { lineBreak: "\n" }],
    ["a coloured log", Buffer.from("\x1b[31mred\x1b[0m".repeat(9)), "\x1b[31mred\x1b[0m".repeat(9), { bom: false }]
  ])("reads %s", (_, bytes, text, format) => {
    expect(TextFormat.decode(bytes)).toMatchObject({ text, format })
  })

  it.each(["\0\x01\x02PK", "%PDF-1.7\n", "\xff\xfe\0\0a\0\0\0", "\xff\xfea"])("takes %j for binary", (bytes) => {
    expect(TextFormat.decode(latin1(bytes))).toBeUndefined()
  })

  const piece = fc.oneof(
    fc.uint8Array({ min: 7, maxLength: 4 }),
    fc.string({ unit: "grapheme" }).map((text) => Buffer.from(text))
  )
  const file = fc.tuple(fc.constantFrom("", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"), fc.array(piece))
    .map(([mark, pieces]) => Buffer.concat([latin1(mark), ...pieces]))

  it("writes back the very bytes that it read", () => {
    fc.assert(
      fc.property(file, (bytes) => {
        const decoded = TextFormat.decode(bytes)
        fc.pre(decoded !== undefined)
        expect(TextFormat.encode(decoded.text, decoded.format)).toEqual(bytes)
      }),
      { seed: 1, numRuns: 2000 }
    )
  })

  it("decodes the same text wherever the chunks are cut", () => {
    fc.assert(
      fc.property(file, fc.integer({ min: 1, max: 7 }), (bytes, size) => {
        const whole = TextFormat.decode(bytes)
        fc.pre(whole !== undefined)
        const decode = TextFormat.decoder(whole.format)
        let text = ""
        for (let at = 0; at < bytes.length; at += size) text += decode(bytes.subarray(at, at + size))
        expect(text + decode()).toBe(whole.text)
      }),
      { seed: 2, numRuns: 1000 }
    )
  })
})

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
