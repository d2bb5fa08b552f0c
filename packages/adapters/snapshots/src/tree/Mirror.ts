/** A copy of every file that git would not ignore, as of the last look. Looking again tells what has changed. */
import { type Change, contentOf, idOf, same, type State, TICK_MS, toBytes, unreadId } from "../files.ts"
import { borrow, type Lender, readBlobs } from "../git/blobs.ts"
import { LIMITS, NO_ROOM, TOO_LARGE, UNREADABLE } from "../limits.ts"
import type { Copies } from "../store/Copies.ts"
import { BORROWED, type Entry, hasContent, type Update } from "./Entry.ts"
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
  async look(keep?: (changes: Array<Change>, updates: ReadonlyArray<Update>) => void) {
    const [sinceMs, nowMs] = [this.lookedMs - TICK_MS, Date.now()]
    const updates = await this.scanner.scan()
    this.lookedMs = nowMs
    this.copy(updates, keep === undefined)
    keep?.(this.changesIn(updates.filter(({ isQuiet }) => !isQuiet), sinceMs), updates)
    this.copies.save(updates)
  }

  close() {
    this.scanner.close()
    this.copies.release()
  }

  private get lender(): Lender | undefined {
    const { repository } = this.scanner
    return repository && { repository, scratch: `${this.copies.folder}/git` }
  }

  private copy(updates: ReadonlyArray<Update>, mayBorrow: boolean) {
    const files = updates.flatMap(({ after, before, path }) =>
      hasContent(after) ? [[this.root + path, after, before] as const] : []
    )
    const { lender } = this
    const borrowed = lender && mayBorrow && files.length >= BORROW_FROM
      ? borrow(lender, files.filter(([, { kind, size }]) => kind === "file" && size <= LIMITS.fileBytes))
      : undefined
    for (const [entry, id] of borrowed ?? []) Object.assign(entry, { id, at: BORROWED })

    const deadlineMs = Date.now() + LIMITS.scanMs
    let room = LIMITS.copyBytes - this.copies.liveBytes
    for (const { before } of updates) room += this.copies.bytesOf(before)
    // The smallest first: if room runs out, it is source code that has been kept.
    const rest = files.filter(([, entry]) => entry.at !== BORROWED).sort(([, a], [, b]) => a.size - b.size)
    for (const [absolute, entry, before] of rest) {
      const refusal = entry.size > LIMITS.fileBytes
        ? TOO_LARGE
        : entry.size > room || Date.now() > deadlineMs
        ? NO_ROOM
        : undefined
      const bytes = refusal ? undefined : contentOf(absolute, entry.kind, entry.size)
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
