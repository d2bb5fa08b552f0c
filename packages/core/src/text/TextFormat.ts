/** How a text file is stored: its character set, byte order mark and line break. Found from the bytes alone. */
import { isAscii, isUtf8 } from "node:buffer"
import { asBuffer, type Charset, countSequences, decodeCharset, encodeCharset, openTail } from "./charset.ts"

export interface TextFormat {
  readonly charset: Charset
  readonly bom: boolean
  /** What ends a line. CRLF ends in "\n" too; a lone CR ends a line only in a file that has no LF. */
  readonly lineBreak: "\n" | "\r"
}

export const utf8: TextFormat = { charset: "utf-8", bom: false, lineBreak: "\n" }

const SNIFF_BYTES = 8192
const BOM = "\ufeff"

/** Finds the format of a file that arrives in chunks. `format` is undefined for a binary file. */
export const detector = () => {
  let opening: Pick<TextFormat, "charset" | "bom"> | "binary" | undefined
  let pending: Uint8Array = new Uint8Array()
  const seen = { size: 0, lf: false, cr: false, valid: 0, stray: 0, strayWindows: 0 }

  const count = (bytes: Uint8Array) => {
    if (isAscii(bytes)) return
    // Valid text is the common case and is not worth a scan: its extra bytes give a lower bound on its characters.
    if (isUtf8(bytes)) seen.valid += Math.ceil((bytes.length - asBuffer(bytes).toString().length) / 2)
    else {
      const counts = countSequences(bytes)
      for (const key of ["valid", "stray", "strayWindows"] as const) seen[key] += counts[key]
    }
  }

  return {
    isBinary: () => opening === "binary",

    push(chunk: Uint8Array): void {
      opening ??= sniff(chunk.subarray(0, SNIFF_BYTES))
      seen.size += chunk.length
      if (opening === "binary") return
      const wide = opening.charset === "utf-8" || seen.lf ? undefined : decodeCharset(chunk, opening.charset)
      seen.lf ||= wide?.includes("\n") ?? asBuffer(chunk).includes(10)
      seen.cr ||= wide?.includes("\r") ?? asBuffer(chunk).includes(13)
      if (opening.charset !== "utf-8") return
      const bytes = pending.length === 0 ? chunk : Buffer.concat([pending, chunk])
      const whole = bytes.length - openTail(bytes, "utf-8")
      count(bytes.subarray(0, whole))
      pending = bytes.subarray(whole)
    },

    format(): TextFormat | undefined {
      if (opening === undefined) return utf8
      if (opening === "binary") return undefined
      const lineBreak = seen.cr && !seen.lf ? "\r" : "\n"
      if (opening.charset !== "utf-8") return seen.size % 2 === 0 ? { ...opening, lineBreak } : undefined
      count(pending)
      pending = new Uint8Array()
      if (opening.bom || seen.stray <= seen.valid) return { ...opening, lineBreak }
      return { charset: seen.strayWindows > 0 ? "windows-1252" : "latin1", bom: false, lineBreak }
    }
  }
}

/** Control characters other than tab, line ends, form feed, backspace, bell and the escape of coloured logs. */
// oxlint-disable-next-line no-control-regex
const CONTROL = /[\x00-\x06\x0e-\x1a\x1c-\x1f]/g

const sniff = (head: Uint8Array): Pick<TextFormat, "charset" | "bom"> | "binary" => {
  const start = asBuffer(head).toString("latin1")
  if (start.startsWith("\xff\xfe\0\0") || start.startsWith("%PDF-")) return "binary"
  if (start.startsWith("\xff\xfe")) return { charset: "utf-16le", bom: true }
  if (start.startsWith("\xfe\xff")) return { charset: "utf-16be", bom: true }
  if (start.includes("\0")) {
    const charset = (["utf-16le", "utf-16be"] as const).find((wide) => {
      const text = decodeCharset(head, wide)
      return text.search(CONTROL) === -1 && text.replace(/[^ -~\r\n\t]/g, "").length > text.length * 0.6
    })
    return charset === undefined ? "binary" : { charset, bom: false }
  }
  if ((start.match(CONTROL)?.length ?? 0) > Math.max(4, start.length / 10)) return "binary"
  return { charset: "utf-8", bom: start.startsWith("\xef\xbb\xbf") }
}

/** Decodes a file chunk by chunk, without its byte order mark. Call it with no chunk at the end. */
export const decoder = ({ bom, charset }: TextFormat): (chunk?: Uint8Array) => string => {
  let pending: Uint8Array = new Uint8Array()
  let skip = bom
  return (chunk) => {
    const bytes = chunk === undefined ? pending : pending.length === 0 ? chunk : Buffer.concat([pending, chunk])
    const whole = bytes.length - (chunk === undefined ? 0 : openTail(bytes, charset))
    pending = bytes.subarray(whole)
    const text = decodeCharset(bytes.subarray(0, whole), charset)
    if (!skip || text === "") return text
    skip = false
    return text.slice(BOM.length)
  }
}

/** The text of a whole file, with its line ends as they are, or undefined for a binary file. */
export const decode = (bytes: Uint8Array): { readonly text: string; readonly format: TextFormat } | undefined => {
  const detect = detector()
  detect.push(bytes)
  const format = detect.format()
  return format && { format, text: decodeCharset(bytes, format.charset).slice(format.bom ? BOM.length : 0) }
}

/** The inverse of `decode`, or the first character that the format cannot hold. */
export const encode = (text: string, format: TextFormat): Uint8Array | { readonly unfit: string } =>
  encodeCharset(format.bom ? BOM + text : text, format.charset)

/** Splits text into lines that keep their line ends. */
export const splitLines = (text: string, lineBreak: TextFormat["lineBreak"]): Array<string> => {
  const lines: Array<string> = []
  for (let start = 0; start < text.length;) {
    const end = text.indexOf(lineBreak, start) + 1 || text.length
    lines.push(text.slice(start, end))
    start = end
  }
  return lines
}

export const withoutLineEnd = (line: string): string =>
  line.endsWith("\r\n") ? line.slice(0, -2) : line.endsWith("\n") || line.endsWith("\r") ? line.slice(0, -1) : line
