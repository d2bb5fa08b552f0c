import type { TextFormat } from "./detect.ts"

/** Splits text into lines that keep their line ends. */
export const splitLines = (text: string, lineBreak: TextFormat["lineBreak"]): Array<string> => {
  const lines: Array<string> = []
  for (let start = 0; start < text.length;) {
    const end = text.indexOf(lineBreak, start) + 1 || text.length
    lines.push(text.slice(start, end))
    start = end
  }
  return lines
}

export const withoutLineEnd = (line: string): string =>
  line.endsWith("\r\n") ? line.slice(0, -2) : line.endsWith("\n") || line.endsWith("\r") ? line.slice(0, -1) : line
