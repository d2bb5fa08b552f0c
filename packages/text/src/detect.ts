/** How a file is stored. What is not UTF-8 is put to jschardet, whose answer stands. */
import { isAscii, isUtf8 } from "node:buffer"
import { decoderOf, guessEncoding } from "./libraries.ts"

export interface TextFormat {
  /** A WHATWG name, such as "utf-8", "windows-1252" or "shift_jis". */
  readonly charset: string
  readonly bom: boolean
  /** What ends a line. CRLF ends in "\n" too; a lone CR ends a line only in a file that has no LF. */
  readonly lineBreak: "\n" | "\r"
  /** The bytes seen were all ASCII and more may follow, so the charset is still open. */
  readonly isProvisional?: true
}

export const utf8: TextFormat = { charset: "utf-8", bom: false, lineBreak: "\n" }

/** The first window of a file that is not all ASCII decides its charset, so a reader need not see the rest. */
export const WINDOW_BYTES = 4 * 1024 * 1024

const HEAD_BYTES = 8192
const MAX_SAMPLE_LINES = 200

/** The encodings that jschardet may choose from, by its names, with their WHATWG names. */
const UTF_8 = { "ascii": "utf-8", "utf-8": "utf-8" }
const MARKED = { "utf-8-sig": "utf-8", "utf-16": "utf-16" }
const COMMON = {
  "windows-1252": "windows-1252",
  "cp932": "shift_jis",
  "euc-jp": "euc-jp",
  "gb18030": "gbk",
  "big5": "big5",
  "cp949": "euc-kr"
}
/** A word or two of Western text fits these as well as its own, so they are offered only with more to go on. */
const ALPHABETS = Object.fromEntries(
  ["windows-1250", "windows-1251", "windows-1253", "windows-1255", "windows-1256", "koi8-r"].map((name) => [name, name])
)
const MIN_BYTES_FOR_ALPHABETS = 12
/** Likewise a short text with one NUL in it would pass for these. */
const UNMARKED_UTF_16 = { "utf-16-le": "utf-16le", "utf-16-be": "utf-16be" }
const MIN_NUL_SHARE_FOR_UTF_16 = 0.1

/** Takes a whole file, or at least its first window. Gives undefined for a binary file. */
export const detect = (bytes: Uint8Array, declared?: string): TextFormat | undefined => {
  const file = asBuffer(bytes)
  const first = file.subarray(0, WINDOW_BYTES)
  const opening = declared === undefined ? charsetOfOpening(first) : decoderOf(declared).encoding
  if (opening === undefined) return undefined

  const isWide = opening.startsWith("utf-16")
  const start = isWide ? decoderOf(opening).decode(first) : first
  const lineBreak = !start.includes("\n") && start.includes("\r") ? "\r" : "\n"
  const bom = opening.startsWith("utf-") && decoderOf(opening).decode(first.subarray(0, 3)).startsWith("\ufeff")
  if (declared !== undefined || isWide || file.length < WINDOW_BYTES || !isAscii(first)) {
    return { charset: opening, bom, lineBreak }
  }
  for (let offset = WINDOW_BYTES; offset < file.length; offset += WINDOW_BYTES) {
    const charset = charsetAfterAscii(file.subarray(offset, offset + WINDOW_BYTES))
    if (charset !== undefined) return { charset, bom, lineBreak }
  }
  return { charset: opening, bom, lineBreak, isProvisional: true }
}

/** For a later window of a file that has been ASCII so far. Undefined if it still is. */
export const charsetAfterAscii = (window: Uint8Array): string | undefined => {
  if (isAscii(window)) return undefined
  return isMostlyUtf8(window) ? "utf-8" : guessLegacy(asBuffer(window), {}) ?? "utf-8"
}

const charsetOfOpening = (window: Buffer): string | undefined => {
  // UTF-16 and binary files can be valid UTF-8 too.
  const mayBeBinary = window.subarray(0, HEAD_BYTES).includes(0) || window.toString("latin1", 0, 5) === "%PDF-"
  if (!mayBeBinary && isMostlyUtf8(window)) return "utf-8"
  const charset = mayBeBinary ? guessFromHead(window) : guessLegacy(window, MARKED)
  // jschardet has one name for both byte orders when a mark tells them apart.
  if (charset === "utf-16") return window[0] === 0xff ? "utf-16le" : "utf-16be"
  return charset
}

/** Detectors rule UTF-8 out at the first stray byte, which would garble every other letter of such a file. */
const isMostlyUtf8 = (window: Uint8Array): boolean => {
  if (isUtf8(window)) return true
  const letters = decoderOf("utf-8").decode(window, { stream: window.length === WINDOW_BYTES }).replace(
    /[\0-\x7f]+/g,
    ""
  )
  return letters.replaceAll("\ufffd", "").length * 2 >= letters.length
}

const guessFromHead = (window: Buffer): string | undefined => {
  const head = window.subarray(0, HEAD_BYTES)
  const nulShare = head.toString("latin1").replace(/[^\0]+/g, "").length / head.length
  return guess(window, { ...UTF_8, ...MARKED, ...COMMON, ...(nulShare >= MIN_NUL_SHARE_FOR_UTF_16 && UNMARKED_UTF_16) })
}

/** Lines of plain code would outvote the few that tell. The first line stays, since it may declare the file's kind. */
const guessLegacy = (window: Buffer, more: Readonly<Record<string, string>>): string | undefined => {
  const [first = "", ...rest] = window.toString("latin1").split("\n")
  const telling = rest.filter((line) => /[\x80-\xff]/.test(line)).slice(0, MAX_SAMPLE_LINES)
  const sample = [first, ...telling].join("\n")
  const isAmple = sample.replace(/[\0-\x7f]+/g, "").length >= MIN_BYTES_FOR_ALPHABETS
  return guess(Buffer.from(sample, "latin1"), { ...more, ...COMMON, ...(isAmple && ALPHABETS) }, WINDOW_BYTES)
}

const guess = (sample: Uint8Array, names: Readonly<Record<string, string>>, maxBytes = HEAD_BYTES) => {
  const name = guessEncoding(sample, { includeEncodings: Object.keys(names), maxBytes })
  return name === null ? undefined : names[name.toLowerCase()]
}

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
