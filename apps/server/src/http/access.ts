/** Who may speak to the server, and how often. */
import { type Problem, problem } from "@mortise/remote"
import { createHash, timingSafeEqual } from "node:crypto"
import { BlockList, isIP, isIPv6 } from "node:net"
import { networkInterfaces } from "node:os"

const LOOPBACK = new BlockList()
LOOPBACK.addSubnet("127.0.0.0", 8)
LOOPBACK.addAddress("::1", "ipv6")

export const isLoopback = (host: string): boolean =>
  host.toLowerCase() === "localhost" || (isIP(host) !== 0 && LOOPBACK.check(host, isIPv6(host) ? "ipv6" : "ipv4"))

export const isWildcard = (host: string): boolean => ["0.0.0.0", "[::]"].includes(parseHost(host)?.hostname ?? "")

/** A name or an address, with or without a port, and nothing else. */
export const parseHost = (text: string, scheme = "http:"): URL | undefined => {
  const url = `${scheme}//${isIPv6(text) ? `[${text}]` : text}`
  return /^[\w.:[\]-]+$/.test(text) && URL.canParse(url) ? new URL(url) : undefined
}

/**
 * Checking Host defeats a site that points its own name at this address. The port is left out of that, since a tunnel
 * changes it. An Origin must have the port too: other servers on this machine, such as the agent's own, are other sites.
 */
export const makeSiteCheck = (listensOn: string, allowed: ReadonlyArray<string>) => {
  const own = isWildcard(listensOn)
    ? Object.values(networkInterfaces()).flatMap((all = []) => all.map(({ address }) => address))
    : [listensOn]
  const names = new Set(["localhost", "127.0.0.1", "::1", ...own, ...allowed].map((host) => parseHost(host)?.hostname))

  return (host = "", origin: string | undefined): Problem | undefined => {
    const name = parseHost(host)?.hostname
    if (name === undefined || !names.has(name)) {
      return problem("foreign_host", "The Host header does not name this server. To add a name, use --allow-host NAME.")
    }
    // Behind a proxy that rewrites Host, the page's origin is one of the allowed names.
    const isOwn = origin === undefined ||
      [host, ...allowed].some((each) =>
        ["http:", "https:"].some((scheme) => parseHost(each, scheme)?.origin === origin)
      )
    return isOwn
      ? undefined
      : problem("foreign_origin", "The request comes from a page that this server did not serve.")
  }
}

/** A page cannot give a WebSocket that header, so it names the protocol `bearer.TOKEN`, with the token in Base64URL. */
export const authorizationOf = (headers: Readonly<Record<string, string | undefined>>): string | undefined => {
  const encoded = /(?:^|,)\s*bearer\.([\w-]+)/.exec(headers["sec-websocket-protocol"] ?? "")?.[1]
  return headers["authorization"] ?? (encoded && `Bearer ${Buffer.from(encoded, "base64url").toString()}`)
}

export const tokenIn = (authorization = ""): string | undefined => /^bearer +(\S+)$/i.exec(authorization)?.[1]

const digest = (text: string) => createHash("sha256").update(text).digest()

/** Digests have one length, so the time taken tells nothing of the token's either. */
export const makeTokenCheck = (expected: string) => {
  const expectedDigest = digest(expected)
  return (token: string): boolean => timingSafeEqual(digest(token), expectedDigest)
}

const BURST_SECONDS = 5

/** A token bucket. Each call takes one, or gives false. */
export const makeAllowance = (perSecond: number) => {
  const capacity = perSecond * BURST_SECONDS
  let [left, thenMs] = [capacity, performance.now()]
  return (): boolean => {
    const nowMs = performance.now()
    left = Math.min(capacity, left + (nowMs - thenMs) * perSecond / 1000)
    thenMs = nowMs
    if (left < 1) return false
    left--
    return true
  }
}
