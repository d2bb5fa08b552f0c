/**
 * A SOCKS5 proxy through which a browser makes all of its connections, so that redirects, frames, workers and
 * WebSockets meet the same checks as the first request. The browser resolves no name itself.
 */
import { once } from "node:events"
import { type AddressInfo, createServer, type Socket } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { type Target, targetOf } from "../network/addresses.ts"
import type { Dial } from "../network/dial.ts"
import { messageOf } from "../WebError.ts"

export interface Gate {
  readonly address: string
  /** Why the latest connection for this URL failed. */
  failureOf(url: URL): "unapproved" | { readonly message: string } | undefined
  /** A page is asking for this. */
  expect(url: string): void
  close(): void
}

const CONNECT_MS = 30_000
/** Whatever its flags, Chromium reports forms and probes the network here. Only what a page asks for may pass. */
const VENDOR = /(^|\.)(google|googleapis|gstatic|gvt[12]|microsoft|bing)\.com$/
/** A connection can come before the news of its request. */
const NEWS_MS = 3000
const [VERSION, NO_LOGIN, CONNECT, BY_NAME, GRANTED, REFUSED] = [5, 0, 1, 3, 0, 2]
const reply = (code: number) => Buffer.of(VERSION, code, 0, 1, 0, 0, 0, 0, 0, 0)
const keyOf = ({ hostname, port }: Target) => `${hostname}:${port}`

export const openGate = async (dial: Dial, isAllowed: (host: string) => Promise<boolean>): Promise<Gate> => {
  const failures = new Map<string, ReturnType<Gate["failureOf"]>>()
  const sockets = new Set<Socket>()
  /** A page that was allowed once goes on talking to its server between steps. */
  const admitted = new Set<string>()
  const expected = new Set<string>()
  const isOfPage = async (hostname: string) => {
    for (let waited = 0; waited < NEWS_MS && !expected.has(hostname); waited += 50) await sleep(50, 0, { ref: false })
    return expected.has(hostname)
  }

  const serve = async (socket: Socket) => {
    const target = await handshake(socket)
    const key = keyOf(target)
    const refuse = (why: ReturnType<Gate["failureOf"]>) => void (failures.set(key, why), socket.end(reply(REFUSED)))
    const isUsual = target.port === 80 || target.port === 443
    if (!admitted.has(key) && !await isAllowed(key) && !(isUsual && await isAllowed(target.hostname))) {
      return refuse("unapproved")
    }
    if (VENDOR.test(target.hostname) && !await isOfPage(target.hostname)) return refuse(undefined)
    admitted.add(key)
    failures.delete(key)
    await dial(target, "localhost", AbortSignal.timeout(CONNECT_MS)).then((remote) => {
      if (socket.destroyed) return void remote.destroy()
      socket.on("close", () => remote.destroy()).write(reply(GRANTED))
      socket.pipe(remote.on("error", () => socket.destroy())).pipe(socket)
    }, (error: unknown) => refuse({ message: messageOf(error) }))
  }

  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)))
    serve(socket).catch(() => socket.destroy())
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    address: `socks5://127.0.0.1:${(server.address() as AddressInfo).port}`,
    failureOf: (url) => failures.get(keyOf(targetOf(url))),
    expect(url) {
      if (url.startsWith("http") && URL.canParse(url)) expected.add(new URL(url).hostname)
    },
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    }
  }
}

/** Chromium sends every host as a name, even one that is an address. */
const handshake = async (socket: Socket): Promise<Target> => {
  const chunks = socket.iterator({ destroyOnReturn: false }) as AsyncIterableIterator<Buffer, undefined>
  let held = Buffer.alloc(0)
  const take = async (count: number) => {
    while (held.length < count) {
      const { value } = await chunks.next()
      if (!value) throw new Error("The connection ended.")
      held = Buffer.concat([held, value])
    }
    const taken = held.subarray(0, count)
    held = held.subarray(count)
    return taken
  }
  const [version, methods = 0] = await take(2)
  if (version !== VERSION) throw new Error("This is not SOCKS5.")
  await take(methods)
  socket.write(Buffer.of(VERSION, NO_LOGIN))
  const [, command, , form, length = 0] = await take(5)
  if (command !== CONNECT || form !== BY_NAME) throw new Error("Only connections by name are served.")
  const rest = await take(length + 2)
  await chunks.return?.()
  const name = rest.toString("latin1", 0, length)
  const port = rest.readUInt16BE(length)
  // SOCKS does not name the scheme.
  return {
    hostname: new URL(`http://${name.includes(":") ? `[${name}]` : name}`).hostname,
    port,
    isSecure: port !== 80
  }
}
