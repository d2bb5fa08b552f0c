/** Connections through a proxy, by `CONNECT`. No message quotes its address whole, since that may hold a password. */
import { Predicate } from "effect"
import { once } from "node:events"
import * as Http from "node:http"
import * as Net from "node:net"
import { unescape } from "node:querystring"
import * as Tls from "node:tls"
import { isExempt } from "./isExempt.ts"

/** `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, each empty unless set. */
export interface ProxyVariables {
  readonly https: string
  readonly http: string
  readonly none: string
}

export interface Destination {
  readonly hostname: string
  readonly port: number
  readonly isSecure: boolean
}

/** Nothing, for what is reached directly. A tunnel carries bare bytes: TLS is up to whoever opens it. */
export type TunnelTo = (destination: Destination) => ((signal?: AbortSignal) => Promise<Net.Socket>) | undefined

const ANSWER_MS = 30_000

const withoutBrackets = (hostname: string) => hostname.replace(/^\[|\]$/g, "")

/** The model's client does not try such a one again. A wrong password that is repeated can lock the account. */
const lasting = (error: Error) => Object.assign(error, { retryable: false })

export const makeTunnels = ({ http, https, none }: ProxyVariables): TunnelTo => ({ hostname, isSecure, port }) => {
  const [variable, address] = isSecure ? ["HTTPS_PROXY", https] : ["HTTP_PROXY", http]
  const host = withoutBrackets(hostname)
  if (address === "" || isExempt(none, host, port)) return undefined
  return async (signal) => open(parseProxy(variable, address), host, port, signal)
}

interface Proxy {
  readonly variable: string
  /** Without the login. */
  readonly url: URL
  /** `USER:PASSWORD`, or empty. */
  readonly login: string
}

/** The login is cut off first: at a bare `#`, `/`, `?` or backslash in it, `URL` would take part of it for the host. */
const parseProxy = (variable: string, address: string): Proxy => {
  const [, scheme = "http://", login = "", rest] = /^([a-z][a-z\d+.-]*:\/\/)?(?:(.*)@)?(.*)$/is.exec(address) ?? []
  const url = URL.parse(`${scheme}${rest}`)
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw lasting(new Error(`${variable} must be an address such as http://HOST:PORT`))
  }
  return { variable, url, login: unescape(login === "" || login.includes(":") ? login : `${login}:`) }
}

const open = async ({ login, url, variable }: Proxy, target: string, port: number, signal: AbortSignal | undefined) => {
  const failure = (what: string) => new Error(`the proxy at ${url.host} ${what}`)
  const bypass = `add ${target} to NO_PROXY to reach it directly`
  const [host, authority] = [withoutBrackets(url.hostname), `${Net.isIPv6(target) ? `[${target}]` : target}:${port}`]
  const request = Http.request({
    method: "CONNECT",
    path: authority,
    headers: {
      host: authority,
      connection: "keep-alive",
      ...(login !== "" && { "proxy-authorization": `Basic ${Buffer.from(login).toString("base64")}` })
    },
    createConnection: () =>
      url.protocol === "https:"
        ? Tls.connect({ host, port: Number(url.port || 443), ...(!Net.isIP(host) && { servername: host }) })
        : Net.connect({ host, port: Number(url.port || 80), noDelay: true })
  })
  const timer = setTimeout(() => request.destroy(new Error("Timed out.")), ANSWER_MS)
  const [{ statusCode = 0 }, socket, head] = await once(request.end(), "connect", { signal }).catch(
    (error: unknown) => {
      request.on("error", () => {}).destroy()
      signal?.throwIfAborted()
      const how = Predicate.hasProperty(error, "code") ? `(${String(error.code)})` : "in time"
      throw failure(`did not answer ${how}; check ${variable}, or ${bypass}`)
    }
  ).finally(() => clearTimeout(timer)) as [Http.IncomingMessage, Net.Socket, Buffer]

  if (statusCode >= 200 && statusCode < 300) {
    if (head.length > 0) socket.unshift(head)
    // Node has taken its own listener off, and a reset before the client adds one would end the process.
    return socket.on("error", () => {})
  }
  socket.destroy()
  const refusal = failure(
    statusCode !== 407
      ? `refused a tunnel to ${authority} with status ${statusCode}; ${bypass}`
      : login === ""
      ? `wants a login; set ${variable} to ${url.protocol}//USER:PASSWORD@${url.host}`
      : `refused the login; check the user name and password in ${variable}, and that the proxy takes Basic logins`
  )
  throw statusCode === 403 || statusCode === 407 ? lasting(refusal) : refusal
}
