/** Bytes as text. A byte that means nothing in the file's encoding reads as U+FFFD. */
import { asBuffer, detect, type TextFormat } from "./detect.ts"
import { decoderOf } from "./libraries.ts"

/**
 * The text of a whole file, with its line ends as they are and no byte order mark, or undefined for a binary file.
 * `declared` is the encoding, where a protocol has named it.
 */
export const decode = (
  bytes: Uint8Array,
  declared?: string
): { readonly text: string; readonly format: TextFormat } | undefined => {
  const format = detect(bytes, declared)
  return format && { format, text: decodeAs(bytes, format.charset).slice(format.bom ? 1 : 0) }
}

/** Like `decode`, but only the text, and with LF ending each of its lines. */
export const decodeNormalized = (bytes: Uint8Array): string | undefined => {
  const file = decode(bytes)
  return file?.text.replace(file.format.lineBreak === "\r" ? /\r\n?/g : /\r\n/g, "\n")
}

export const decodeAs = (bytes: Uint8Array, charset: string): string =>
  charset === "utf-8" ? asBuffer(bytes).toString() : decoderOf(charset).decode(bytes)

/** Decodes a file chunk by chunk, without its byte order mark. Call it with no chunk at the end. */
export const decoder = (format: TextFormat): (chunk?: Uint8Array) => string => {
  const stream = decoderOf(format.charset)
  let isBeforeMark = format.bom
  return (chunk) => {
    const text = stream.decode(chunk, { stream: chunk !== undefined })
    if (!isBeforeMark || text === "") return text
    isBeforeMark = false
    return text.slice(1)
  }
}
