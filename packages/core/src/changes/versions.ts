/** Files as they were and as they are, wherever the two states come from, and their diffs. */
import * as Paths from "../workspace/paths.ts"
import { diffChanges, type FileDiff } from "./diff.ts"

export interface FileVersion {
  readonly kind: "file" | "link"
  /** The same for the same content. Empty if nothing is known of it. */
  readonly id: string
  /** Absent for a link, for a large file, and where no copy was kept. */
  readonly bytes?: Uint8Array | undefined
}

/** A side is undefined where there is no such file. */
export interface FileVersions {
  readonly path: string
  /** The path of `before`, if the file has moved. */
  readonly from?: string
  readonly before: FileVersion | undefined
  readonly after: FileVersion | undefined
}

/** Past this many pairs of a deleted and a new file, only equal content makes a move. */
const MAX_PAIRS = 2500
const MAX_SIMILAR_BYTES = 256 * 1024

/** A deleted file and a new one are one move if their content is the same, or else if most of their lines are. By path. */
export const withMoves = (files: ReadonlyArray<FileVersions>): Array<FileVersions> => {
  const gone = new Set(files.filter(({ after, before }) => !after && before?.kind === "file" && before.id !== ""))
  const fresh = new Set(files.filter(({ after, before }) => !before && after?.kind === "file"))
  const joined = new Map<FileVersions, FileVersions | undefined>()
  const join = (source: FileVersions, target: FileVersions) => {
    if (!gone.has(source) || !fresh.has(target)) return
    gone.delete(source)
    fresh.delete(target)
    joined.set(source, undefined)
    joined.set(target, { path: target.path, from: source.path, before: source.before, after: target.after })
  }

  // Among equal files, those that keep their name find each other first. Nothing else ties two empty ones together.
  for (const keepsName of [true, false]) {
    const keyOf = ({ after, before, path }: FileVersions) => `${(before ?? after)?.id} ${keepsName && Paths.name(path)}`
    const sources = new Map(Array.from(gone, (source) => [keyOf(source), source]))
    for (const target of fresh) {
      const source = sources.get(keyOf(target))
      if (source && (keepsName || target.after?.bytes?.length !== 0)) join(source, target)
    }
  }
  if (gone.size * fresh.size <= MAX_PAIRS) {
    for (const { source, target } of similarPairs([...gone], [...fresh])) join(source, target)
  }
  return files.flatMap((file) => (joined.has(file) ? joined.get(file) ?? [] : file))
    .sort((a, b) => Paths.compare(a.path, b.path))
}

/** The most alike come first. */
const similarPairs = (sources: ReadonlyArray<FileVersions>, targets: ReadonlyArray<FileVersions>) => {
  if (sources.length === 0) return []
  const news = targets.map((target) => ({ target, lines: linesOf(target.after) }))
  return sources.flatMap((source) => {
    const old = [...linesOf(source.before)]
    return news.map(({ lines, target }) => {
      const shared = old.filter((line) => lines.has(line)).length
      return { source, target, share: shared / Math.max(old.length, lines.size, 1) }
    })
  }).filter(({ share }) => share > 0.5).sort((a, b) => b.share - a.share)
}

/** A line with no word in it, such as a closing brace, says nothing of where a file came from. */
const linesOf = (version: FileVersion | undefined): ReadonlySet<string> => {
  const bytes = version?.bytes
  if (!bytes || bytes.length > MAX_SIMILAR_BYTES) return new Set()
  return new Set(Buffer.from(bytes).toString().split("\n").filter((line) => /\p{L}/u.test(line)))
}

export const diffVersions = ({ after, before, from, path }: FileVersions): FileDiff => {
  const head = { path, status: statusOf({ after, before, ...(from && { from }) }), ...(from && { from }) }
  const bare = (kind: FileDiff["kind"]): FileDiff => ({ ...head, kind, added: 0, removed: 0, hunks: [] })
  if (before?.kind === "link" || after?.kind === "link") return bare("symlink")
  if ((before && !before.bytes) || (after && !after.bytes) || (from && before?.id === after?.id)) return bare("unread")
  const [diff] = diffChanges([{ type: "write", path, before: before?.bytes, after: after?.bytes ?? new Uint8Array() }])
  return { ...diff ?? bare("unread"), ...head }
}

const statusOf = ({ after, before, from }: Omit<FileVersions, "path">): FileDiff["status"] => {
  if (from !== undefined) return "moved"
  if (!before) return "added"
  return after ? "modified" : "deleted"
}
