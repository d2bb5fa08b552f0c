/**
 * One connection to an event stream. It is a WebSocket, since a browser has only six HTTP/1.1 connections to a host for
 * all its tabs, and a stream that held one in each would leave none for a click.
 */
import { request } from "../api.ts"
import { needContact } from "../contact.ts"
import { currentAccess } from "../token.ts"

/** Hands over the stream's text in pieces, until it ends or `signal` is aborted. Throws a `Refusal` if it cannot begin. */
export const readStream = async (path: string, signal: AbortSignal, feed: (text: string) => void): Promise<void> => {
  await needContact()
  if (signal.aborted || await readSocket(path, signal, feed)) return
  // A socket does not tell why it failed. Asked plainly, the route does; or it streams, if a proxy passes no sockets.
  const { body } = await request(path, { signal })
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined;) feed(chunk)
}

/** For a proxy that neither passes the request nor refuses it. */
const OPEN_MS = 10_000

/** Gives whether it opened. */
const readSocket = (path: string, signal: AbortSignal, feed: (text: string) => void) =>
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
