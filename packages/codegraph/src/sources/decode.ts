import { isUtf8 } from "node:buffer"

/** The text of a source file, without a byte order mark and with LF ending its lines. Undefined for a binary file. */
export const decodeSource = (bytes: Uint8Array): string | undefined => {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  const [first, second] = buffer
  const text = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0 && buffer[3] === 0) ?
    buffer.toString("utf16le")
    : (first === 0xfe && second === 0xff) || (first === 0 && second !== 0 && buffer[2] === 0) ?
    Buffer.from(buffer.subarray(0, buffer.length & ~1)).swap16().toString("utf16le")
    : buffer.toString(isUtf8(buffer) || first === 0xef ? "utf8" : "latin1")
  if (text.slice(0, 8192).includes("\0")) return undefined
  const plain = text.startsWith("\ufeff") ? text.slice(1) : text
  return plain.includes("\r") ? plain.replace(plain.includes("\n") ? /\r\n/g : /\r/g, "\n") : plain
}
