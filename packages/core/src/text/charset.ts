/** The character sets of text files, each as an exact round trip: encoding what was decoded gives the same bytes. */
import { isUtf8 } from "node:buffer"

export type Charset = "utf-8" | "utf-16le" | "utf-16be" | "latin1" | "windows-1252"

/** Windows-1252 at 0x80 to 0x9F. Node's own decoder treats these as Latin-1 in some releases. */
const WINDOWS_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ"

/** Over Latin-1 text: a valid multi-byte UTF-8 sequence, or else one byte that is not ASCII. */
const SEQUENCE_OR_STRAY =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{2}|[\x80-\xff]/g

/** A stray byte in UTF-8 text is carried as the lone surrogate at this offset, as Python's surrogateescape does. */
const STRAY_BASE = 0xdc00

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)

/** Counts the valid multi-byte UTF-8 sequences in `bytes`, and the bytes that belong to none. */
export const countSequences = (bytes: Uint8Array): { valid: number; stray: number; strayWindows: number } => {
  const counts = { valid: 0, stray: 0, strayWindows: 0 }
  for (const [match] of asBuffer(bytes).toString("latin1").matchAll(SEQUENCE_OR_STRAY)) {
    if (match.length > 1) counts.valid++
    else counts.stray++
    if (match.length === 1 && match < "\xa0") counts.strayWindows++
  }
  return counts
}

/** How many bytes at the end of a chunk begin a character that the next chunk completes. */
export const openTail = (bytes: Uint8Array, charset: Charset): number => {
  if (charset === "utf-16le" || charset === "utf-16be") {
    const odd = bytes.length % 2
    const high = bytes[bytes.length - odd - (charset === "utf-16le" ? 1 : 2)] ?? 0
    return (high & 0xfc) === 0xd8 ? odd + 2 : odd
  }
  if (charset !== "utf-8") return 0
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[bytes.length - back] ?? 0
    if (byte < 0x80) return 0
    if (byte >= 0xc0) return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? back : 0
  }
  return 0
}

export const decodeCharset = (bytes: Uint8Array, charset: Charset): string => {
  const buffer = asBuffer(bytes)
  switch (charset) {
    case "utf-8":
      return isUtf8(buffer) ?
        buffer.toString() :
        buffer.toString("latin1").replace(SEQUENCE_OR_STRAY, (match) =>
          match.length > 1
            ? Buffer.from(match, "latin1").toString()
            : String.fromCharCode(STRAY_BASE + match.charCodeAt(0)))
    case "utf-16le":
      return buffer.toString("utf16le")
    case "utf-16be":
      return Buffer.from(buffer.subarray(0, buffer.length & ~1)).swap16().toString("utf16le")
    case "latin1":
      return buffer.toString("latin1")
    case "windows-1252":
      return buffer.toString("latin1").replace(/[\x80-\x9f]/g, (char) => WINDOWS_HIGH.charAt(char.charCodeAt(0) - 0x80))
  }
}

/** The bytes of `text`, or the first character that the character set cannot hold. */
export const encodeCharset = (text: string, charset: Charset): Uint8Array | { readonly unfit: string } => {
  switch (charset) {
    case "utf-8":
      if (text.isWellFormed()) return Buffer.from(text)
      return Buffer.concat(
        text.split(/([\udc80-\udcff])/u).map((part, index) =>
          index % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - STRAY_BASE)
        )
      )
    case "utf-16le":
      return Buffer.from(text, "utf16le")
    case "utf-16be":
      return Buffer.from(text, "utf16le").swap16()
    case "latin1":
    case "windows-1252": {
      const narrow = charset === "latin1" ?
        text :
        text.replace(
          /[\u0100-\uffff]/g,
          (char) => WINDOWS_HIGH.includes(char) ? String.fromCharCode(0x80 + WINDOWS_HIGH.indexOf(char)) : char
        )
      const unfit = /[\u0100-\u{10ffff}]/u.exec(narrow)?.[0]
      return unfit === undefined ? Buffer.from(narrow, "latin1") : { unfit }
    }
  }
}
