import { expect, it } from "vitest"
import { loadHighlighter } from "../../src/render/highlight.ts"
import { background, foreground } from "../../src/render/palette.ts"
import { canvasOf, TRUECOLOR } from "./fixture.ts"

const highlighter = await loadHighlighter()

/** The last line of `code`, with each coloured span as `kind(text)`. */
const lastLine = (name, code) =>
  code.split("\n").reduce(({ next }, line) => next(line), { next: highlighter.lexer(name) })
    .spans.map(({ syntax, text }) => (syntax ? `${syntax}(${text})` : text)).join("")

it.each([
  ["ts", "return a < 1 && '&amp;'", "keyword(return) a < constant(1) && string('&amp;')"],
  ["src/A.B.PY", "pass", "keyword(pass)"],
  ["docker/Dockerfile.dev", "FROM x", "keyword(FROM) x"],
  [".bashrc", "# note", "comment(# note)"],
  ["notes.unknown", "return 1", "return 1"],
  ["constructor", "return 1", "return 1"],
  ["", "return 1", "return 1"],
  ["ts", `/*\n${"words\n".repeat(500)}return */ 1`, "comment(return */) constant(1)"],
  ["ts", "/*\n*/\nreturn", "keyword(return)"],
  ["ts", "x = `a\n${\n1}\nreturn` + 1", "string(return`) + constant(1)"],
  ["py", 'x = """\n\npass', "string(pass)"],
  ["sh", "cat <<EOF\na\nEOF\nif", "keyword(if)"],
  ["js", "Don't\nreturn", "keyword(return)"],
  ["tsx", "  </div>", "  </tag(div)>"],
  ["ts", "1,".repeat(300), "1,".repeat(300)],
  ["ts", `${"`${\n".repeat(250)}1`, "constant(1)"]
].map((row, index) => [index, ...row]))("reads case %i, as %s", (_, name, code, expected) => {
  expect(lastLine(name, code)).toContain(expected)
})

it.each([false, true])("has colours that read on red and green (light: %s)", (isLight) => {
  const { theme } = canvasOf(80, TRUECOLOR, isLight)
  const luminance = (style) =>
    style.split(";").slice(2).reduce(
      (sum, value, index) => sum + [0.2126, 0.7152, 0.0722][index] * ((value / 255 + 0.055) / 1.055) ** 2.4,
      0.05
    )
  for (const syntax of ["plain", "keyword", "string", "comment", "constant", "name", "type", "tag", "removed"]) {
    for (const [change, part] of [["added", "line"], ["added", "word"], ["removed", "line"], ["removed", "word"]]) {
      const ratio = luminance(foreground(theme, syntax)) / luminance(background(theme, change, part))
      expect(Math.max(ratio, 1 / ratio), `${syntax} on ${change} ${part}`).toBeGreaterThan(4.5)
    }
  }
})
