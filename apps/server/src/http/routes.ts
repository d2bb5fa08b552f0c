import { Effect, Layer } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { Api, Guarded } from "../Api.ts"
import { Backend } from "../Backend.ts"
import { projectRoutes } from "./projectRoutes.ts"
import { sessionRoutes } from "./sessionRoutes.ts"

/** The gate has checked the token by now, since it must also do so for paths that have no route. */
export const guarded = Layer.succeed(Guarded, { bearer: (route) => route })

const health = HttpApiBuilder.group(
  Api,
  "health",
  Effect.fnUntraced(function*(handlers) {
    const { checkHealth } = yield* Backend
    return handlers.handle("get", () => Effect.as(checkHealth, { status: "ok" as const }))
  })
)

export const OPENAPI = { openapiPath: "/openapi.json" } as const

/** The handlers of `Api`, whichever backend stands behind them. */
export const sharedRoutes = Layer.mergeAll(sessionRoutes, projectRoutes, health)
