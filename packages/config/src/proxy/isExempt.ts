/** Which hosts are reached without the proxy. Nothing here resolves a name or connects. */
import { BlockList, isIP } from "node:net"

/** To a proxy, these would mean its own machine. */
const THIS_MACHINE = "localhost 127.0.0.0/8 0.0.0.0 ::1 ::"

/** An entry is `*`, a range of addresses, or a host with or without a port. A name stands for the names under it too. */
export const isExempt = (noProxy: string, host: string, port: number): boolean => {
  const name = host.toLowerCase().replace(/\.$/, "")
  const spellings = isIP(name) === 6 ? [`[${name}]`, `[${name}]:${port}`] : [name, `${name}:${port}`]
  return `${THIS_MACHINE} ${noProxy}`.toLowerCase().split(/[\s,]+/).filter(Boolean).some((entry) =>
    entry === "*" || isInRange(entry, name) ||
    spellings.some((it) => `.${it}`.endsWith(`.${entry.replace(/^\*?\./, "")}`))
  )
}

const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4")

const isInRange = (entry: string, address: string) => {
  const [, start = "", given] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? []
  const most = isIP(start) === 6 ? 128 : 32
  const bits = Number(given ?? most)
  if (!isIP(start) || !isIP(address) || bits > most) return false
  const range = new BlockList()
  range.addSubnet(start, bits, familyOf(start))
  return range.check(address, familyOf(address))
}
