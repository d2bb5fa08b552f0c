/**
 * Each body is written over the last, from the first part that differs. Copying a long history to fresh memory at every
 * step would cost more than all the rest of a request.
 */

const GROWTH = 1.5

/** Gives a function that joins a head, which ends inside a JSON list, and parts that each begin with a comma but for the last. */
export const makeBodyBuffer = () => {
  let buffer = Buffer.alloc(0)
  let written: { readonly head: string; readonly parts: ReadonlyArray<Buffer> } | undefined

  return (head: string, parts: ReadonlyArray<Buffer>): Buffer => {
    // The first item of a list has no comma before it. The head is written last, and its bracket covers that comma.
    const coversComma = head.endsWith("[") && parts.length > 1
    const start = Buffer.byteLength(head) - (coversComma ? 1 : 0)
    const size = parts.reduce((sum, part) => sum + part.length, start)
    if (size > buffer.length) {
      buffer = Buffer.allocUnsafeSlow(Math.ceil(size * GROWTH))
      written = undefined
    }

    let isInPlace = written?.head === head
    let offset = start
    for (const [index, part] of parts.entries()) {
      if (written?.parts[index] !== part) isInPlace = false
      if (!isInPlace) part.copy(buffer, offset)
      offset += part.length
    }
    buffer.write(head)
    written = { head, parts }
    return buffer.subarray(0, size)
  }
}
