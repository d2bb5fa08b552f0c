/** Reads git's index, versions 2 to 4, as gitformat-index(5) lays it out. One that is damaged tracks nothing more. */
import type * as Fs from "node:fs"

const MODE_AT = 24
const STAT_BYTES = 40
const EXTENDED = 0x4000

export class GitIndex {
  /** In byte order. */
  readonly paths: Array<string> = []
  private readonly offsets: Array<number> = []
  private readonly bytes: Buffer
  private readonly idBytes: number

  constructor(bytes: Buffer = Buffer.alloc(0), idBytes = 20) {
    this.bytes = bytes
    this.idBytes = idBytes
    const text = bytes.toString("latin1")
    if (bytes.length < 12 || !text.startsWith("DIRC")) return
    const [version, count] = [bytes.readUInt32BE(4), bytes.readUInt32BE(8)]
    let path = ""
    for (let at = 12; version <= 4 && this.paths.length < count && at + STAT_BYTES + idBytes + 4 < bytes.length;) {
      let start = at + STAT_BYTES + idBytes
      start += bytes.readUInt16BE(start) & EXTENDED ? 4 : 2
      let shared = ""
      if (version === 4) {
        let [dropped, byte] = [-1, 0x80]
        while (byte & 0x80) dropped = (dropped + 1) * 0x80 + ((byte = bytes[start++] ?? 0) & 0x7f)
        shared = path.slice(0, path.length - dropped)
      }
      const end = text.indexOf("\0", start)
      if (end < 0) return
      this.paths.push(path = shared + text.slice(start, end))
      this.offsets.push(at)
      at = version === 4 ? end + 1 : at + ((end - at + 8) & ~7)
    }
  }

  /** A path that ends in "/" asks for anything below it. */
  tracks(path: string): boolean {
    const found = this.paths[this.seek(path)]
    return path.endsWith("/") ? found?.startsWith(path) === true : found === path
  }

  idOf(path: string): string | undefined {
    const at = this.offsetOf(path)
    return at === undefined ? undefined : this.bytes.toString("hex", at + STAT_BYTES, at + STAT_BYTES + this.idBytes)
  }

  /** Whether the file has the very times, size and inode that it had when git last read it. */
  describes(path: string, stats: Pick<Fs.Stats, "ctimeMs" | "mtimeMs" | "ino" | "size">): boolean {
    const at = this.offsetOf(path)
    if (at === undefined) return false
    const field = (index: number) => this.bytes.readUInt32BE(at + 4 * index)
    const isAt = (index: number, ms: number) => Math.abs(field(index) * 1e3 + field(index + 1) / 1e6 - ms) < 0.001
    return isAt(0, stats.ctimeMs) && isAt(2, stats.mtimeMs) && field(5) === stats.ino % 2 ** 32 &&
      field(9) === stats.size
  }

  /** The paths that only one of the two tracks, or to which they give different content, mode or flags. */
  differences(other: GitIndex): Array<string> {
    const found: Array<string> = []
    for (let i = 0, j = 0;;) {
      const [mine, theirs] = [this.paths[i], other.paths[j]]
      if (mine === undefined || theirs === undefined) return found.concat(this.paths.slice(i), other.paths.slice(j))
      if (mine !== theirs) found.push(mine < theirs ? (i++, mine) : (j++, theirs))
      else if (!this.isAlike(i++, other, j++)) found.push(mine)
    }
  }

  private isAlike(index: number, other: GitIndex, otherIndex: number) {
    const [at, otherAt] = [this.offsets[index] ?? 0, other.offsets[otherIndex] ?? 0]
    const hasSame = (offset: number, length: number) =>
      this.bytes.readUIntBE(at + offset, length) === other.bytes.readUIntBE(otherAt + offset, length)
    // The mode, the start of the id, and the flags. Without extended flags, those two bytes begin the path.
    return hasSame(MODE_AT, 4) && hasSame(STAT_BYTES, 6) && hasSame(STAT_BYTES + this.idBytes, 4)
  }

  private offsetOf(path: string) {
    const index = this.seek(path)
    return this.paths[index] === path ? this.offsets[index] : undefined
  }

  private last = 0

  private seek(path: string) {
    // Folders are listed in nearly the same order, so the answer is usually at hand.
    if (this.paths[this.last] === path) return this.last
    if (this.paths[this.last + 1] === path) return ++this.last
    let [low, high] = [0, this.paths.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.paths[middle] ?? "") < path) low = middle + 1
      else high = middle
    }
    return this.last = low
  }
}
