/** Whether a command may reach a host, and the connection to it. A name is looked up only once it is allowed. */
import type { Proxy } from "@mortise/core"
import { lookup } from "node:dns/promises"
import { once } from "node:events"
import { connect, isIP } from "node:net"
import type { Duplex } from "node:stream"
import type { Registry } from "../packages/registries.ts"
import { type HostList, isLoopback, isPrivate, literalAddresses, nameOf, rangesOf, type Target } from "./hosts.ts"

/** Its message says why, in a sentence for the model. */
export class Refusal extends Error {}

export interface RouteOptions {
  readonly listed: HostList
  readonly closed?: ReadonlyArray<Target> | undefined
  readonly registries: ReadonlyArray<Registry>
  readonly resolveHost?: ((hostname: string) => Promise<ReadonlyArray<string>>) | undefined
  /** The user's own proxy. */
  readonly tunnelTo?: Proxy["tunnelTo"] | undefined
}

/** Resolves if the host is approved, and otherwise rejects with a `Refusal`. */
export type Approve = (host: string, registries?: ReadonlyArray<string>) => Promise<void>

export type Route = (target: Target, isSecure: boolean, approve: Approve) => Promise<Duplex>

const CONNECT_MS = 30_000

const resolveBySystem = async (hostname: string) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address)

export const makeRoute = (options: RouteOptions): Route => {
  const { closed = [], listed, registries, resolveHost = resolveBySystem, tunnelTo } = options
  const registryNames = [...new Set(registries.map(nameOf))]

  const refuseClosed = async ({ hostname, port }: Target, addresses: ReadonlyArray<string>) => {
    for (const { hostname: name } of closed.filter((it) => it.port === port)) {
      const own = literalAddresses(name) ?? await resolveHost(name).catch(() => [])
      const isOwn = own.some(isLoopback) ? isLoopback : rangesOf(own)
      if (name.toLowerCase() !== hostname && !addresses.some(isOwn)) continue
      throw new Refusal("It is closed to commands here, and no setting or approval changes that.")
    }
  }

  return async (target, isSecure, approve) => {
    const { hostname, port } = target
    const name = nameOf(target)
    const registry = registries.find((it) => nameOf(it) === name)
    const isOpen = (address: string) =>
      registry?.isConfigured === true || listed.hasAddress(address, port) || !isPrivate(address)
    const among = (found: ReadonlyArray<string>) => {
      const open = found.filter(isOpen)
      if (open.length > 0 || found.length === 0) return open
      const entry = nameOf({ hostname: found[0] ?? "", port })
      throw new Refusal(
        `Its address is private, and is reached only if the user adds ${entry} to sandbox.allowedHosts.`
      )
    }

    // Nobody is asked about what would be refused whatever the answer.
    await refuseClosed(target, literalAddresses(hostname) ?? [])
    const literal = among(literalAddresses(hostname) ?? [])
    const isListed = listed.hasName(target) || literal.some((address) => listed.hasAddress(address, port))
    if (!isListed) await approve(name, registry && registryNames)

    const found = literal.length > 0 ? literal : await resolveHost(hostname).catch(() => [])
    await refuseClosed(target, found)
    const addresses = among(found)
    const signal = AbortSignal.timeout(CONNECT_MS)
    // Many proxies admit hosts only by name, and many networks behind one resolve no public name.
    const isWhole = addresses.length === found.length
    const tunnel = tunnelTo?.({ hostname, port, isSecure }) &&
      tunnelTo({ hostname: isWhole ? hostname : addresses[0] ?? "", port, isSecure })
    if (tunnel) return tunnel(signal)
    if (addresses.length === 0) throw new Error("the name was not found")
    return dial(addresses, port, signal)
  }
}

const dial = async (addresses: ReadonlyArray<string>, port: number, signal: AbortSignal) => {
  const socket = connect({
    // Any name will do, and makes Node take the addresses from `lookup`.
    host: "checked.invalid",
    port,
    noDelay: true,
    autoSelectFamily: true,
    lookup: (_name, _options, answer) =>
      queueMicrotask(() => answer(null, addresses.map((address) => ({ address, family: isIP(address) }))))
  }).on("error", () => {})
  await once(socket, "connect", { signal }).catch((error: NodeJS.ErrnoException) => {
    socket.destroy()
    throw new Error(signal.aborted ? "it did not answer in time" : `the connection failed with ${error.code}`)
  })
  return socket
}
