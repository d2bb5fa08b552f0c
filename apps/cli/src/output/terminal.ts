/** All writing to the user. Text from files, commands and models is shown, never obeyed by the terminal. */

// oxlint-disable-next-line no-control-regex
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** Replaces control characters, and those that reverse the direction of text, with visible ones. */
export const harmless = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(
    CONTROL,
    (char) => (char < " " ? String.fromCharCode(0x2400 + char.charCodeAt(0)) : "\ufffd")
  )

/** A result. A program that reads it gets it unchanged. */
export const printResult = (text: string): void =>
  void process.stdout.write(process.stdout.isTTY ? harmless(text) : text)

/** JSON escapes most control characters itself. This does the rest, and the separators that some readers split on. */
export const printJson = (value: unknown): void =>
  void process.stdout.write(
    `${
      JSON.stringify(value).replace(
        /[\x7f-\x9f\u2028\u2029]/g,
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

export const table = (rows: ReadonlyArray<ReadonlyArray<string>>): string => {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  return rows.map((row) => `${row.map((cell, column) => cell.padEnd(width(column))).join("  ").trimEnd()}\n`).join("")
}

/** In local time, as 2026-01-31 14:05. */
export const formatTime = (iso: string): string => new Date(iso).toLocaleString("sv").slice(0, 16)
