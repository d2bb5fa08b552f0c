import fc from "fast-check"
import stringWidth from "string-width"
import { expect, it } from "vitest"
import { clean, graphemes, oneLine, truncate, width, wrap } from "../../src/render/text.ts"
import { bare, canvasOf, cellsOf, charsWhere, textOf } from "./fixture.ts"

const { accent, bold, underline } = canvasOf(80).theme

it.each([
  "abc",
  "日本語ｶﾞ",
  "한글",
  "한글".normalize("NFD"),
  "e\u0301",
  "👨‍👩‍👧👍🏽🇯🇵",
  "❤️❤",
  "1️⃣",
  "a\u200bb",
  "हिंदी",
  "ภาษาไทยที่",
  "⚡◽✓"
])(
  "measures %s as string-width does",
  (text) => expect(width(bold(text))).toBe(stringWidth(text))
)

it("measures each symbol as string-width does", () => {
  const symbols = Array.from({ length: 0x1000 }, (_, index) => String.fromCharCode(0x2000 + index))
  expect(symbols.filter((symbol) => width(symbol) !== stringWidth(symbol))).toEqual([])
})

it("finds the graphemes of a long text", () => {
  const texts = textOf(["a", "日", "e\u0301", "👨‍👩‍👧", "🇯🇵", "😀", "が".normalize("NFD")], 400)
  fc.assert(
    fc.property(texts, (text) => {
      expect(graphemes(text)).toEqual(Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment))
    }),
    { seed: 1, numRuns: 40 }
  )
})

it("makes outside text fit to show", () => {
  expect(clean("a\tb\x1b[2J\r\nc")).toBe("a    b␛[2J\nc")
  expect(oneLine(" a \n\n  b\n")).toBe("a ⏎ b")
})

it.each([["abcd", 4, "abcd"], ["abcde", 4, "abc…"], ["日本語", 4, "日…"], ["ab", 1, "…"], ["ab", 0, ""]])(
  "truncates %s to %i cells",
  async (text, columns, expected) => {
    const line = truncate(bold(text), columns)
    await cellsOf([line])
    expect(bare(line)).toBe(expected)
  }
)

it.each([
  ["one two three", 7, ["one two", "three"]],
  ["  one two", 6, ["  one", "two"]],
  ["a bcdefgh", 4, ["a bc", "defg", "h"]],
  ["日本語", 3, ["日", "本", "語"]],
  ["abcd    ", 4, ["abcd"]]
])("wraps %j at %i", (text, columns, expected) => expect(wrap(text, columns)).toEqual(expected))

it("keeps every character and its style when it wraps", async () => {
  const lines = textOf(["a", " ", "日", "word ", bold("B B"), underline(`U${accent("U U")} U`), accent("c ")], 30)
  await fc.assert(
    fc.asyncProperty(lines, fc.integer({ min: 2, max: 20 }), async (line, columns) => {
      const rows = wrap(line, columns)
      expect(Math.max(...rows.map(width))).toBeLessThanOrEqual(columns)
      const look = (some) =>
        [() => true, (cell) => cell.isBold(), (cell) => cell.isUnderline(), (cell) => cell.isFgPalette()]
          .map((test) => charsWhere(some.flat(), test).replaceAll(" ", ""))
      expect(look(await cellsOf(rows))).toEqual(look(await cellsOf([line])))
    }),
    { seed: 1, numRuns: 60 }
  )
})
