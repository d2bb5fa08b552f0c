/** The HTTP clients, and the one place that reads the proxy variables. Without a proxy, none of its code loads. */
import * as NodeHttpClient from "@effect/platform-node/NodeHttpClient"
import { Effect, Layer } from "effect"

/** Like `NODE_EXTRA_CA_CERTS`, a proxy is a matter of the process, and not of an agent's `env`. */
const variable = (name: string) => (process.env[name.toLowerCase()] || process.env[name] || "").trim()

export const proxyClients = Effect.suspend(() => {
  const [https, http] = [variable("HTTPS_PROXY"), variable("HTTP_PROXY")]
  // Both count, or a host that the user adds to one, as errors advise, would be hidden by the other.
  const none = [process.env["no_proxy"], process.env["NO_PROXY"]].join(",")
  return https || http
    ? Effect.promise(async () => (await import("./proxy/clients.ts")).makeClients({ https, http, none }))
    : Effect.undefined
})

/** Node's own client: it starts faster than `fetch`, and has no timeouts that would cut off a slow model. */
export const layerHttp = Layer.provide(
  NodeHttpClient.layerNodeHttpNoAgent,
  Layer.effect(
    NodeHttpClient.HttpAgent,
    Effect.flatMap(proxyClients, (proxy) => proxy?.agents ?? NodeHttpClient.makeAgent({ keepAlive: true }))
  )
)
