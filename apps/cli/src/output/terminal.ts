/** All writing to the user. Text from files, commands and models is shown, never obeyed by the terminal. */
import { harmless } from "@mortise/frontend"

/** A result. A program that reads it gets it unchanged. */
export const printResult = (text: string): void =>
  void process.stdout.write(process.stdout.isTTY ? harmless(text) : text)

/** JSON escapes most control characters itself. This does the rest, the separators that some readers split on, and the `##[` of CI runners. */
export const printJson = (value: unknown): void =>
  void process.stdout.write(
    `${
      JSON.stringify(value).replace(
        /[\x7f-\x9f\u2028\u2029]|#(?=#[a-z]*\[)/g,
        (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`
      )
    }\n`
  )

const COLORS = { dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 }

export type Color = keyof typeof COLORS

/** Progress, warnings and errors. `colorOf` picks a colour for each line, where the terminal has them. */
export const printProgress = (text: string, colorOf?: (line: string) => Color | undefined): void => {
  const safe = harmless(text)
  const paint = (line: string) => {
    const color = colorOf?.(line)
    return color ? `\x1b[${COLORS[color]}m${line}\x1b[0m` : line
  }
  process.stderr.write(
    colorOf && process.stderr.isTTY && process.stderr.hasColors() ? safe.replace(/.+/g, paint) : safe
  )
}

/** `measure` gives a cell's width, where that may differ from its length. */
export const table = (rows: ReadonlyArray<ReadonlyArray<string>>, measure = (cell: string) => cell.length): string => {
  const widths: Array<number> = []
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, measure(cell))))
  const padded = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - measure(cell))
  return rows.map((row) => `${row.map(padded).join("  ").trimEnd()}\n`).join("")
}
