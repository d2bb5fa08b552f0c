import { expect, it } from "vitest"
import { rowsOf } from "../page/chat/diffRows.ts"

it("numbers a hunk's rows, and marks words only in lines that are alike", () => {
  const lines = [
    ["context", "{"],
    ["removed", "let old = 1"],
    ["added", "// Why."],
    ["added", "let young = 1"]
  ] as const
  const rows = rowsOf({ oldStart: 5, newStart: 7, lines: lines.map(([type, text]) => ({ type, text })) }, Infinity)
  expect(rows.map((row) => [row.oldNumber, row.newNumber, ...row.marks.map((range) => row.text.slice(...range))]))
    .toEqual([[5, 7], [6, undefined, "old"], [undefined, 8], [undefined, 9, "young"]])
})
