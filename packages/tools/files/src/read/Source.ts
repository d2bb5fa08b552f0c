/** Reading a file of any size in bounded memory. */
import { type FileStat, fingerprinter, Limits, TextFormat, Workspace, type WorkspaceError } from "@mortise/core"
import { Effect } from "effect"
import { locate } from "../locate.ts"

const CHUNK_BYTES = 1024 * 1024

export interface Source {
  readonly path: string
  readonly stat: FileStat
  /** The first chunk. For most files that is all of it, so they are read once. */
  readonly head: Uint8Array
  /** Undefined for a binary file. */
  readonly format: TextFormat.TextFormat | undefined
  /** Undefined for a file too large to change, where nothing would use it. */
  readonly fingerprint: string | undefined
}

export const openSource = Effect.fnUntraced(function*(requested: string) {
  const workspace = yield* Workspace
  const { path, stat } = yield* locate(requested)
  const head = yield* workspace.read(path, { offset: 0, length: CHUNK_BYTES })
  const hash = stat.size <= (yield* Limits).maxEditBytes ? fingerprinter() : undefined
  const detect = TextFormat.detector()
  yield* eachChunk({ path, head }, (chunk) => {
    hash?.push(chunk)
    detect.push(chunk)
    return hash !== undefined || !detect.isBinary()
  })
  return { path, stat, head, format: detect.format(), fingerprint: hash?.finish() } satisfies Source
})

/** Stops early when `visit` returns false. */
const eachChunk = Effect.fnUntraced(
  function*({ head, path }: Pick<Source, "path" | "head">, visit: (chunk: Uint8Array) => boolean) {
    const workspace = yield* Workspace
    for (let chunk = head, offset = 0; visit(chunk) && chunk.length === CHUNK_BYTES;) {
      yield* Effect.yieldNow
      chunk = yield* workspace.read(path, { offset: offset += CHUNK_BYTES, length: CHUNK_BYTES })
    }
  }
)

/** Lines and columns count from 1. A column is a UTF-16 code unit. */
export interface Selection {
  readonly from: number
  readonly to: number
  /** Where the first line starts. */
  readonly column: number
  /** Collecting stops once it holds more than this many characters. */
  readonly maxLength: number
  /** Each line is cut to this length, where only the starts of lines matter. */
  readonly maxLineLength?: number
}

export interface Excerpt {
  /** Without line ends. */
  readonly lines: ReadonlyArray<string>
  readonly totalLines: number
}

export const excerpt = Effect.fnUntraced(function*(
  source: Source,
  format: TextFormat.TextFormat,
  { column, from, maxLength, maxLineLength = Infinity, to }: Selection
): Effect.fn.Return<Excerpt, WorkspaceError, Workspace> {
  const lines: Array<string> = []
  let line = 1
  let lineIsOpen = false
  let skip = column - 1
  // One more than fits, and a line end, so that whoever formats the lines can tell that the last one goes on.
  let room = maxLength + 3

  const keep = (text: string, start: number, end: number) => {
    const skipped = line === from ? Math.min(skip, end - start) : 0
    skip -= skipped
    const kept = lines[line - from] ?? ""
    const length = Math.max(0, Math.min(end - start - skipped, room, maxLineLength - kept.length))
    lines[line - from] = kept + text.slice(start + skipped, start + skipped + length)
    room -= length
  }

  const feed = (text: string) => {
    for (let start = 0; start < text.length;) {
      const end = text.indexOf(format.lineBreak, start) + 1
      if (line >= from && line <= to && room > 0) keep(text, start, end || text.length)
      lineIsOpen = end === 0
      if (lineIsOpen) break
      line++
      start = end
    }
    return true
  }

  const decode = TextFormat.decoder(format)
  yield* eachChunk(source, (chunk) => feed(decode(chunk)))
  feed(decode())
  return { lines: lines.map(TextFormat.withoutLineEnd), totalLines: lineIsOpen ? line : line - 1 }
})
