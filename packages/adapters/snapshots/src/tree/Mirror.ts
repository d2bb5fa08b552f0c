/** A copy of every file that git would not ignore, as of the last look. Looking again tells what has changed. */
import { type Change, contentOf, idOf, same, type State, TICK_MS, toBytes, unreadId } from "../files.ts"
import { borrow, type Lender, readBlobs } from "../git/blobs.ts"
import { LIMITS, NO_ROOM, TOO_LARGE, UNREADABLE } from "../limits.ts"
import { paced, type Work } from "../pace.ts"
import type { Copies } from "../store/Copies.ts"
import { BORROWED, type Entry, type FileUpdate, hasContent, type Update } from "./Entry.ts"
import { Scanner } from "./Scanner.ts"

/** Fewer files than this are copied as quickly as git starts. */
const BORROW_FROM = 500
const MOVED_IN = "it was moved here from a place that undo does not cover, and may be the only copy"

export class Mirror {
  readonly copies: Copies
  private readonly root: string
  private readonly scanner: Scanner
  private lookedMs = 0

  constructor(root: string, store: string, copies: Copies) {
    this.root = root
    this.copies = copies
    this.scanner = new Scanner(root, toBytes(store), copies.listing, copies.folder)
  }

  /** Hands what has changed to `keep`, if given, before the earlier state is forgotten. */
  async look(keep?: (changes: Array<Change>, updates: ReadonlyArray<Update>) => void, signal?: AbortSignal) {
    if (this.lookedMs === 0) await paced(this.copies.open(), signal)
    const [sinceMs, nowMs] = [this.lookedMs - TICK_MS, Date.now()]
    const updates = await this.scanner.scan(signal)
    this.lookedMs = nowMs
    const files = updates.filter((update): update is FileUpdate => hasContent(update.after))
    const { lender } = this
    if (lender && !keep && files.length >= BORROW_FROM) await borrow(lender, this.root, files, signal)
    await paced(this.copy(updates, files), signal)
    keep?.(this.changesIn(updates.filter(({ isQuiet }) => !isQuiet), sinceMs), updates)
    await paced(this.copies.save(updates))
  }

  close() {
    this.scanner.close()
    this.copies.release()
  }

  private get lender(): Lender | undefined {
    const { repository } = this.scanner
    return repository && { repository, scratch: `${this.copies.folder}/git` }
  }

  private *copy(updates: ReadonlyArray<Update>, files: ReadonlyArray<FileUpdate>): Work {
    const deadlineMs = Date.now() + LIMITS.scanMs
    let room = LIMITS.copyBytes - this.copies.liveBytes
    for (const { before } of updates) room += this.copies.bytesOf(before)
    // The smallest first: if room runs out, it is source code that has been kept.
    const rest = files.filter(({ after }) => after.at !== BORROWED).sort((a, b) => a.after.size - b.after.size)
    for (const { after: entry, before, path } of rest) {
      yield
      const refusal = entry.size > LIMITS.fileBytes
        ? TOO_LARGE
        : entry.size > room || Date.now() > deadlineMs
        ? NO_ROOM
        : undefined
      const bytes = refusal ? undefined : contentOf(this.root + path, entry.kind, entry.size)
      if (bytes?.length === entry.size) {
        entry.id = idOf(bytes)
        entry.at = before?.id === entry.id && before.at !== BORROWED ? before.at : this.copies.add(bytes)
        room -= entry.size
      } else Object.assign(entry, { id: unreadId(entry), at: refusal ?? UNREADABLE })
    }
    this.copies.flush()
  }

  private changesIn(updates: ReadonlyArray<Update>, sinceMs: number): Array<Change> {
    let blobs: Map<string, Buffer> | undefined
    const fetchBlobs = () => {
      const { lender } = this
      let room = LIMITS.recordBytes
      const ids = updates.flatMap(({ before }) =>
        before?.at === BORROWED && (room -= before.size) >= 0 ? [before.id] : []
      )
      return lender ? readBlobs(lender, ids) : new Map<string, Buffer>()
    }
    const stateOf = (entry: Entry | undefined): State | undefined => {
      if (!entry || entry.kind === "ignored") return undefined
      const { at, id, kind, mode, size } = entry
      if (kind === "folder") return { kind, mode, id }
      if (typeof at === "string") return { kind, mode, id, lost: at }
      return {
        kind,
        mode,
        id,
        read: () => at === BORROWED ? (blobs ??= fetchBlobs()).get(id) : this.copies.read(at, size)
      }
    }
    const kept = new Set(
      updates.flatMap(({ before }) => hasContent(before) && typeof before.at === "number" ? [before.ino] : [])
    )
    return updates.flatMap((update) => {
      const [before, after] = [stateOf(update.before), stateOf(update.after)]
      const isMovedIn = !before && update.after && update.bornMs && update.bornMs < sinceMs &&
        !kept.has(update.after.ino)
      return same(before, after) ? [] : [{ path: update.path, before, after, doubt: isMovedIn ? MOVED_IN : undefined }]
    })
  }
}
