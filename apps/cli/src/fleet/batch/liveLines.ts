/** Lines at the bottom of a terminal that are drawn over, below those that stay. All go to standard error. */
import { oneLine, truncate } from "@mortise/tui/text"
import { printProgress } from "../../output/terminal.ts"

export interface LiveLines {
  readonly isLive: boolean
  /** It stays. */
  readonly say: (text: string) => void
  /** In place of those shown before. Anywhere but on a terminal, it does nothing. */
  show(lines: ReadonlyArray<string>): void
}

export const makeLiveLines = (): LiveLines => {
  const isLive = process.stderr.isTTY && process.env["TERM"] !== "dumb"
  let shown: ReadonlyArray<string> = []

  const show = (lines: ReadonlyArray<string>) => {
    if (!isLive) return
    // Ctrl-C is echoed on the line below them.
    const erase = shown.length > 0 ? `\r\x1b[${shown.length}A\x1b[J` : ""
    const fitted = lines.map((line) => truncate(line.replace(/\S.*/s, oneLine), (process.stderr.columns || 80) - 1))
    if (fitted.join("\n") === shown.join("\n")) return
    shown = fitted
    process.stderr.write(erase + shown.map((line) => `${line}\n`).join(""))
  }

  const say = (text: string) => {
    const below = shown
    show([])
    printProgress(`${text}\n`)
    show(below)
  }
  return { isLive, say, show }
}
