import { programPlace, proxyClients, SEARCH_KEY } from "@mortise/config"
import type { Sandbox } from "@mortise/core"
import { Web } from "@mortise/tools-web"
import { Effect, Layer, type Scope } from "effect"
import { commandEnvironment } from "../commands.ts"
import type { ToolsOptions } from "../options.ts"

export const layerWeb = (options: ToolsOptions): Layer.Layer<Web, never, Sandbox> =>
  Layer.effect(
    Web,
    Effect.gen(function*() {
      const services = yield* Effect.context<Sandbox | Scope.Scope>()
      // An interruption would be remembered along with the result.
      const web = Effect.uninterruptible(yield* Effect.cached(Effect.provideContext(load(options), services)))
      return Web.of({
        get: (...args) => Effect.flatMap(web, (it) => it.get(...args)),
        search: (...args) => Effect.flatMap(web, (it) => it.search(...args)),
        browse: (...args) => Effect.flatMap(web, (it) => it.browse(...args)),
        show: (...args) => Effect.flatMap(web, (it) => it.show(...args)),
        isSandboxed: (...args) => Effect.flatMap(web, (it) => it.isSandboxed(...args))
      })
    })
  )

const load = Effect.fnUntraced(function*(options: ToolsOptions) {
  const { makeWeb } = yield* Effect.promise(() => import("@mortise/adapters-web"))
  const { env = process.env, resolveHost, showPage, web: { browser = {}, search = {}, ...reach } = {} } = options
  const apiKey = env[SEARCH_KEY]
  const provider = search.provider ?? (search.baseUrl ? "searxng" : apiKey ? "tavily" : "duckduckgo")
  return yield* makeWeb({
    ...programPlace(options),
    env: commandEnvironment(env),
    sharesNetwork: options.sandbox?.network === true || options.workspace !== undefined,
    ...reach,
    resolveHost,
    tunnelTo: (yield* proxyClients)?.tunnelTo,
    search: { ...search, provider, apiKey },
    browser,
    showPage
  })
})
