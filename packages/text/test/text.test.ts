import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { decode, decodeNormalized, decoder, encode, utf8 } from "../src/index.ts"

const latin1 = (text) => Buffer.from(text, "latin1")
const stored = (text, charset) => Buffer.from(encode(text, { ...utf8, charset }))
const CODE = "export const total = (items) => items.reduce((sum, item) => sum + item.price, 0)\n".repeat(100)

describe("reading", () => {
  it.each([
    ["plain", Buffer.from("é\n"), "é\n", { charset: "utf-8", bom: false }],
    ["a UTF-8 mark", Buffer.from("\ufeffa\r\n"), "a\r\n", { charset: "utf-8", bom: true }],
    ["UTF-16LE", Buffer.from("\ufeff🙂\n", "utf16le"), "🙂\n", { charset: "utf-16le", bom: true }],
    ["UTF-16LE with no NUL", Buffer.from("\ufeff日本語", "utf16le"), "日本語", { charset: "utf-16le", bom: true }],
    ["UTF-16BE", Buffer.from("\ufeffé\n", "utf16le").swap16(), "é\n", { charset: "utf-16be", bom: true }],
    ["UTF-16 with no mark", Buffer.from("hello\n", "utf16le"), "hello\n", { charset: "utf-16le", bom: false }],
    ["Latin-1", latin1("café"), "café", { charset: "windows-1252" }],
    ["a Spanish word", latin1("señal: red\n"), "señal: red\n", { charset: "windows-1252" }],
    ["Windows-1252", latin1("say \x93hi\x94 for 5 \x80\n"), "say “hi” for 5 €\n", { charset: "windows-1252" }],
    ["Shift-JIS", Buffer.from("2f2f208d878c7682f0955c8ea682b782e90a", "hex"), "// 合計を表示する\n", {
      charset: "shift_jis"
    }],
    ["a stray byte", Buffer.from([0xe9, ...Buffer.from("\ngröße")]), "\ufffd\ngröße", { charset: "utf-8" }],
    ["a NUL in source", Buffer.from(`${CODE}"\0"`.slice(-900)), `${CODE}"\0"`.slice(-900), { charset: "utf-8" }],
    ["text that starts as a bitmap does", Buffer.from("BMW\n"), "BMW\n", { charset: "utf-8" }],
    ["CR line ends", Buffer.from("a\rb\r"), "a\rb\r", { lineBreak: "\r" }],
    ["a lone CR among LFs", Buffer.from("a\rb\n"), "a\rb\n", { lineBreak: "\n" }],
    ["a coloured log", Buffer.from("\x1b[31mred\x1b[0m".repeat(9)), "\x1b[31mred\x1b[0m".repeat(9), { bom: false }]
  ])("reads %s", (_, bytes, text, format) => {
    expect(decode(bytes)).toMatchObject({ text, format })
  })

  it.each([
    ["shift_jis", "注文の合計金額を計算して、画面に表示します。"],
    ["euc-jp", "注文の合計金額を計算して、画面に表示します。"],
    ["gbk", "计算订单的总价，并在页面上显示结果。"],
    ["big5", "計算訂單的總價，並在頁面上顯示結果。"],
    ["euc-kr", "주문의 합계를 계산하여 화면에 표시합니다."],
    ["windows-1252", "Berechnet die Größe für alle Einträge."]
  ])("reads one comment in %s amid much code", (charset, comment) => {
    const text = `// Totals\n${CODE}// ${comment}\n${CODE}`
    expect(decode(stored(text, charset))).toMatchObject({ text, format: { charset } })
  })

  it.each(["\0\x01\x02PK", "%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "\xff\xfe\0\0a\0\0\0", "\x89PNG\r\n\x1a\n\0"])(
    "takes %j for binary",
    (bytes) => expect(decode(latin1(bytes))).toBeUndefined()
  )

  it("gives the graph the same lines", () => {
    expect(["a\r\nb\rc\n", "a\rb\r"].map((text) => decodeNormalized(Buffer.from(text)))).toEqual([
      "a\nb\rc\n",
      "a\nb\n"
    ])
  })
})

const piece = fc.oneof(
  fc.uint8Array({ min: 7, maxLength: 4 }),
  fc.string({ unit: "grapheme" }).map((text) => Buffer.from(text))
)
const anyFile = fc.tuple(fc.constantFrom("", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"), fc.array(piece))
  .map(([mark, pieces]) => Buffer.concat([latin1(mark), ...pieces]))

it("decodes the same text wherever the chunks are cut", () => {
  fc.assert(
    fc.property(anyFile, fc.integer({ min: 1, max: 7 }), (bytes, size) => {
      const whole = decode(bytes)
      fc.pre(whole !== undefined)
      const next = decoder(whole.format)
      let text = ""
      for (let at = 0; at < bytes.length; at += size) text += next(bytes.subarray(at, at + size))
      expect(text + next()).toBe(whole.text)
    }),
    { seed: 2, numRuns: 1000 }
  )
})

describe("writing", () => {
  it("gives back the very bytes that it read, or refuses", () => {
    let refused = 0
    fc.assert(
      fc.property(anyFile, (bytes) => {
        const file = decode(bytes)
        fc.pre(file !== undefined)
        const written = encode(file.text, file.format, bytes)
        if ("problem" in written) refused++
        return "problem" in written || bytes.equals(written)
      }),
      { seed: 1, numRuns: 2000 }
    )
    expect(refused).toBeLessThan(20)
  })

  /** Among these are stray bytes, second codes of one character, and characters whose last byte is a backslash. */
  it.each([
    ["utf-8", ["c3b6", "efbfbd", "e9", "ff", "e282"]],
    ["shift_jis", ["955c", "8790", "81e0", "ed40", "fa5c", "a0"]],
    ["gbk", ["bcc6", "815c", "80", "a2e3", "81308130", "ff"]],
    ["big5", ["a451", "a2cc", "b35c", "8740", "80"]],
    ["windows-1253", ["e1", "aa", "d2"]]
  ])("keeps every byte of %s outside the lines that an edit replaces", (charset, codes) => {
    const line = fc.array(fc.constantFrom(...codes, "61", "5c"), { maxLength: 3 })
    let accepted = 0
    fc.assert(
      fc.property(fc.array(line, { minLength: 1, maxLength: 6 }), fc.nat(), fc.nat(2), (codesOfLines, pick, count) => {
        const lines = codesOfLines.map((each, index) => Buffer.from(`3${index}20${each.join("20")}200a`, "hex"))
        const at = pick % lines.length
        const { format, text } = decode(Buffer.concat(lines), charset)
        const edited = text.split(/(?<=\n)/).toSpliced(at, count, "new\n").join("")
        const written = encode(edited, format, Buffer.concat(lines))
        // Only an edit that removes something may be refused.
        if ("problem" in written) return count > 0
        accepted++
        expect(written).toEqual(Buffer.concat(lines.toSpliced(at, count, Buffer.from("new\n"))))
      }),
      { seed: 3, numRuns: 500 }
    )
    expect(accepted).toBeGreaterThan(300)
  })

  it("refuses to guess which of two stray bytes was moved", () => {
    const bytes = latin1("one \xe9\ntwo \xe8\n")
    expect(encode("two \ufffd\none \ufffd\n", utf8, bytes)).toHaveProperty("problem")
  })

  it.each([["windows-1252", "赤"], ["shift_jis", "¥"], ["gbk", "🙂"]])(
    "says that %s cannot hold %s",
    (charset, unfit) => {
      expect(encode(`a${unfit}`, { ...utf8, charset }).problem).toContain(`cannot hold "${unfit}"`)
    }
  )
})
