/** `fetch` over the tunnels. Node's own takes no connector, and which dispatchers it takes depends on its version. */
import * as Undici from "undici"
import type { TunnelTo } from "./tunnels.ts"

/** The way is chosen for each connection, so a redirect may leave the proxy or go to it. */
export const makeFetch = (tunnelTo: TunnelTo): typeof fetch => {
  const direct = Undici.buildConnector({})
  const dispatcher = new Undici.Agent({
    connect(options, done) {
      const isSecure = options.protocol === "https:"
      const port = Number(options.port || (isSecure ? 443 : 80))
      const tunnel = tunnelTo({ hostname: options.hostname, port, isSecure })
      if (!tunnel) return direct(options, done)
      tunnel().then((httpSocket) => (isSecure ? direct({ ...options, httpSocket }, done) : done(null, httpSocket)))
        .catch((error: Error) => done(error, null))
    }
  })
  return async (url, init) => {
    const answer = await Undici.fetch(url as string | URL, { ...init as object, dispatcher })
    // The MCP client tells an answer by its class.
    const response = new Response(answer.body, answer)
    // The library cancels a body once it has lost its response, which must therefore live as long as this one.
    return Object.defineProperties(response, {
      url: { get: () => answer.url },
      redirected: { get: () => answer.redirected }
    })
  }
}
