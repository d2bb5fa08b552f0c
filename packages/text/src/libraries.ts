/** jschardet names an encoding, and @exodus/bytes converts it as the WHATWG standard says. UTF-8 loads neither. */
import type * as Encoding from "@exodus/bytes/encoding.js"
import type * as MultiByte from "@exodus/bytes/multi-byte.js"
import type * as SingleByte from "@exodus/bytes/single-byte.js"
import type * as Jschardet from "jschardet"
import { createRequire } from "node:module"

const load = (name: string): unknown => createRequire(import.meta.url)(name)

export const guessEncoding = (bytes: Uint8Array, options: Jschardet.DetectOptions): string | null =>
  (load("jschardet") as typeof Jschardet).chardet.detect(bytes, options).encoding

/** It gives U+FFFD for bytes that mean nothing, and leaves a byte order mark in. */
export const decoderOf = (charset: string): InstanceType<typeof TextDecoder> => {
  const Decoder = charset === "utf-8" ? TextDecoder : (load("@exodus/bytes/encoding.js") as typeof Encoding).TextDecoder
  return new Decoder(charset, { ignoreBOM: true })
}

/** It throws for a character that the charset cannot hold. */
export const encoderOf = (charset: string): (text: string) => Uint8Array => {
  if (charset === "utf-8") return (text) => Buffer.from(text)
  if (charset === "utf-16le") return (text) => Buffer.from(text, "utf16le")
  if (charset === "utf-16be") return (text) => Buffer.from(text, "utf16le").swap16()
  return charset.startsWith("windows-")
    ? (load("@exodus/bytes/single-byte.js") as typeof SingleByte).createSinglebyteEncoder(charset)
    : (load("@exodus/bytes/multi-byte.js") as typeof MultiByte).createMultibyteEncoder(charset)
}
