/** Which addresses are not on the public internet, and which of those the user allows. Nothing here connects. */
import ipaddr from "ipaddr.js"

type Address = ipaddr.IPv4 | ipaddr.IPv6

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3")
/** On a network without IPv4, every IPv4 host appears in here. */
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96")
/** It looks public, but is each Azure machine's own agent. */
const AZURE_AGENT = "168.63.129.16"

const parse = (text: string): Address | undefined => {
  const bare = text.replace(/^\[|\]$/g, "")
  if (!ipaddr.isValid(bare)) return undefined
  return ipaddr.process(bare)
}

/** What cannot be read counts as private. */
export const kindOf = (text: string): "public" | "loopback" | "private" => {
  const address = parse(text)
  if (address?.range() === "loopback") return "loopback"
  if (address instanceof ipaddr.IPv6 && address.match(NAT64)) {
    return kindOf(address.toByteArray().slice(12).join(".")) === "public" ? "public" : "private"
  }
  const isPublic = address?.range() === "unicast" &&
    (address instanceof ipaddr.IPv6 ? address.match(GLOBAL_IPV6) : address.toString() !== AZURE_AGENT)
  return isPublic ? "public" : "private"
}

export const isLocalhost = (hostname: string): boolean => /(^|\.)localhost\.?$/.test(hostname)

/** Whether the name itself says that it is this machine, so that whoever approved it knew. */
export const namesLoopback = (hostname: string): boolean => isLocalhost(hostname) || kindOf(hostname) === "loopback"

export interface Target {
  /** As `URL.hostname` spells it. */
  readonly hostname: string
  readonly port: number
  /** Chooses between the two proxies. */
  readonly isSecure: boolean
}

export const targetOf = (url: URL): Target => ({
  hostname: url.hostname,
  port: Number(url.port || (url.protocol === "https:" ? 443 : 80)),
  isSecure: url.protocol === "https:"
})

/** An entry is `*`, a range of addresses, or a host or `*.domain` with or without a port. */
export const isListed = (entries: ReadonlyArray<string>, { hostname, port }: Target, addressText: string): boolean => {
  const address = parse(addressText)
  return entries.map((entry) => entry.trim().toLowerCase()).some((entry) => {
    if (entry === "*") return true
    if (ipaddr.isValidCIDR(entry)) {
      const [start, bits] = ipaddr.parseCIDR(entry)
      return address?.kind() === start.kind() && address.match(start, bits)
    }
    const [, name = entry, onlyPort] = /^(?:https?:\/\/)?(\[.*\]|[^:/]*)(?::(\d+))?\/?$/.exec(entry) ?? []
    if (onlyPort !== undefined && Number(onlyPort) !== port) return false
    if (name.startsWith("*.")) return hostname.endsWith(name.slice(1))
    return name === hostname || (address !== undefined && parse(name)?.toString() === address.toString())
  })
}
