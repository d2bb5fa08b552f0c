/** A progress bar on standard error. It appears only on a terminal, and only once the work has taken a moment. */
import type { Progress } from "@mortise/codegraph"

const DELAY_MS = 200
const FRAME_MS = 80
const LABELS = { parse: "Parsing", resolve: "Resolving" }

export const makeProgressBar = () => {
  let nextFrame = Date.now() + DELAY_MS
  let isShown = false
  const clear = () => {
    if (isShown) process.stderr.write("\r\x1b[K")
    isShown = false
  }

  const show = ({ done, phase, total }: Progress) => {
    if (done === total) return clear()
    if (!process.stderr.isTTY || process.env["TERM"] === "dumb" || Date.now() < nextFrame) return
    nextFrame = Date.now() + FRAME_MS
    const counts = `${done}/${total}`
    const width = Math.max(0, Math.min(30, (process.stderr.columns || 80) - counts.length - 12))
    const filled = Math.floor((width * done) / total)
    process.stderr.write(
      `\r${LABELS[phase].padEnd(10)}${"█".repeat(filled)}${"░".repeat(width - filled)} ${counts}\x1b[K`
    )
    isShown = true
  }

  return { show, clear }
}
