/**
 * Searches the files that ripgrep cannot read as `read_file` does. Their text is piped through one run of it, one
 * file after another, so that a pattern means the same in every file.
 */
import { type FileMatches, type GrepQuery, TextFormat } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { setImmediate } from "node:timers/promises"
import { HeldLines, parseRecord } from "./output.ts"
import { patternFlags } from "./patterns.ts"
import { records, type Run } from "./run.ts"

const { WINDOW_BYTES } = TextFormat
/** ripgrep holds a line in memory whole. */
const MAX_LINE_LENGTH = 64 * 1024 * 1024
/** Enough to know a binary file by, where it has a NUL. */
const GLANCE_BYTES = 16 * 1024

/** One file within the piped text. */
interface Piped {
  readonly path: string
  readonly linesBefore: number
  readonly held: HeldLines
  matches: number
}

export async function* searchDecoded(
  base: Pick<Run, "program" | "cwd" | "signal">,
  query: GrepQuery,
  paths: Iterable<string>
): AsyncGenerator<FileMatches> {
  const texts: Array<{ path: string; format: TextFormat.TextFormat }> = []
  const skipped: Array<FileMatches> = []
  for (const path of paths) {
    await setImmediate()
    const format = formatOf(Path.resolve(base.cwd, path))
    if (typeof format === "string") yield { path, lines: [], skipped: format }
    else texts.push({ path, format })
    if (base.signal.aborted) return
  }
  if (texts.length === 0) return

  const piped: Array<Piped> = []
  async function* input() {
    let lineCount = 0
    for (const { format, path } of texts) {
      const file: Piped = { path, linesBefore: lineCount, held: new HeldLines(), matches: 0 }
      piped.push(file)
      let openLength = 0
      try {
        for (const text of textOf(Path.resolve(base.cwd, path), format)) {
          for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) lineCount++
          openLength = text.includes("\n") ? text.length - text.lastIndexOf("\n") - 1 : openLength + text.length
          yield text
          if (openLength > MAX_LINE_LENGTH) skipped.push({ path, lines: [], skipped: "too large" })
          if (openLength > MAX_LINE_LENGTH || file.matches >= query.maxPerFile) break
        }
      } catch {
        skipped.push({ path, lines: [], skipped: "unreadable" })
      }
      if (openLength === 0) continue
      lineCount++
      yield "\n"
    }
  }

  const args = ["--no-config", "--text", "--encoding=none", ...patternFlags(query), "-"]
  let current = 0
  for await (const batch of records({ ...base, args, separator: "\n", input: input() })) {
    for (const output of batch.map(parseRecord)) {
      if (output.type !== "match" && output.type !== "context") continue
      const { line_number } = output.data
      while ((piped[current + 1]?.linesBefore ?? Infinity) < line_number) yield* finished(piped[current++], query)
      const file = piped[current]
      if (!file || file.matches >= query.maxPerFile) continue
      file.held.add(output, line_number - file.linesBefore)
      if (output.type === "match") file.matches++
    }
  }
  yield* finished(piped[current], query)
  yield* skipped
}

/** Leaves out the context that a match in the file before or after it brought. */
const finished = (file: Piped | undefined, { context }: GrepQuery): Array<FileMatches> => {
  if (!file || file.matches === 0) return []
  const lines = file.held.lines.splice(0)
  const isNearMatch = (line: number, index: number) =>
    lines.slice(Math.max(0, index - context), index + context + 1)
      .some((other) => other.isMatch && Math.abs(other.line - line) <= context)
  return [{ path: file.path, lines: lines.filter(({ line }, index) => isNearMatch(line, index)) }]
}

type Verdict = TextFormat.TextFormat | "binary" | "unreadable"

/** Every search meets the same binary and legacy files again, and telling what one is takes about a millisecond. */
const verdicts = new Map<string, { readonly stamp: string; readonly verdict: Verdict }>()
const MAX_VERDICTS = 50_000
/** A file this fresh could change again and keep its times. */
const SETTLED_MS = 2000

export const formatOf = (absolute: string): Verdict => {
  try {
    const { ctimeMs, ino, size } = Fs.lstatSync(absolute)
    const stamp = `${ino} ${size} ${ctimeMs}`
    const known = verdicts.get(absolute)
    if (known?.stamp === stamp) return known.verdict
    const verdict = examine(absolute) ?? "binary"
    if (verdicts.size === MAX_VERDICTS) verdicts.clear()
    if (Date.now() - ctimeMs > SETTLED_MS) verdicts.set(absolute, { stamp, verdict })
    return verdict
  } catch {
    return "unreadable"
  }
}

const examine = (absolute: string) => {
  const glance = read(absolute, 0, GLANCE_BYTES)
  if (glance.length < GLANCE_BYTES) return TextFormat.detect(glance)
  if (glance.subarray(0, GLANCE_BYTES / 2).includes(0) && !TextFormat.detect(glance)) return undefined
  return TextFormat.detect(read(absolute, 0, WINDOW_BYTES))
}

/** With LF ending every line, since ripgrep knows no other end. */
function* textOf(absolute: string, format: TextFormat.TextFormat) {
  const decode = TextFormat.decoder(format)
  for (let offset = 0, isAtEnd = false; !isAtEnd; offset += WINDOW_BYTES) {
    const window = read(absolute, offset, WINDOW_BYTES)
    isAtEnd = window.length < WINDOW_BYTES
    const text = decode(window) + (isAtEnd ? decode() : "")
    yield format.lineBreak === "\r" ? text.replaceAll("\r", "\n") : text
  }
}

const read = (absolute: string, position: number, length: number): Buffer => {
  // It may have been swapped for a link or a pipe since ripgrep saw it.
  const fd = Fs.openSync(absolute, Fs.constants.O_RDONLY | Fs.constants.O_NONBLOCK | Fs.constants.O_NOFOLLOW)
  try {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, Fs.fstatSync(fd).size - position)))
    return buffer.subarray(0, Fs.readSync(fd, buffer, 0, buffer.length, position))
  } finally {
    Fs.closeSync(fd)
  }
}
