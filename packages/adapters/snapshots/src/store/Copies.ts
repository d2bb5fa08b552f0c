/**
 * Keeps a listing and its files' content from one process to the next, in two files that are only appended to:
 * "bytes", and "list", each line of which is a batch of entries. Large files and git's objects lie in "apart", each
 * under its id. One process at a time owns them.
 */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { makePrivateFolder, readAt, split, toBytes, withFile, writeWhole } from "../files.ts"
import type { Work } from "../pace.ts"
import { APART, type Entry, hasContent, type Listing, type Update } from "../tree/Entry.ts"
import { claim, ME, nextId, NOBODY } from "./owner.ts"

type Row =
  | [path: string]
  | [
    path: string,
    kind: Entry["kind"],
    mode: number,
    size: number,
    mtimeMs: number,
    ctimeMs: number,
    ino: number,
    id: string,
    at: Entry["at"]
  ]

const rowOf = (path: string, entry: Entry | undefined): Row =>
  entry
    ? [path, entry.kind, entry.mode, entry.size, entry.mtimeMs, entry.ctimeMs, entry.ino, entry.id, entry.at]
    : [path]

const BUFFER_BYTES = 1024 * 1024
const SLACK_BYTES = 8 * 1024 * 1024
const SLACK_ROWS = 10_000
/** A line is parsed without a pause. */
const LINE_ROWS = 500

function* linesOf<A>(items: ReadonlyArray<A>, toRow: (item: A) => Row): Work<Array<Buffer>> {
  const lines: Array<Buffer> = []
  for (let at = 0; at < items.length; at += LINE_ROWS) {
    lines.push(Buffer.from(`\n${JSON.stringify(items.slice(at, at + LINE_ROWS).map(toRow))}`))
    yield
  }
  return lines
}

export class Copies {
  readonly id: string
  readonly folder: string
  readonly listing: Listing = new Map()
  /** Of the copies that are in use, other than git's objects, which are hard links where they can be. */
  usedBytes = 0
  private liveBytes = 0
  private liveRows = 0
  private rows = 0
  private fd: number
  private written: number
  private end: number
  private buffered: Array<Buffer> = []

  /** Takes over the newest that is free and removes the others, or starts afresh. */
  static take(parent: string): Copies {
    const [newest, ...spare] = claim(parent)
    for (const { path } of spare) Fs.rmSync(path, { recursive: true, force: true })
    const id = newest?.id ?? nextId()
    return new Copies(id, `${parent}/${id}.${ME}`)
  }

  constructor(id: string, folder: string) {
    this.id = id
    this.folder = folder
    makePrivateFolder(`${folder}/apart`)
    this.fd = Fs.openSync(`${folder}/bytes`, "a+", 0o600)
    this.end = this.written = Fs.fstatSync(this.fd).size
  }

  /** Fills `listing`. It comes before all else. */
  *open(): Work {
    const list = withFile(`${this.folder}/list`, "a+", (fd) => Fs.readFileSync(fd))
    for (let at = 0; at < list.length;) {
      const line = list.toString("utf8", at, at = list.indexOf(10, at) + 1 || list.length)
      // A line that a crash cut short is passed over. Its files then look changed, and are read again.
      orUndefined(() => line === "\n" || this.load(JSON.parse(line) as Array<Row>))
      yield
    }
  }

  /** What it counts for in `usedBytes`. */
  costOf(entry: Entry | undefined): number {
    return entry?.at === APART && !entry.id.startsWith("object-") ? entry.size : this.bytesOf(entry)
  }

  apart(id: string): string {
    return toBytes(`${this.folder}/apart/${id}`)
  }

  /** Returns the offset, which can be read after the next `flush`. */
  add(bytes: Buffer): number {
    this.buffered.push(bytes)
    this.end += bytes.length
    if (this.end - this.written > BUFFER_BYTES) this.flush()
    return this.end - bytes.length
  }

  flush() {
    if (this.end > this.written) Fs.writeFileSync(this.fd, Buffer.concat(this.buffered))
    this.buffered = []
    this.written = this.end
  }

  read(at: number, size: number): Buffer {
    return readAt(this.fd, at, size)
  }

  /** Stores updates that the listing has already had. */
  *save(updates: ReadonlyArray<Update>): Work {
    if (updates.length === 0) return
    const lines = yield* linesOf(updates, ({ after, before, path }) => {
      this.count(before, after)
      return rowOf(path, after)
    })
    Fs.appendFileSync(`${this.folder}/list`, Buffer.concat(lines), { mode: 0o600 })
    if (updates.some(({ before }) => before?.at === APART)) this.removeUnused()
    if (this.end > 2 * this.liveBytes + SLACK_BYTES || this.rows > 2 * this.liveRows + SLACK_ROWS) yield* this.compact()
  }

  release() {
    Fs.closeSync(this.fd)
    orUndefined(() => Fs.renameSync(this.folder, this.folder.slice(0, -ME.length) + NOBODY))
  }

  /** What it takes of "bytes". */
  private bytesOf(entry: Entry | undefined): number {
    return hasContent(entry) && typeof entry.at === "number" && entry.at >= 0 ? entry.size : 0
  }

  private removeUnused() {
    const unused = new Set(Fs.readdirSync(`${this.folder}/apart`))
    for (const entries of this.listing.values()) {
      for (const { at, id } of entries.values()) if (at === APART) unused.delete(id)
    }
    for (const id of unused) Fs.unlinkSync(`${this.folder}/apart/${id}`)
  }

  private count(before: Entry | undefined, after: Entry | undefined) {
    this.rows++
    this.liveRows += Number(!before) - Number(!after)
    this.liveBytes += this.bytesOf(after) - this.bytesOf(before)
    this.usedBytes += this.costOf(after) - this.costOf(before)
  }

  private load(rows: ReadonlyArray<Row>) {
    for (const row of rows) {
      const [prefix, name] = split(row[0])
      const entry = row.length === 1
        ? undefined
        : {
          kind: row[1],
          mode: row[2],
          size: row[3],
          mtimeMs: row[4],
          ctimeMs: row[5],
          ino: row[6],
          id: row[7],
          at: row[8]
        }
      let entries = this.listing.get(prefix)
      if (!entries) this.listing.set(prefix, entries = new Map<string, Entry>())
      const before = entries.get(name)
      if (before?.kind === "folder" && entry?.kind !== "folder") this.listing.delete(`${row[0]}/`)
      this.count(before, entry)
      // After a power cut, the list may speak of bytes that never reached the disk.
      const isCut = entry && this.bytesOf(entry) > 0 && Number(entry.at) + entry.size > this.end
      if (entry) entries.set(name, isCut ? { ...entry, id: "", ctimeMs: 0 } : entry)
      else entries.delete(name)
    }
  }

  /** The list is gone meanwhile, so that a crash cannot leave it beside the wrong bytes. */
  private *compact(): Work {
    const old = this.fd
    for (const name of ["list", "bytes"]) Fs.unlinkSync(`${this.folder}/${name}`)
    this.fd = Fs.openSync(`${this.folder}/bytes`, "a+", 0o600)
    this.end = this.written = 0
    const rows: Array<Row> = []
    try {
      for (const [prefix, entries] of this.listing) {
        for (const [name, entry] of entries) {
          if (this.bytesOf(entry) > 0) entry.at = this.add(readAt(old, Number(entry.at), entry.size))
          rows.push(rowOf(prefix + name, entry))
        }
      }
    } finally {
      Fs.closeSync(old)
    }
    this.flush()
    const lines = yield* linesOf(rows, (row) => row)
    writeWhole(`${this.folder}/list`, (fd) => Fs.writeFileSync(fd, Buffer.concat(lines)))
    this.rows = rows.length
  }
}
