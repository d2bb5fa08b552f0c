import xterm from "@xterm/headless"
import fc from "fast-check"
import { expect } from "vitest"
import { makeTheme } from "../../src/render/theme.ts"

export const TRUECOLOR = 2 ** 24

export const canvasOf = (columns, colors = TRUECOLOR, isLight = false) => ({
  columns,
  theme: makeTheme({ colors, isLight })
})

export const canvases = fc.tuple(
  fc.integer({ min: 20, max: 200 }),
  fc.constantFrom(0, 16, 256, TRUECOLOR),
  fc.boolean()
)
  .map(([columns, colors, isLight]) => canvasOf(columns, colors, isLight))

// oxlint-disable-next-line no-control-regex
export const bare = (line) => line.replace(/\x1b\[[\d;]*m/g, "")

export const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""))

/** The cells that a terminal makes of each line. It checks that a line holds only styles, and closes them. */
export const cellsOf = async (lines) => {
  const cols = Math.max(0, ...lines.map((line) => 2 * bare(line).length)) + 2
  const terminal = new xterm.Terminal({ cols, rows: lines.length + 1, allowProposedApi: true })
  await new Promise((resolve) => terminal.write(lines.map((line) => `${line}$\r\n`).join(""), resolve))
  return lines.map((line, y) => {
    expect(bare(line)).not.toMatch(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u)
    const row = terminal.buffer.active.getLine(y)
    const cells = Array.from({ length: cols }, (_, x) => row.getCell(x)).filter((cell) => cell.getChars() !== "")
    expect(cells.pop().isAttributeDefault()).toBe(true)
    return cells
  })
}

export const charsWhere = (cells, test) => cells.filter(test).map((cell) => cell.getChars()).join("")
