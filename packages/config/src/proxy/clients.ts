/** The tunnels in the forms that clients take: Node's agents, and `fetch`. */
import { Effect } from "effect"
import { setMaxListeners } from "node:events"
import * as Http from "node:http"
import * as Https from "node:https"
import type { Socket } from "node:net"
import type { Duplex } from "node:stream"
import { makeTunnels, type ProxyVariables, type TunnelTo } from "./tunnels.ts"

export const makeClients = (variables: ProxyVariables) => {
  const tunnelTo = makeTunnels(variables)
  let loaded: Promise<typeof fetch> | undefined
  const proxied: typeof fetch = async (input, init) =>
    (await (loaded ??= import("./fetch.ts").then(({ makeFetch }) => makeFetch(tunnelTo))))(input, init)
  const agents = Effect.gen(function*() {
    const signal = yield* Effect.abortSignal
    // Each tunnel listens while it opens, and Node warns at the eleventh.
    setMaxListeners(0, signal)
    const http = tunnelled(new Http.Agent({ keepAlive: true }), tunnelTo, signal)
    const https = tunnelled(new Https.Agent({ keepAlive: true }), tunnelTo, signal)
    yield* Effect.addFinalizer(() => Effect.sync(() => [http, https].forEach((agent) => agent.destroy())))
    return { http, https }
  })
  return { tunnelTo, fetch: proxied, agents }
}

/** Node documents this method of an agent, but its types leave it out. */
interface Connecting {
  createConnection(
    options: { readonly host: string; readonly port: number | string; readonly socket?: Socket },
    done?: (error: unknown, socket?: Duplex) => void
  ): Duplex | undefined
}

const tunnelled = <Agent extends Http.Agent>(agent: Agent, tunnelTo: TunnelTo, signal: AbortSignal): Agent => {
  const isSecure = agent instanceof Https.Agent
  const direct = (agent as Agent & Connecting).createConnection.bind(agent) as Connecting["createConnection"]
  const createConnection: Connecting["createConnection"] = (options, done) => {
    const tunnel = tunnelTo({ hostname: options.host, port: Number(options.port), isSecure })
    if (!tunnel) return direct(options)
    tunnel(signal).then((socket) => (isSecure ? direct({ ...options, socket }) : socket))
      .then((socket) => done?.(null, socket), (error: unknown) => done?.(error))
    return undefined
  }
  return Object.assign(agent, { createConnection })
}
