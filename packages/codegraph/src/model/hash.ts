import { createHash } from "node:crypto"

/** What the index knows a file's content by. */
export const digestOf = (bytes: Uint8Array): string => createHash("sha1").update(bytes).digest("base64")

/** A 53-bit hash of a short text, exact as a JavaScript number and as an SQLite integer. */
export const hash53 = (text: string): number => {
  let low = 0x811c9dc5
  let high = 0x2545f491
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index)
    low = Math.imul(low ^ unit, 0x9e3779b1)
    low = (low << 13) | (low >>> 19)
    high = Math.imul(high + unit + low, 0x85ebca6b)
    high ^= high >>> 15
  }
  low = Math.imul(low ^ high ^ (low >>> 16), 0xc2b2ae35)
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 15)) >>> 0)
}
