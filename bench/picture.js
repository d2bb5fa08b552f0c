/** Draws docs/terminal.svg: the screen of a real run, in which only the model is scripted. */
import { writeFileSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { mortise } from "./agent/contenders.js"
import { inTerminal } from "./pty.js"

const [COLUMNS, ROWS, CELL, LINE, MARGIN] = [92, 40, 8.4, 18, 16]
const [PAPER, INK] = ["#0d1117", "#e6edf3"]
const PALETTE = ["#484f58", "#ff7b72", "#3fb950", "#d29922", "#58a6ff", "#bc8cff", "#39c5cf", "#b1bac4"]

const files = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  "src/cart.js": `/** The price of a cart, in cents. */
export const total = (items, discount = 0) => {
  const sum = items.reduce((all, item) => all + item.price, 0)
  return Math.round(sum * (1 - discount))
}
`,
  "test/cart.test.js": `import { equal } from "node:assert/strict"
import test from "node:test"
import { total } from "../src/cart.js"
test("counts quantities", () => equal(total([{ price: 250, quantity: 3 }]), 750))
`
}
const usage = (/** @type {number} */ input, /** @type {number} */ cachedInput) => ({ input, cachedInput, output: 60 })
const edit = { path: "src/cart.js", old_string: "all + item.price,", new_string: "all + item.price * item.quantity," }
const terminal = await inTerminal(mortise, [
  { reasoning: "See what fails.", calls: [{ name: "run_tests", args: {} }], usage: usage(1500, 0) },
  { calls: [{ name: "read_file", args: { path: edit.path } }], usage: usage(1700, 1500) },
  {
    text: "`total` adds each price **once**, whatever the quantity.",
    calls: [{ name: "edit_file", args: edit }],
    usage: usage(1900, 1700)
  }
], {
  files,
  columns: COLUMNS,
  rows: ROWS,
  args: ["--context-window", "128000", "Why does the cart test fail? Fix it."]
})
await terminal.until("do this instead")
await setTimeout(200)

const colorOf = (/** @type {boolean} */ isRgb, /** @type {number} */ value) =>
  isRgb ? `#${value.toString(16).padStart(6, "0")}` : PALETTE[value % 8]
const height = terminal.screen().trimEnd().split("\n").length
const shapes = Array.from({ length: height }, (_, row) => {
  const line = terminal.emulator.buffer.active.getLine(row)
  /** @type {Array<{ column: number, text: string, style: string, paper: string | undefined }>} */
  const runs = []
  for (let column = 0, cell; (cell = line?.getCell(column)); column++) {
    const ink = cell.isFgDefault() ? INK : colorOf(cell.isFgRGB(), cell.getFgColor())
    const paper = cell.isBgDefault() ? undefined : colorOf(cell.isBgRGB(), cell.getBgColor())
    const style = `fill="${ink}"${cell.isBold() ? ' font-weight="bold"' : ""}${cell.isDim() ? ' opacity=".6"' : ""}`
    const last = runs.at(-1)
    if (last?.style === style && last.paper === paper) last.text += cell.getChars() || " "
    else runs.push({ column, text: cell.getChars() || " ", style, paper })
  }
  return runs.map(({ column, paper, style, text }) => {
    const [x, y] = [(/** @type {number} */ at) => (MARGIN + (column + at) * CELL).toFixed(1), MARGIN + row * LINE]
    // Each word is placed by itself, so that any monospaced font keeps to the grid.
    const words = Array.from(
      text.matchAll(/\S+/g),
      ({ 0: word, index }) =>
        `<text x="${x(index)}" y="${y + 14}" textLength="${(word.length * CELL).toFixed(1)}" ${style}>${
          word.replaceAll("&", "&amp;").replaceAll("<", "&lt;")
        }</text>`
    )
    return `${
      paper
        ? `<rect x="${x(0)}" y="${y}" width="${
          (text.length * CELL + 0.5).toFixed(1)
        }" height="${LINE}" fill="${paper}"/>`
        : ""
    }${words.join("")}`
  }).join("")
})
await terminal.close()

writeFileSync(
  new URL("../docs/terminal.svg", import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${Math.ceil(COLUMNS * CELL + 2 * MARGIN)}" height="${
    height * LINE + 2 * MARGIN
  }" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">
<rect width="100%" height="100%" rx="8" fill="${PAPER}"/>
${shapes.filter(Boolean).join("\n")}
</svg>
`
)
