/** One folder that moves with a session: what is on its disk, what is saved of it, and where the two differ. */
import { isRacy, kindOf, modeOf, objectIdOf, type Work } from "@mortise/adapters-snapshots/tree"
import { createHash } from "node:crypto"
import type * as Fs from "node:fs"
import { linkWithin, openWithin, Shrank, statWithin } from "./disk.ts"
import type { Entry } from "./format.ts"

/** The most that is kept of a session's changes, and again of its records. */
export const MAX_BYTES = 1024 ** 3
export const MAX_ENTRIES = 100_000

/** A ref is uploaded as it was when its objects were listed, even if a job has moved it since. */
const HELD_BYTES = 4096

export interface Seen {
  readonly kind: "file" | "link" | "folder"
  readonly mode: number
  readonly size: number
  /** As in an `Entry`, or "" if it is not known. */
  id: string
  /** The same for as long as the content is, or "" if that cannot be told. */
  stamp: string
  held?: Buffer | undefined
}

export const startId = (size: number) => createHash("sha1").update(`blob ${size}\0`)

export class Area {
  /** As bytes, with a "/" at the end. */
  readonly top: string
  /** How it differed from a fresh checkout at the last save. */
  readonly saved: Map<string, Entry>
  readonly seen = new Map<string, Seen>()
  readonly unsaved = new Set<string>()
  readonly unreadable = new Set<string>()
  /** How many changes it has seen. */
  revision = 0
  /** Whether a fresh checkout has the path, so that its absence must be saved. */
  readonly isGiven: (path: string) => boolean

  constructor(top: string, saved: Map<string, Entry>, isGiven: (path: string) => boolean = () => false) {
    this.top = top
    this.saved = saved
    this.isGiven = isGiven
  }

  /** All that may differ from a fresh checkout. */
  get changed(): Set<string> {
    return new Set([...this.saved.keys(), ...this.unsaved])
  }

  /** Takes what is at the path for saved. Where `id` is known, the file need not be read. */
  *adopt(path: string, stats: Fs.Stats, id: string): Work {
    const seen = yield* this.read(path, stats, stats.isFile() && stampOf(path, stats) !== "" ? id : undefined)
    if (seen) this.seen.set(path, { ...seen, held: undefined })
  }

  /** Notes whether the path has changed since it was last looked at. */
  *look(path: string): Work {
    const stats = statWithin(this.top, path)
    if (!stats || !kindOf(stats)) return this.drop(path)
    const old = this.seen.get(path)
    if (old?.stamp && old.stamp === stampOf(path, stats)) return
    const seen = yield* this.read(path, stats)
    if (!seen) return void this.unreadable.add(path)
    this.unreadable.delete(path)
    const isSame = old?.kind === seen.kind && old.mode === seen.mode && old.size === seen.size && old.id === seen.id
    if (!isSame) this.note(path)
    this.seen.set(path, this.unsaved.has(path) ? seen : { ...seen, held: undefined })
  }

  /** It is gone, or stays behind from now on. */
  drop(path: string) {
    this.unreadable.delete(path)
    if (this.seen.delete(path)) this.note(path)
  }

  private note(path: string) {
    this.unsaved.add(path)
    this.revision++
  }

  private *read(path: string, stats: Fs.Stats, knownId?: string): Work<Seen | undefined> {
    const kind = kindOf(stats) ?? "file"
    const size = kind === "file" ? stats.size : 0
    const seen: Seen = { kind, mode: modeOf(stats), size, id: knownId ?? "", stamp: stampOf(path, stats) }
    if (kind === "folder" || knownId !== undefined || size > MAX_BYTES) return seen
    if (kind === "link") {
      const target = linkWithin(this.top, path)
      return target === undefined ? undefined : { ...seen, id: target }
    }
    const file = openWithin(this.top, path)
    if (!file) return undefined
    try {
      const hash = startId(file.size)
      for (const chunk of file.chunks()) {
        hash.update(chunk)
        if (chunk.length === file.size && file.size <= HELD_BYTES) seen.held = chunk
        yield
      }
      return { ...seen, id: hash.digest("hex") }
    } catch (error) {
      if (error instanceof Shrank) return undefined
      throw error
    } finally {
      file.close()
    }
  }
}

const stampOf = (path: string, stats: Fs.Stats) => {
  const { ctimeMs, ino, mode, mtimeMs, size } = stats
  // Git touches its objects, and undo links to them, but nothing rewrites one.
  if (objectIdOf(path) !== undefined) return `${ino} ${mode} ${size}`
  return isRacy(stats, Date.now()) ? "" : `${ino} ${mode} ${size} ${mtimeMs} ${ctimeMs}`
}
