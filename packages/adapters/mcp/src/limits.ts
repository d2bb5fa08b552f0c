/** How much a server may send at once, over any transport. */
import { formatSize, limitBody } from "@mortise/core"
import type { RemoteEndpoint } from "./Endpoint.ts"

export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024
export const TOO_LARGE = `It sent a message of over ${formatSize(MAX_MESSAGE_BYTES)}.`

/** Bounds the answer to each request, a login's too. The stream that a GET opens lasts, so there it bounds each event. */
export const withSizeLimit = (endpoint: RemoteEndpoint, onExceeded = () => {}): RemoteEndpoint => ({
  ...endpoint,
  async fetch(input, init) {
    const response = await endpoint.fetch(input, init)
    const isLasting = response.ok && (init?.method ?? "GET") === "GET" &&
      [new Headers(init?.headers).get("accept"), response.headers.get("content-type")]
        .every((type) => type?.toLowerCase().includes("text/event-stream"))
    return limitBody(response, { maxBytes: MAX_MESSAGE_BYTES, perEvent: isLasting, onExceeded })
  }
})
