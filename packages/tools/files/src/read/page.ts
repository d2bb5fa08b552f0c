/** Numbered lines under a header, as the model sees a file. */
import { byteLength, formatSize, headBytes, Paths, plural } from "@mortise/core"
import type { Excerpt, Selection, Source } from "./Source.ts"

const FOOTER_BYTES = 160

/** Fills at most `maxBytes`. It stops between lines unless the first alone is too long, and says how to go on. */
export const page = (
  { path, stat }: Pick<Source, "path" | "stat">,
  { lines, totalLines }: Excerpt,
  { column, from, to }: Pick<Selection, "from" | "to" | "column">,
  maxBytes: number
): string => {
  const header = `${path} (${plural(totalLines, "line")}, ${isInstructions(path) ? "trusted" : "untrusted"})`
  const out = [header]
  const footer = (shown: string, next: string) =>
    `[Showing ${shown} of ${totalLines}, in ${formatSize(stat.size)}. ${next}]`
  let room = maxBytes - byteLength(header) - FOOTER_BYTES

  for (const [index, line] of lines.entries()) {
    const label = `${from + index}\t`
    const text = visible(line)
    const needed = label.length + byteLength(text) + 1
    if (needed > room && index > 0) break
    if (needed > room) {
      const part = headBytes(text, room - label.length - 1)
      const next = column + part.length
      const shown = `columns ${column}-${next - 1} of line ${from}`
      return [header, label + part, footer(shown, `Continue with start_line=${from} column=${next}.`)].join("\n")
    }
    out.push(label + text)
    room -= needed
  }
  const last = from + out.length - 2
  if (last < Math.min(to, totalLines)) {
    out.push(footer(`lines ${from}-${last}`, `Continue with start_line=${last + 1}.`))
  }
  return out.join("\n")
}

/** Text with NULs and stray bytes made visible. Its length stays the same. */
export const visible = (text: string): string => text.toWellFormed().replaceAll("\0", "␀")

/** A dependency's instruction file is somebody else's, and so is one outside the root. */
const isInstructions = (path: string) =>
  Paths.INSTRUCTION_FILES.includes(Paths.name(path).toLowerCase()) &&
  !/^\/|(^|\/)(node_modules|vendor|third_party|site-packages|\.?venv)\//.test(path)
