/**
 * One connection to an event stream. It is a WebSocket, since a browser has only six HTTP/1.1 connections to a host for
 * all its tabs, and a stream that held one in each would leave none for a click.
 */
import { request } from "../api.ts"
import { needContact } from "../contact.ts"
import { currentAccess } from "../token.ts"
import { shared } from "./kept.ts"

/** It takes the next piece of the stream's text, and gives whether that ended with the present. */
type Feed = (text: string) => boolean

const POLL_MS = 400
/** One socket may fail for a passing cause, such as a restart of the server. */
const MAX_MISSED_SOCKETS = 2
/** For so long, a new tab goes by what another has found. Firefox delays each socket after a failed one, longer each time. */
const REMEMBER_MS = 10 * 60_000
const isKnownToFail = Date.now() - Number(shared.get("socketsFailedAt") ?? 0) < REMEMBER_MS
/** How often in a row a socket has failed where a plain request then worked. */
let missedSockets = isKnownToFail ? MAX_MISSED_SOCKETS : 0

/** Feeds the stream until it ends, or `signal` is aborted. Throws a `Refusal` if it cannot begin. */
export const readStream = async (path: string, signal: AbortSignal, feed: Feed): Promise<void> => {
  await needContact()
  if (signal.aborted) return
  if (missedSockets < MAX_MISSED_SOCKETS && await readSocket(path, signal, feed)) {
    missedSockets = 0
    return
  }
  // A socket does not tell why it failed. Asked plainly, the route does; or it streams, if a proxy passes no sockets.
  const { body } = await request(path, { signal })
  missedSockets++
  if (missedSockets === MAX_MISSED_SOCKETS) shared.set("socketsFailedAt", Date.now())
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
  let piece = await reader?.read()
  while (piece?.value !== undefined && !feed(piece.value)) piece = await reader?.read()
  // It gives its connection back as soon as it has caught up, and the caller asks again.
  await reader?.cancel()
  await new Promise((resolve) => setTimeout(resolve, POLL_MS))
}

/** For a proxy that neither passes the request nor refuses it. */
const OPEN_MS = 10_000

/** Gives whether it opened. */
const readSocket = (path: string, signal: AbortSignal, feed: Feed) =>
  new Promise<boolean>((resolve) => {
    // The names of protocols are the only header that a page can set here, and they allow few characters.
    const token = btoa(currentAccess().token ?? "").replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
    const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"), [
      "mortise",
      `bearer.${token}`
    ])
    const decoder = new TextDecoder()
    let hasOpened = false
    const end = () => {
      clearTimeout(timer)
      signal.removeEventListener("abort", end)
      socket.close()
      resolve(hasOpened)
    }
    const timer = setTimeout(() => hasOpened || end(), OPEN_MS)
    signal.addEventListener("abort", end)
    socket.binaryType = "arraybuffer"
    socket.addEventListener("open", () => hasOpened = true)
    socket.addEventListener("close", end)
    socket.addEventListener("message", ({ data }: MessageEvent<ArrayBuffer>) => {
      // The server sends the next piece only when asked.
      socket.send("more")
      feed(decoder.decode(data, { stream: true }))
    })
  })
