/** Collects a command's output in bounded memory: its head and tail for the result, and all of it in a spill file. */
import { byteLength, headBytes, type Spill, tailBytes } from "@mortise/core"

/** `openSpill` is called only if the output outgrows `maxBytes`. */
export const makeCapture = (maxBytes: number, openSpill: () => Spill | undefined) => {
  let head = ""
  let tail = ""
  let totalBytes = 0
  let spill: Spill | undefined
  let spillIsWhole = true

  const push = (text: string) => {
    const fitted = totalBytes <= maxBytes
    totalBytes += byteLength(text)
    if (fitted) head += text
    if (totalBytes <= maxBytes) return
    if (fitted) spill = openSpill()
    const fresh = fitted ? head : text
    spillIsWhole &&= spill?.append(fresh) ?? false
    tail = fresh.length >= maxBytes ? fresh : (tail + fresh).slice(-maxBytes - 1)
  }

  const render = (): string => {
    if (totalBytes <= maxBytes) return tidy(head)
    // The end of a build or test log usually says the most.
    const start = headBytes(tidy(head), Math.floor(maxBytes * 0.3)).replace(/\n[^\n]{1,500}$/, "")
    const end = tailBytes(tidy(tail), Math.floor(maxBytes * 0.7)).replace(/^[^\n]{1,500}\n(?=.)/, "")
    const rest = spill === undefined
      ? "The rest could not be kept"
      : `${spillIsWhole ? "All" : "The first part"} of it is in ${spill.path}, for read_file or grep`
    return `${start}\n[Output cut: showing ${
      byteLength(start) + byteLength(end)
    } of ${totalBytes} bytes. ${rest}.]\n${end}`
  }

  return { push, render }
}

/** Drops colour codes, which some programs write even to a pipe, and NULs, which some providers reject. */
// oxlint-disable-next-line no-control-regex
const tidy = (text: string) => text.replace(/\x1b\[[\d;]*m/g, "").replaceAll("\0", " ")
