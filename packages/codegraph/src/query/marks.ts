/** The source files at one moment, to tell later which have changed, and from what. It needs no index. */
import type { Source } from "../index/sources/Source.ts"
import type { FileChange } from "../model/changes.ts"
import type { Session } from "./Session.ts"

/** Only the graph that made it can read it. */
export interface Mark {
  readonly files: number
}

export interface ChangesSince {
  readonly changes: ReadonlyArray<FileChange>
  /** Files that changed too, but whose earlier content the mark does not have. */
  readonly unknown: ReadonlyArray<string>
}

interface Kept {
  readonly stamp: string | undefined
  readonly bytes: Uint8Array | undefined
}

const MAX_KEPT_BYTES = 64 * 1024 * 1024

export const makeMarks = (session: Session, source: Source) => {
  const contents = new WeakMap<Mark, ReadonlyMap<string, Kept>>()
  /** Marks share the content of the files that have not changed between them. */
  let latest: ReadonlyMap<string, Kept> = new Map()

  const mark = async (keepsContent: boolean): Promise<Mark> => {
    const files = new Map<string, Kept>()
    let room = MAX_KEPT_BYTES
    for (const { path, size, stamp } of (await session.list()).files) {
      const known = latest.get(path)
      // Without a stamp, only its content can tell whether a file has changed.
      const isKept = (keepsContent || stamp === undefined) && size <= room
      if (isKept) room -= size
      if (stamp !== undefined && known?.stamp === stamp && known.bytes) files.set(path, known)
      else files.set(path, { stamp, bytes: isKept ? await source.read(path) : undefined })
    }
    if (keepsContent) latest = files
    const made = { files: files.size }
    contents.set(made, files)
    return made
  }

  const changesSince = async (since: Mark): Promise<ChangesSince> => {
    const gone = new Map(contents.get(since))
    const changes: Array<FileChange> = []
    const unknown: Array<string> = []
    const add = (path: string, { bytes }: Kept) => (bytes ? changes.push({ path, before: bytes }) : unknown.push(path))
    for (const { path, stamp } of (await session.list()).files) {
      const old = gone.get(path)
      gone.delete(path)
      if (!old) changes.push({ path, before: undefined })
      if (!old || (stamp !== undefined && stamp === old.stamp)) continue
      const now = old.bytes && await source.read(path)
      if (!old.bytes || !now || Buffer.compare(old.bytes, now) !== 0) add(path, old)
    }
    for (const [path, old] of gone) add(path, old)
    return { changes, unknown }
  }

  return { mark, changesSince }
}
