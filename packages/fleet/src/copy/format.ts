/**
 * How saves are stored. A save's text names one blob, whose header lists what changed and names the save before it.
 * Every blob is raw DEFLATE of the header's length in four bytes, the header as JSON, and the content of files.
 */
import { Schema } from "effect"
import { deflateRawSync, inflateRawSync } from "node:zlib"
import { isPlain } from "./disk.ts"
import { OBJECT_ID } from "./Source.ts"

const VERSION = 1
const HASH = /^[0-9a-f]{64}$/
const MAX_BLOB_BYTES = 256 * 1024 * 1024

/** A blob with less content than this is not worth a request of its own, so a whole save gathers what such blobs hold. */
export const SMALL_BYTES = 256 * 1024

const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))

/** A blob's hash, or "" for the one that has this header, then an offset in its content and a length. */
const Part = Schema.Tuple([Schema.String, Count, Count])
export type Part = typeof Part.Type

/** Paths and a link's target have one character for each byte. */
const Entry = Schema.Struct({
  path: Schema.String,
  kind: Schema.Literals(["file", "link", "folder", "gone"]),
  mode: Count,
  /** A file's id as a SHA-1 blob of git's, or a link's target. */
  id: Schema.String,
  parts: Schema.Array(Part)
})
export type Entry = typeof Entry.Type

const Header = Schema.Struct({
  /** The blob of the save before. A whole save has none, and lists all that differs from a checkout of the base. */
  after: Schema.optionalKey(Schema.String),
  files: Schema.Array(Entry),
  state: Schema.Array(Entry),
  /** Paths that file tools wrote in folders that otherwise stay behind. */
  named: Schema.Array(Schema.String),
  unkept: Schema.Array(Schema.Struct({ path: Schema.String, reason: Schema.String }))
})
export type Header = typeof Header.Type

export const sizeOf = ({ parts }: Entry): number => parts.reduce((sum, [, , size]) => sum + size, 0)

export const damaged = (): Error => new Error("a save of it is damaged")

export const encodeText = (base: string, blob: string): string => JSON.stringify({ version: VERSION, base, blob })

export const decodeText = (text: string): { readonly base: string; readonly blob: string } => {
  const { base, blob, version } = orDamaged(() => ({ ...JSON.parse(text) as Record<string, unknown> }))
  if (typeof version === "number" && version > VERSION) {
    throw new Error(`it was saved in format ${version}, and this worker knows format ${VERSION}. Update Mortise`)
  }
  if (version !== VERSION || typeof base !== "string" || typeof blob !== "string") throw damaged()
  if (!OBJECT_ID.test(base) || !HASH.test(blob)) throw damaged()
  return { base, blob }
}

/** A blob that only holds content has an empty header. */
export const encodeBlob = (header: Header | undefined, content: ReadonlyArray<Uint8Array>): Uint8Array => {
  const json = Buffer.from(header ? JSON.stringify(header) : "")
  const length = Buffer.alloc(4)
  length.writeUInt32BE(json.length)
  return deflateRawSync(Buffer.concat([length, json, ...content]), { level: 1 })
}

export const decodeBlob = (blob: Uint8Array): { readonly header: () => Header; readonly content: Buffer } => {
  const bytes = orDamaged(() => inflateRawSync(blob, { maxOutputLength: MAX_BLOB_BYTES }))
  const end = 4 + orDamaged(() => bytes.readUInt32BE())
  const header = () => {
    const decoded = orDamaged(() => Schema.decodeUnknownSync(Header)(JSON.parse(bytes.toString("utf8", 4, end))))
    if (![...decoded.files, ...decoded.state].every(({ path }) => isPlain(path))) throw damaged()
    return decoded
  }
  return { header, content: bytes.subarray(end) }
}

/** Says which blob "" stands for. */
export const placed = (entry: Entry, own: string): Entry => ({
  ...entry,
  parts: entry.parts.map(([blob, at, size]) => [blob || own, at, size])
})

const orDamaged = <A>(read: () => A): A => {
  try {
    return read()
  } catch {
    throw damaged()
  }
}
