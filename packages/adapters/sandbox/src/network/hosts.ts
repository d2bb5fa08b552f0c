/** Which hosts a list names, and which addresses lie inside a network. Nothing here resolves a name or connects. */
import { BlockList, isIP } from "node:net"
import { networkInterfaces } from "node:os"
import { parseHostEntry } from "../options.ts"

export interface Target {
  /** In lower case, with no brackets and no dot at the end. An address has its usual spelling. */
  readonly hostname: string
  readonly port: number
}

export const LOCALHOST = ["127.0.0.1", "::1"]

const MAX_NAME_LENGTH = 253
/** It ends up in a question and in a result, so it may hold nothing but a name. */
const PLAIN_NAME = /^[a-z\d_-]+(\.[a-z\d_-]+)*$/

export const targetOf = (text: string): Target | undefined => {
  const url = URL.parse(text)
  if (!url || (url.protocol !== "http:" && url.protocol !== "https:")) return undefined
  const hostname = url.hostname.replace(/^\[|\]$|\.$/g, "")
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80))
  const isPlain = isIP(hostname) !== 0 || (PLAIN_NAME.test(hostname) && hostname.length <= MAX_NAME_LENGTH)
  return isPlain && port > 0 ? { hostname, port } : undefined
}

/** As the user reads it: with its port, unless that is one of the web's two. */
export const nameOf = ({ hostname, port }: Target): string =>
  `${isIP(hostname) === 6 ? `[${hostname}]` : hostname}${port === 80 || port === 443 ? "" : `:${port}`}`

/** The addresses that a name stands for without a look-up. */
export const literalAddresses = (hostname: string): ReadonlyArray<string> | undefined => {
  if (isIP(hostname)) return [hostname]
  return /(^|\.)localhost$/.test(hostname) ? LOCALHOST : undefined
}

const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4")

/** A range of IPv4 holds the same addresses in the forms by which IPv6 reaches them. */
export const rangesOf = (ranges: ReadonlyArray<string>): (address: string) => boolean => {
  const list = new BlockList()
  for (const range of ranges) {
    const [start = "", given] = range.split("/")
    const most = isIP(start) === 6 ? 128 : 32
    const bits = Number(given ?? most)
    if (!isIP(start) || bits > most) continue
    list.addSubnet(start, bits, familyOf(start))
    if (most === 32) list.addSubnet(`64:ff9b::${start}`, 96 + bits, "ipv6")
  }
  return (address) => list.check(address, familyOf(address))
}

export const isLoopback = rangesOf(["127.0.0.0/8", "0.0.0.0", "::1", "::"])

/**
 * The ranges for documentation and benchmarks are not here: VPNs and gateways hand those out for public names.
 * 168.63.129.16 is each Azure machine's own agent.
 */
const isInside = rangesOf(
  `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.168.0.0/16 224.0.0.0/3 ::/96 64:ff9b:1::/48 2001::/32 2002::/16 fc00::/6`.split(/\s+/)
)

/** This machine's own addresses count, even the public ones. So does what is no address. */
export const isPrivate = (address: string): boolean =>
  !isIP(address) || isInside(address) ||
  rangesOf(Object.values(networkInterfaces()).flatMap((all = []) => all.map((it) => it.address)))(address)

export interface HostList {
  /** By its name, or by `*`. That says nothing of a private address at which it may be. */
  hasName(target: Target): boolean
  hasAddress(address: string, port: number): boolean
  /** The addresses of this machine's loopback that entries begin with. */
  readonly loopback: ReadonlyArray<string>
}

export const hostListOf = (given: ReadonlyArray<string>): HostList => {
  const entries = given.flatMap((text) => {
    const { bits, name = "", port } = parseHostEntry(text) ?? {}
    const isPattern = name.startsWith("*")
    const hostname = name === "*" ? "" : targetOf(`http://${name.replace(/^\*\./, "")}`)?.hostname
    if (hostname === undefined) return []
    const addresses = isPattern ? [] : literalAddresses(hostname) ?? []
    return [{
      addresses,
      hasPort: (wanted: number) => port === undefined || Number(port) === wanted,
      hasName: (wanted: string) => name === "*" || (isPattern ? wanted.endsWith(`.${hostname}`) : wanted === hostname),
      hasAddress: rangesOf(addresses.map((address) => (bits === undefined ? address : `${address}/${bits}`)))
    }]
  })
  return {
    hasName: ({ hostname, port }) => entries.some((it) => it.hasPort(port) && it.hasName(hostname)),
    hasAddress: (address, port) => entries.some((it) => it.hasPort(port) && it.hasAddress(address)),
    loopback: entries.flatMap(({ addresses }) => addresses.filter(isLoopback))
  }
}
