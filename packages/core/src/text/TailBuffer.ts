/**
 * Keeps the last `maxBytes` of a text that arrives in pieces. They are copied into one ring of bytes, since strings
 * that outlive a garbage collection make the heap grow under a flood.
 */
export const makeTailBuffer = (maxBytes: number): { push(text: string): void; text(): string } => {
  let ring: Buffer | undefined
  let written = 0
  return {
    push(text) {
      ring ??= Buffer.allocUnsafe(maxBytes)
      const bytes = Buffer.from(text).subarray(-maxBytes)
      bytes.copy(ring, 0, bytes.copy(ring, written % maxBytes))
      written += bytes.length
    },
    text() {
      if (!ring || written < maxBytes) return ring?.toString("utf8", 0, written) ?? ""
      const bytes = Buffer.concat([ring.subarray(written % maxBytes), ring.subarray(0, written % maxBytes)])
      return bytes.toString("utf8", Math.max(0, bytes.findIndex((byte) => (byte & 0xc0) !== 0x80)))
    }
  }
}
