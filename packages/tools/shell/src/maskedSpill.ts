/** Masks output on its way to a spill file, which commands can read too. A secret may come in several pieces. */
import type { Spill } from "@mortise/core"

export interface MaskedSpill extends Spill {
  /** Writes what is still held back. */
  flush(): boolean
}

/** Longer than any secret, and short enough that V8 collects such strings young. */
const BATCH_LENGTH = 32_768

export const maskedSpill = ({ append, path }: Spill, mask: (text: string) => string): MaskedSpill => {
  let held = ""
  const write = (end: number) => {
    const ready = held.slice(0, end)
    held = held.slice(end)
    return append(mask(ready))
  }
  return {
    path,
    append(text) {
      held += text
      return held.length < BATCH_LENGTH || write(safeEnd(held))
    },
    flush: () => write(held.length)
  }
}

/** Before a key that has begun, or else between two lines, or else between two words. */
const safeEnd = (text: string) => {
  const key = text.lastIndexOf("-----BEGIN ")
  if (key > 0 && !text.includes("-----END ", key)) return key
  return text.lastIndexOf("\n") + 1 || text.lastIndexOf(" ") + 1 || text.length
}
