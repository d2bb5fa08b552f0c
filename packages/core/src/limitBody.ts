/** A bound on what another program's answer may make this one hold. */
import { formatSize } from "./text/words.ts"

export class AnswerTooLarge extends Error {
  constructor(maxBytes: number) {
    super(`its answer is over ${formatSize(maxBytes)}`)
  }
}

export interface BodyLimit {
  readonly maxBytes: number
  /** For an event stream that may stay open for ever: each event is held to the limit, and not their sum. */
  readonly perEvent?: boolean
  readonly onExceeded?: () => void
}

/** The same response, but past the limit its body fails with `AnswerTooLarge` and the connection is dropped. */
export const limitBody = (response: Response, { maxBytes, onExceeded, perEvent }: BodyLimit): Response => {
  if (!response.body) return response
  const measure = perEvent ? eventMeter() : totalMeter()
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if (measure(chunk) <= maxBytes) return output.enqueue(chunk)
      onExceeded?.()
      throw new AnswerTooLarge(maxBytes)
    }
  })
  // The constructor takes no address, and refuses some statuses that servers do send.
  const { ok, redirected, status, statusText, url } = response
  const limited = new Response(response.body.pipeThrough(bounded), { headers: response.headers })
  for (const [name, value] of Object.entries({ ok, redirected, status, statusText, url })) {
    Object.defineProperty(limited, name, { value })
  }
  return limited
}

const totalMeter = () => {
  let total = 0
  return (chunk: Uint8Array) => {
    total += chunk.length
    return total
  }
}

/** An empty line, whichever of CRLF, LF and CR end lines. */
const EVENT_END = /\n\n|\r\r|\n\r/

/** Gives the size of the largest event that a chunk holds or adds to. */
const eventMeter = () => {
  let openBytes = 0
  let lastByte = ""
  return (chunk: Uint8Array) => {
    const text = lastByte + Buffer.from(chunk).toString("latin1")
    const sizes = text.split(EVENT_END).map((event, index) =>
      event.length + (index === 0 ? openBytes - lastByte.length : 0)
    )
    lastByte = text.slice(-1)
    openBytes = sizes.at(-1) ?? 0
    return sizes.reduce((largest, size) => Math.max(largest, size))
  }
}
