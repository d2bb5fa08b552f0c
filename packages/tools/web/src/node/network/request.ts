/** One HTTP exchange, bounded in time and in size after decompression. It follows no redirect and keeps no cookie. */
import * as Http from "node:http"
import { isIP } from "node:net"
import { pipeline, type Readable } from "node:stream"
import * as Tls from "node:tls"
import * as Zlib from "node:zlib"
import { messageOf, WebError } from "../WebError.ts"
import { targetOf } from "./addresses.ts"
import type { Dial, Leeway } from "./dial.ts"

export const MAX_BODY_BYTES = 5 * 1024 * 1024
const MAX_ENCODINGS = 2

export interface Request {
  readonly url: URL
  readonly leeway: Leeway
  readonly headers: Readonly<Record<string, string>>
  /** Makes it a POST. */
  readonly body?: string
  readonly timeoutMs: number
  readonly signal: AbortSignal
  /** Asked with the first bytes of the body. `false` leaves the rest unread. */
  readonly wants?: (headers: Http.IncomingHttpHeaders, start: Buffer) => boolean
}

export interface Response {
  readonly status: number
  readonly headers: Http.IncomingHttpHeaders
  readonly body: Buffer
  /** Why the body is not all there. */
  readonly cut?: "size" | "time" | "broken" | "unwanted"
}

export const isRedirect = (status: number, { location }: Http.IncomingHttpHeaders): boolean =>
  [301, 302, 303, 307, 308].includes(status) && location !== undefined

export const send = async (dial: Dial, request: Request): Promise<Response> => {
  const { body, headers, leeway, timeoutMs, url } = request
  const stop = new AbortController()
  const abort = () => stop.abort()
  const timer = setTimeout(abort, timeoutMs)
  request.signal.addEventListener("abort", abort)
  try {
    const plain = await dial(targetOf(url), leeway, stop.signal)
    const host = url.hostname.replace(/^\[|\]$/g, "")
    const socket = url.protocol === "https:"
      ? Tls.connect({ socket: plain, host, ...(!isIP(host) && { servername: host.replace(/\.$/, "") }) })
      : plain
    const response = await new Promise<Http.IncomingMessage>((resolve, reject) =>
      Http.request({
        method: body === undefined ? "GET" : "POST",
        path: url.pathname + url.search,
        headers: {
          "host": url.host,
          "user-agent": "Mozilla/5.0 (compatible; Mortise)",
          "accept-encoding": "gzip, deflate, br",
          ...headers
        },
        maxHeaderSize: 64 * 1024,
        createConnection: () => socket,
        signal: stop.signal
      }, resolve).on("error", reject).end(body)
    )
    return await read(response, request, stop.signal).finally(() => socket.destroy())
  } catch (error) {
    if (error instanceof WebError) throw error
    throw new WebError(
      stop.signal.aborted
        ? `${url.host} did not answer within ${timeoutMs} ms. Try again, or raise timeout_ms.`
        : `The request to ${url.host} failed (${messageOf(error).trim()}). Check the URL and its scheme, or try again.`
    )
  } finally {
    clearTimeout(timer)
    request.signal.removeEventListener("abort", abort)
  }
}

const read = async (response: Http.IncomingMessage, { wants }: Request, signal: AbortSignal): Promise<Response> => {
  const { headers, statusCode: status = 0 } = response
  const chunks: Array<Buffer> = []
  let size = 0
  const result = (cut?: Response["cut"]) => ({
    status,
    headers,
    body: Buffer.concat(chunks, Math.min(size, MAX_BODY_BYTES)),
    ...(cut && { cut })
  })
  if (isRedirect(status, headers)) return result("unwanted")
  try {
    for await (const chunk of await decompressed(response, signal) as AsyncIterable<Buffer>) {
      chunks.push(chunk)
      size += chunk.length
      if (chunks.length === 1 && wants?.(headers, chunk) === false) return result("unwanted")
      if (size > MAX_BODY_BYTES) return result("size")
    }
    // A body that ends with its connection looks whole when we close that ourselves.
    signal.throwIfAborted()
    return result()
  } catch (error) {
    if (size === 0) throw error
    return result(signal.aborted ? "time" : "broken")
  }
}

const decompressed = async (response: Http.IncomingMessage, signal: AbortSignal): Promise<Readable> => {
  // Servers also put such things as "utf-8" or "none" here, which browsers ignore.
  const encodings = response.headers["content-encoding"]?.toLowerCase().match(/\b(gzip|deflate|br|zstd|compress)\b/g) ??
    []
  if (encodings.length > MAX_ENCODINGS || encodings.some((name) => name === "zstd" || name === "compress")) {
    throw new WebError(
      `The answer is encoded as ${encodings.slice(0, 5).join(", ")}, which was not asked for. Try browser.`
    )
  }
  let stream: Readable = response
  for (const name of encodings.toReversed()) {
    const first = await peek(stream)
    if (first === undefined) break
    const decoder = name === "br"
      ? Zlib.createBrotliDecompress()
      : name === "gzip"
      ? Zlib.createGunzip()
      // "deflate" should have zlib's header, whose low bits are 8, but some servers leave it out.
      : (first & 0x0f) === 8
      ? Zlib.createInflate()
      : Zlib.createInflateRaw()
    signal.addEventListener("abort", () => decoder.destroy(new Error("aborted")))
    stream = pipeline(stream, decoder, () => {})
  }
  return stream
}

const peek = async (stream: Readable) => {
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    stream.unshift(chunk)
    return chunk[0]
  }
  return undefined
}
