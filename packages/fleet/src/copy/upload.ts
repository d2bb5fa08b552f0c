/** Uploads one save. Nothing counts as saved until its `commit` is called, so one that fails can be made again. */
import { toText } from "@mortise/adapters-snapshots/tree"
import { type Area, MAX_BYTES, MAX_ENTRIES, type Seen, startId } from "./Area.ts"
import { openWithin, Shrank } from "./disk.ts"
import { encodeBlob, type Entry, type Header, type Part, placed, sizeOf, SMALL_BYTES } from "./format.ts"

/** With room to spare in a database's row. */
const BLOB_BYTES = 4 * 1024 * 1024

export interface Order extends Omit<Header, "files" | "state"> {
  readonly files: Area
  readonly state: Area
  /** The blobs that hold little. */
  readonly small: Set<string>
  readonly put: (bytes: Uint8Array) => Promise<string>
}

export const upload = async ({ files, put, small, state, ...rest }: Order) => {
  checkSize(files)
  const isWhole = rest.after === undefined
  const writer = new Writer(put, [...files.saved.values(), ...state.saved.values()])
  const isScattered = (entry: Entry) => sizeOf(entry) < SMALL_BYTES && entry.parts.some(([blob]) => small.has(blob))
  const describe = async (area: Area) => {
    const entries: Array<Entry> = []
    const late: Array<string> = []
    for (const path of isWhole ? area.changed : area.unsaved) {
      const old = area.saved.get(path)
      const isDue = area.unsaved.has(path) || (old !== undefined && isScattered(old))
      const fresh = isDue ? await entryOf(area, path, writer) : undefined
      // A job is writing it, so the next save will find it changed again.
      if (isDue && !fresh) late.push(path)
      const entry = fresh ?? old
      if (entry && (entry.kind !== "gone" || area.isGiven(path) || (old && !isWhole))) entries.push(entry)
    }
    return { area, entries, late }
  }
  const [ofFiles, ofState] = [await describe(files), await describe(state)]
  const settled = (entry: Entry) => ({ ...entry, parts: entry.parts.map((part) => writer.settle(part)) })
  const header = { ...rest, files: ofFiles.entries.map(settled), state: ofState.entries.map(settled) }
  const blob = await put(encodeBlob(header, writer.content))

  const commit = () => {
    if (writer.size < SMALL_BYTES) small.add(blob)
    for (const { area, entries, late } of [ofFiles, ofState]) {
      if (isWhole) area.saved.clear()
      area.unsaved.clear()
      for (const path of late) area.unsaved.add(path)
      for (const entry of entries) {
        if (entry.kind === "gone" && !area.isGiven(entry.path)) area.saved.delete(entry.path)
        else area.saved.set(entry.path, placed(settled(entry), blob))
        const seen = area.seen.get(entry.path)
        if (!seen) continue
        seen.held = undefined
        // It changed between the look and the upload.
        if (seen.id !== entry.id) Object.assign(seen, { id: entry.id, stamp: "" })
      }
    }
  }
  return { blob, commit }
}

const checkSize = (area: Area) => {
  const { changed, seen } = area
  let bytes = 0
  let largest = { path: "", size: 0 }
  for (const path of changed) {
    const size = seen.get(path)?.size ?? 0
    bytes += size
    if (size > largest.size) largest = { path, size }
  }
  if (changed.size > MAX_ENTRIES) throw new Error("more than 100,000 files have changed, which is the limit")
  if (bytes > MAX_BYTES) {
    const size = Math.ceil(largest.size / 1024 ** 2).toLocaleString("en")
    throw new Error(
      `its changed files are over the limit of 1 GiB, and the largest is ${toText(largest.path)} (${size} MiB)`
    )
  }
}

/** Undefined if the file cannot be read now. */
const entryOf = async (area: Area, path: string, writer: Writer): Promise<Entry | undefined> => {
  const seen = area.seen.get(path)
  if (!seen) return { path, kind: "gone", mode: 0, id: "", parts: [] }
  const { id, kind, mode } = seen
  const content = kind === "file" ? await writer.addFile(area.top, path, seen) : { id, parts: [] }
  return content && { path, kind, mode, ...content }
}

type Content = Pick<Entry, "id" | "parts">

/** Fills blobs one after another. Until a blob's hash is known, parts name it by its number. */
class Writer {
  content: Array<Uint8Array> = []
  size = 0
  private readonly hashes: Array<string> = []
  private readonly put: Order["put"]
  /** A large file that is moved, or of which undo keeps a copy, is uploaded once. */
  private readonly large: Map<string, Content>

  constructor(put: Order["put"], saved: ReadonlyArray<Entry>) {
    this.put = put
    const large = saved.filter((entry) => sizeOf(entry) >= SMALL_BYTES)
    this.large = new Map(large.map(({ id, parts }) => [id, { id, parts }]))
  }

  async addFile(top: string, path: string, { held, id }: Seen): Promise<Content | undefined> {
    if (held) return { id, parts: await this.add(held, []) }
    if (this.large.has(id)) return this.large.get(id)
    const file = openWithin(top, path)
    if (!file) return undefined
    try {
      if (file.size > MAX_BYTES) return undefined
      const hash = startId(file.size)
      const parts: Array<Part> = []
      for (const chunk of file.chunks()) {
        hash.update(chunk)
        await this.add(chunk, parts)
      }
      const content = { id: hash.digest("hex"), parts }
      if (file.size >= SMALL_BYTES) this.large.set(content.id, content)
      return content
    } catch (error) {
      if (error instanceof Shrank) return undefined
      throw error
    } finally {
      file.close()
    }
  }

  settle([blob, at, size]: Part): Part {
    return [blob.startsWith("#") ? this.hashes[Number(blob.slice(1))] ?? "" : blob, at, size]
  }

  private async add(chunk: Uint8Array, parts: Array<Part>) {
    if (this.size + chunk.length > BLOB_BYTES) {
      this.hashes.push(await this.put(encodeBlob(undefined, this.content)))
      this.content = []
      this.size = 0
    }
    parts.push([`#${this.hashes.length}`, this.size, chunk.length])
    this.content.push(chunk)
    this.size += chunk.length
    return parts
  }
}
