/** Cutting text to a number of UTF-8 bytes without splitting a character. */

export const byteLength = (text: string): number => Buffer.byteLength(text)

/** The longest start of `text` that fits in `maxBytes`. */
export const headBytes = (text: string, maxBytes: number): string => {
  if (text.length * 3 <= maxBytes) return text
  const room = new Uint8Array(Math.max(0, maxBytes))
  return text.slice(0, new TextEncoder().encodeInto(text, room).read)
}

/** The longest end of `text` that fits in `maxBytes`. */
export const tailBytes = (text: string, maxBytes: number): string => {
  if (maxBytes <= 0) return ""
  const bytes = Buffer.from(text.slice(-maxBytes - 1))
  let start = Math.max(0, bytes.length - maxBytes)
  while (((bytes[start] ?? 0) & 0xc0) === 0x80) start++
  return bytes.toString("utf8", start)
}

/** `text`, or its start and an ellipsis. For quoting input of unknown size in a message. */
export const clip = (text: string, maxBytes: number): string => {
  const head = headBytes(text, maxBytes)
  return head.length === text.length ? text : `${head}…`
}
