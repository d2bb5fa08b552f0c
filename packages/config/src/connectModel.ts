import {
  type ChatOptions,
  layerProvider,
  type ModelSetupError,
  type ModelSpec,
  resolveEndpoint
} from "@mortise/adapters-llm"
import type { Environment, Model } from "@mortise/core"
import { Effect, Layer } from "effect"
import { layerHttp } from "./http.ts"

/** The model that "PROVIDER/NAME" names, with its key from `env`, and through the proxy if there is one. */
export const connectModel = (
  { env = process.env, ...options }: ModelSpec & ChatOptions & { readonly env?: Environment | undefined }
): Layer.Layer<Model, ModelSetupError> =>
  Layer.unwrap(
    Effect.map(Effect.fromResult(resolveEndpoint(options, env)), (endpoint) => layerProvider(endpoint, options))
  ).pipe(Layer.provide(layerHttp))
