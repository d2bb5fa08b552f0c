import fc from "fast-check"
import { expect, it } from "vitest"
import { loadHighlighter } from "../../src/render/highlight.ts"
import { makeMarkdownStream, renderMarkdown } from "../../src/render/markdown.ts"
import { width } from "../../src/render/text.ts"
import { bare, canvases, canvasOf, cellsOf, charsWhere, textOf } from "./fixture.ts"

const highlighter = await loadHighlighter()
const canvas = canvasOf(24)
const shown = (text, columns = 24) => renderMarkdown(text, canvasOf(columns), highlighter).map(bare).join("\n")
const RULE = "─".repeat(24)

it.each([
  "snake_case and _private and a_b_c",
  "a * b * c, 2*3*4, x**2 + y**2, f(*args, **kwargs)",
  'Array<T>, <div class="a">, <!-- note -->, a < b > c',
  "__init__.py",
  "src/**/*.ts and lib/**/*.js",
  "*.ts,*.js and src/*",
  "handlers[name](event), a[0][1], [x]",
  "~/a and ~/b, ~5~",
  "C:\\Users\\me, AT&T, &unknown; #1",
  "https://example.com/a_b_c?x=1&copy=2"
])("leaves %s as it is", (text) => expect(shown(text, 80)).toBe(text))

it.each([
  ["\n\n# One #\ntext\n## Two\n\n\n\nmore\n\n", "One\ntext\n\nTwo\n\nmore"],
  ["Title\n===\na", "Title\na"],
  ["a\r\nb\\\nc<br>d", "a\nb\nc\nd"],
  ["**a\nb** `*c*` \\*d\\*", "a\nb *c* *d*"],
  ["[docs](http://a.b/c)", "docs (http://a.b/c)"],
  ["![alt](a.png) <http://a>", "alt (a.png) http://a"],
  ["&lt;&amp;lt; `&lt;`", "<&lt; &lt;"],
  ["\x1b[2J &#27;[2J &#x9b;", "␛[2J ␛[2J \ufffd"],
  ["[a](&#27;c) &#9999999;", "a (&#27;c) &#9999999;"],
  ["- one two three four five six\n  - b\n    - c\n- d", "• one two three four\n  five six\n  ◦ b\n    ▪ c\n• d"],
  ["9. a\n  - b\n10. c\n\n    d\n\ne", "9. a\n   ◦ b\n10. c\n\n    d\n\ne"],
  ["- [ ] a\n- [x] b", "☐ a\n☑ b"],
  ["> a\n>\n> - b\n> > c\n\nd", "│ a\n│\n│ • b\n│ │ c\n\nd"],
  ["a\n* * *", `a\n${RULE}`],
  ["1. a\n   ```\n   if x:\n\n     *y*\n   ```\n   b", `1. a\n${RULE}\nif x:\n\n  *y*\n${RULE}\n   b`],
  ["````\n```\n# a\n```\n````", `${RULE}\n\`\`\`\n# a\n\`\`\`\n${RULE}`],
  [`\`\`\`\n${"word ".repeat(900)}`, `${RULE}\n${"word ".repeat(900)}\n${RULE}`],
  ["a\n\n    *code*", "a\n\n    *code*"],
  ["| a | 日本 |\n|--:|---|\n| `x|y` | z |\nend", "  a │ 日本\n────┼─────\nx|y │ z\nend"],
  ["a|b\n-|-\nx|y|z\nx|", "a │ b\n──┼──────\nx │ y | z\nx │"],
  ["a|b\n-|-\nx|one two three four five six", `a │ b\n──┼${"─".repeat(21)}\nx │ one two three four\n  │ five six`],
  ["a|b\n-|-\nunbreakable|unbreakable", `${"─".repeat(20)}\na: unbreakable\nb: unbreakable`]
].map((row, index) => [index, ...row]))("draws case %i", (_, text, expected) => expect(shown(text)).toBe(expected))

it("styles text, nested too", async () => {
  const [heading, text, , code] = await cellsOf(
    renderMarkdown("# a **b** c\n*d `e`* ~~f~~ **g**\n```js\nlet x", canvas, highlighter)
  )
  expect(charsWhere(heading, (cell) => cell.isBold())).toBe("a b c")
  expect(["isItalic", "isFgPalette", "isStrikethrough", "isBold"].map((is) => charsWhere(text, (cell) => cell[is]())))
    .toEqual(["d e", "e", "f", "g"])
  expect(charsWhere(code, (cell) => cell.isFgRGB())).toBe("let")
})

it("wraps a huge paragraph as if it had come whole", () => {
  expect(shown("ab **cd ef** gh ".repeat(400), 23)).toBe(Array(200).fill("ab cd ef gh ab cd ef gh").join("\n"))
})

it("shows the unfinished rest without making it final", () => {
  const stream = makeMarkdownStream(highlighter)
  const step = (delta) => [stream.push(delta, canvas).map(bare), stream.pending(canvas).map(bare)]
  expect(step("- a **b**")).toEqual([[], ["• a b"]])
  expect(step("\n```\nco")).toEqual([["• a b", RULE], ["co"]])
  expect(step("de\n``")).toEqual([["code"], []])
  expect(stream.push("`", canvas)).toEqual([])
  expect(stream.end(canvas).map(bare)).toEqual([RULE])
})

it.each([
  ["a paragraph", "", "some *words* "],
  ["a word", "", "日本"],
  ["unclosed marks", "", "*a `b\n"],
  ["invisible text", "a", "\u200b"],
  ["code", "```ts\n/*\n", "let a\n"],
  ["a line of code", "```ts\n", "a + "],
  ["a table", "a|b\n-|-\n", "c|d\n"],
  ["a list", "", "- a\n"]
])("holds back little of %s, however long", (_, start, unit) => {
  const stream = makeMarkdownStream(highlighter)
  stream.push(start + unit.repeat(12_000 / unit.length), canvas)
  expect(stream.pending(canvas).map(bare).join("").length).toBeLessThan(6000)
})

const PIECES = [
  ..."a|word | |\n|\n|\n\n|\r\n|\t|*|**|_|`|~~|# |- |1. |  |> |[ ] |[a](b)|<T>|\\|---|===|日本|😀|\x1b[2J|&#27;|&#10;"
    .split("|"),
  "a|b\n-|-\n",
  "|",
  "long *text* ".repeat(90),
  "😀".repeat(600)
]

it("gives the same lines however the text is cut", () => {
  const texts = textOf([...PIECES, "\n```ts\n", "\n```\n", "/*"], 40)
  fc.assert(
    fc.property(texts, fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }), canvases, (text, sizes, any) => {
      const stream = makeMarkdownStream(highlighter)
      const lines = []
      for (let [at, turn] = [0, 0]; at < text.length; turn++) {
        lines.push(...stream.push(text.slice(at, at += sizes[turn % sizes.length]), any))
        if (turn % 16 === 0) stream.pending(any)
      }
      expect([...lines, ...stream.end(any)]).toEqual(renderMarkdown(text, any, highlighter))
    }),
    { seed: 1, numRuns: 50 }
  )
})

it("fits prose to the width, and holds nothing but closed styles", async () => {
  await fc.assert(
    fc.asyncProperty(textOf(PIECES, 30), canvases, async (text, any) => {
      const lines = renderMarkdown(text, any)
      await cellsOf(lines)
      const mayHoldCode = /```|~~~| {4}|\t/.test(text)
      expect(lines.filter((line) => !mayHoldCode && width(line) > any.columns)).toEqual([])
    }),
    { seed: 1, numRuns: 60 }
  )
})
