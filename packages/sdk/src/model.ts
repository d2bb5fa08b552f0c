/** Connects the model that the options name. */
import * as NodeHttpClient from "@effect/platform-node/NodeHttpClient"
import { layerChat, type ModelSetupError, resolveEndpoint } from "@mortise/adapters-llm"
import type { Model } from "@mortise/core"
import { Effect, Layer } from "effect"
import type { AgentOptions } from "./options.ts"

export const layerModel = (
  { env = process.env, model, ...options }: AgentOptions
): Layer.Layer<Model, ModelSetupError> =>
  typeof model !== "string" ? model : Layer.unwrap(
    Effect.map(
      Effect.fromResult(resolveEndpoint({ ...options, model }, env)),
      (endpoint) => layerChat(endpoint, options)
    )
  ).pipe(Layer.provide(layerHttp))

/** Node's own client: it starts faster than `fetch`, and has no timeouts that would cut off a slow model. */
export const layerHttp = Layer.provide(
  NodeHttpClient.layerNodeHttpNoAgent,
  NodeHttpClient.layerAgentOptions({ keepAlive: true })
)
