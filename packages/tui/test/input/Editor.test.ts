import fc from "fast-check"
import { expect, it } from "vitest"
import { BINDINGS } from "../../src/input/bindings.ts"
import { makeEditor } from "../../src/input/Editor.ts"
import { width } from "../../src/render/text.ts"
import { makeTheme } from "../../src/render/theme.ts"

const theme = { ...makeTheme({ colors: 0, isLight: false }), dim: (text) => text }
const FAMILY = "👨‍👩‍👧"
const LONG = "line\t\x1b[2J \r\n".repeat(1000)

/** `<name>` is a key, `<long>` a paste of 1,000 lines, and the rest is typed a character at a time. */
const play = (script, { columns = 40, maxRows = 5, ...options } = {}) => {
  const editor = makeEditor(options)
  const view = () => editor.view({ columns, maxRows }, theme)
  let wasHandled
  for (const [char, name] of script.matchAll(/<([^>]+)>|./gu)) {
    view()
    wasHandled = editor.handle(
      name === "long" ? { type: "paste", text: LONG } : name ? { type: "key", name } : { type: "text", text: char }
    )
  }
  return { editor, view, wasHandled }
}

const history = ["fix the Parser", "two\nlines", "parse it"]

it.each([
  ["ab<left>c", "ac|b"],
  ["one two<ctrl+a><alt+f>", "one| two"],
  ["src/main.ts<alt+b><alt+b>", "src/|main.ts"],
  ["a src/main.ts <ctrl+w>", "a |"],
  ["a\\<enter>b<shift+enter>c<ctrl+j>d<home>", "a\nb\nc\n|d"],
  [`a${FAMILY}<backspace>`, "a|"],
  ["e\u0301🇳🇿<left><left><ctrl+d>", "|🇳🇿"],
  ["ab<ctrl+t>", "ba|"],
  ["a<ctrl+j>b<ctrl+home><ctrl+k><ctrl+k>", "|b"],
  ["one two three<ctrl+w><ctrl+w>x <ctrl+y>", "one x two three|"],
  ["one<ctrl+u>two<ctrl+u><ctrl+y><alt+y>", "one|"],
  ["one<ctrl+u>two<ctrl+a><ctrl+u><ctrl+k><ctrl+y>", "two|"],
  ["one two<ctrl+_>", "one|"],
  ["one<backspace><backspace><ctrl+_>", "one|"],
  ["one two<ctrl+_><ctrl+_><alt+_>", "one|"],
  ["abcdef<ctrl+j>a<ctrl+j>abcd<up><up>", "abcd|ef\na\nabcd"],
  ["日本語<ctrl+j>abc<up>", "日|本語\nabc"],
  ["a<long><backspace>", "a|"],
  ["a<long><alt+backspace>", "a|"],
  ["<up>", "parse it|"],
  ["<up><up>", "two|\nlines"],
  ["<up><up><up><up>", "fix the Parser|"],
  ["<up><up><up><down><down>", "parse it|"],
  ["draft<left><up><up><down><down><down><down>", "draf|t"],
  ["<up>!<up><down><down>", "parse it!|"],
  ["<ctrl+r>pars<enter>", "parse it|"],
  ["<ctrl+r>pars<ctrl+r><ctrl+r><left>", "fix the Parse|r"],
  ["<ctrl+r>two(<backspace><tab>", "two\nlines|"],
  ["draft<ctrl+r>pars<escape>", "draft|"],
  ["draft<ctrl+r>pars<enter><ctrl+_>", "draft|"],
  ["draft<ctrl+r>nothing<enter>", "draft|"]
])("edits %s", (script, expected) => {
  const { editor } = play(script, { history })
  const before = editor.beforeCursor()
  expect(`${before}|${editor.text().slice(before.length)}`).toBe(expected)
})

it.each([
  ["a<enter>", false],
  ["<escape>", false],
  ["<tab>", false],
  ["a<ctrl+c>", false],
  ["<ctrl+d>", false],
  ["<ctrl+g>", false],
  ["a<ctrl+d>", true],
  ["\\<enter>", true],
  ["<ctrl+r><escape>", true],
  ["<ctrl+r>a<enter>", true]
])("says whether the last key of %s is its own", (script, expected) => expect(play(script).wasHandled).toBe(expected))

it.each([
  ["", {}, [""], [0, 0]],
  ["one two three", { columns: 9 }, ["one two ", "three"], [1, 5]],
  ["one two three<up>", { columns: 9 }, ["one two ", "three"], [0, 5]],
  ["abcd", { columns: 4 }, ["abcd", ""], [1, 0]],
  ["a日本語", { columns: 4 }, ["a日", "本語", ""], [2, 0]],
  ["a<ctrl+j>b<ctrl+j>c<up>", { maxRows: 2 }, ["b", "c"], [0, 1]],
  ["a<ctrl+j>b<ctrl+j>c<up><up>", { maxRows: 2 }, ["a", "b"], [0, 1]],
  ["see <long>", {}, ["see [pasted 1,000 lines]"], [0, 24]],
  ["<long>", { columns: 10 }, ["[pasted 1…", ""], [1, 0]],
  ["\x1b\u202e\u200b\t", {}, ["␛��    "], [0, 7]],
  ["<ctrl+r>pars", { history }, ["parse it", "search history: pars  1 of 2"], [1, 20]],
  ["k日<ctrl+j><up><ctrl+r>", { mask: true, history }, ["••"], [0, 2]]
])(
  "draws %j with %j",
  (script, options, lines, [row, column]) =>
    expect(play(script, options).view()).toEqual({ lines, cursor: { row, column } })
)

it("sends a paste unchanged, also after it was killed, or left for the history", () => {
  const { editor } = play("<long><ctrl+u>a <ctrl+y><up><down> b", { history })
  expect(editor.take()).toBe(`a ${LONG} b`)
  expect(editor.isEmpty()).toBe(true)
  editor.handle({ type: "key", name: "up" })
  expect(editor.text()).toBe(`a ${LONG} b`)
})

it("holds a megabyte as one chip", () => {
  const { editor, view } = play("")
  editor.set("日".repeat(1_000_000))
  expect(view().lines).toEqual(["[pasted 1,000,000 characters]"])
})

it("replaces what is before the cursor", () => {
  const { editor } = play(`<long> @${FAMILY}!<left>`)
  editor.replaceBeforeCursor(`@${FAMILY}`.length, "@a.ts")
  expect(editor.text()).toBe(`${LONG} @a.ts!`)
})

it("takes a pasted secret without its line end, and then forgets it", () => {
  const { editor } = play("old<ctrl+u>", { mask: true })
  editor.handle({ type: "paste", text: "secret\n" })
  expect(editor.take()).toBe("secret")
  for (const name of ["up", "ctrl+_", "ctrl+y"]) editor.handle({ type: "key", name })
  expect(editor.text()).toBe("")
})

it("stays inside its box, with the cursor, whatever is pressed", () => {
  const keys = fc.constantFrom(...[...BINDINGS.keys()].filter((name) => !name.includes(">")), "enter", "escape", "long")
  const step = fc.oneof(
    keys.map((name) => `<${name}>`),
    fc.constantFrom("word", " ", "日本", FAMILY, "\u0301", "\t", "\x1b")
  )
  const size = fc.record({ columns: fc.integer({ min: 1, max: 30 }), maxRows: fc.integer({ min: 1, max: 4 }) })
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: "max" }), size, (steps, { columns, maxRows }) => {
      const { cursor, lines } = play(steps.join(""), { columns, maxRows, history }).view()
      expect(lines.length).toBeLessThanOrEqual(maxRows)
      expect(lines.filter((line) => width(line) > columns || /\p{Cc}/u.test(line))).toEqual([])
      expect(cursor.column).toBeLessThanOrEqual(Math.min(columns - 1, width(lines[cursor.row])))
    }),
    { seed: 1, numRuns: 300 }
  )
})
