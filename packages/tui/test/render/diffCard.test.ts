import { diffChanges } from "@mortise/core"
import fc from "fast-check"
import stringWidth from "string-width"
import { expect, it } from "vitest"
import { diffCard } from "../../src/render/diffCard.ts"
import { loadHighlighter } from "../../src/render/highlight.ts"
import { bare, canvases, canvasOf, cellsOf, charsWhere, textOf, TRUECOLOR } from "./fixture.ts"

const highlighter = await loadHighlighter()
const bytes = (text) => (text === undefined ? undefined : Buffer.from(text))
const write = (path, before, after) => ({ type: "write", path, before: bytes(before), after: bytes(after) })
const remove = (path, text, type) => ({ type: "delete", path, entries: [{ path, bytes: bytes(text), stat: { type } }] })
const card = (changes, canvas = canvasOf(40)) => [...diffCard(diffChanges(changes), canvas, highlighter)]
const picture = (changes) => `\n${card(changes).map(bare).join("\n")}\n`

it("draws an edit with numbers, a gap and a wrapped line", () => {
  const middle = "1\n2\n3\n4\n5\n6\n7\n8\n"
  expect(picture([write("a.ts", `a\n${middle}z`, `b\n${middle}const 名前 = first + second + third\n`)]))
    .toMatchInlineSnapshot(`
      "
      ╭─ a.ts ────────────────────── +2 -2 ─╮
      │  1    - a                           │
      │     1 + b                           │
      │  2  2   1                           │
      │  3  3   2                           │
      │  4  4   3                           │
      ├┄┄ 2 unchanged lines ┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┤
      │  7  7   6                           │
      │  8  8   7                           │
      │  9  9   8                           │
      │ 10    - z                           │
      │ \\ No newline at end of file         │
      │    10 + const 名前 = first +        │
      │     ↳ + second + third              │
      ╰─────────────────────────────────────╯
      "
    `)
})

it("sums up many files, and says what happens to each", () => {
  expect(picture([
    write("a/path/that/is/too/long/for/the/border.ts", undefined, "x\n"),
    remove("old.ts", "y\n"),
    write("crlf", "a\r\n", "a\n"),
    remove("from.ts", "a\n"),
    { ...write("to.ts", undefined, "b\n"), from: "from.ts" },
    write("logo.png", "\0\0\x01", "\0\0\x02"),
    write("empty\n\x1b[2J", undefined, ""),
    write("bom", "a\n", "\ufeffa\n"),
    { type: "mkdir", path: "dir" },
    { type: "move", from: "a", path: "b" },
    remove("link", undefined, "symlink"),
    remove("huge", undefined, "file")
  ])).toMatchInlineSnapshot(`
    "
    10 files and 1 folder (3 edited, 3 new,
    3 deleted, 2 moved) +3 -3
    ╭─────────────────────────────────────╮
    │ New file a/path/that/is/too/long/fo │
    │ r/the/border.ts  +1                 │
    ├─────────────────────────────────────┤
    │ 1 + x                               │
    ╰─────────────────────────────────────╯
    ╭─ Delete file old.ts ─────────── -1 ─╮
    │ 1 - y                               │
    ╰─────────────────────────────────────╯
    ╭─ crlf ────────────────────── +1 -1 ─╮
    │ 1   - a↵                            │
    │   1 + a↵                            │
    │ ↵ Only the line end (LF or CRLF)    │
    │ differs                             │
    ╰─────────────────────────────────────╯
    ╭─ Move from.ts → to.ts ────── +1 -1 ─╮
    │ 1   - a                             │
    │   1 + b                             │
    ╰─────────────────────────────────────╯
    ╭─────────────────────────────────────╮
    │ Change binary file logo.png         │
    │ New empty file empty<U+000A>␛[2J    │
    │ Rewrite bom (same text)             │
    │ New folder dir                      │
    │ Move a → b                          │
    │ Delete link link                    │
    │ Delete file huge (content not       │
    │ shown)                              │
    ╰─────────────────────────────────────╯
    "
  `)
})

it.each([
  ["a  ", "a··"],
  ["a\t", "a→"],
  ["\x1b[2J\x07\x9b", "␛[2J␇<U+009B>"],
  ["a\u200bb\u202e", "a<U+200B>b<U+202E>"],
  ["a\u00a0b", "a<U+00A0>b"],
  ["😀\u{e0041}", "😀<U+E0041>"],
  ["👨‍👩‍👧 ❤️", "👨‍👩‍👧 ❤️"],
  ["\u0301", "◌\u0301"]
])("shows %j", (text, shown) => {
  expect(picture([write("a", undefined, `${text}\n`)])).toContain(`+ ${shown} `)
})

it.each([
  ["total = price * 2", "total = cost * 3", ["price2", "cost3"]],
  ["call(a, b)", "log()\ncall(a, b, c)", ["", "", ", c"]],
  ["\tindent(a)", "  indent(a)", ["→   ", "  "]],
  ["one thing", "entirely(other)", ["", ""]],
  ["名前を書く", "名前を読む", ["書く", "読む"]]
])("marks what differs between %j and %j", async (before, after, expected) => {
  const rows = await cellsOf(card([write("a", `${before}\n`, `${after}\n`)], canvasOf(40, 0)).slice(1, -1))
  expect(rows.map((row) => charsWhere(row, (cell) => cell.isInverse()))).toEqual(expected)
})

it.each([false, true])("fills removed rows with red and added rows with green (light: %s)", async (isLight) => {
  const rows = await cellsOf(card([write("a.ts", "k\nlet a\n", "k\nlet b\n")], canvasOf(40, TRUECOLOR, isLight)))
  const hue = (
    cell
  ) => (cell.isBgDefault() ? "none" : cell.getBgColor() >> 16 > (cell.getBgColor() >> 8 & 255) ? "red" : "green")
  expect(rows.slice(1, -1).map((row) => [...new Set(row.slice(1, -1).map(hue))])).toEqual([
    ["none"],
    ["red"],
    ["green"]
  ])
})

it("uses no colour where there is none", async () => {
  const cells = (await cellsOf(card([write("a.ts", "let a\n", "let b\n"), remove("b", "x")], canvasOf(40, 0)))).flat()
  expect(charsWhere(cells, (cell) => !cell.isFgDefault() || !cell.isBgDefault())).toBe("")
})

it("keeps its shape whatever the text", async () => {
  const pieces = [
    "a",
    "word ",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    "日本",
    "😀",
    "🏽",
    "\u0301",
    "\x1b[31m",
    "\u202e",
    "/*",
    "`",
    "<&"
  ]
  await fc.assert(
    fc.asyncProperty(
      textOf(pieces, 20),
      textOf(pieces, 40),
      textOf(pieces, 40),
      canvases,
      async (path, a, b, canvas) => {
        const lines = card([write(`${path}.ts`, `${a}\n`, b)], canvas)
        await cellsOf(lines)
        expect(lines.filter((line) => stringWidth(line) !== canvas.columns - 1)).toEqual([])
      }
    ),
    { seed: 1, numRuns: 100 }
  )
})

it("loses no character of a long line", () => {
  fc.assert(
    fc.property(textOf(["a", "bc ", "日", "'", "/*", "😀"], 400), canvases, (text, canvas) => {
      const rows = card([write("a.ts", undefined, `${text};\n`)], canvas).map(bare).filter((row) =>
        /^│ [1↳] \+/.test(row)
      )
      expect(rows.map((row) => row.slice(6, -1)).join("").replaceAll(" ", "")).toBe(`${text};`.replaceAll(" ", ""))
    }),
    { seed: 1, numRuns: 40 }
  )
})

it("does the work of a row only when it is asked for", () => {
  let lexed = 0
  const lexer = (text) => (lexed++, { spans: [{ text }], next: lexer })
  const files = diffChanges([write("a", undefined, "line\n".repeat(10_000))])
  const [, first, second] = diffCard(files, canvasOf(40), { lexer: () => lexer })
  expect([bare(first).slice(0, 14), bare(second).slice(0, 14), lexed]).toEqual(["│     1 + line", "│     2 + line", 2])
})
