import {
  checkEndpoint,
  type ModelSetupError,
  type ModelSpec,
  type OfferedModel,
  resolveEndpoint
} from "@mortise/adapters-llm"
import type { ModelError } from "@mortise/core"
import { Effect } from "effect"
import { layerHttp } from "../http.ts"

/** Tries just what is given, never a key from the environment, and spends no tokens. The likeliest models come first. */
export const checkProvider = (
  { provider, ...spec }: Omit<ModelSpec, "model"> & { readonly provider: string }
): Effect.Effect<ReadonlyArray<OfferedModel>, ModelSetupError | ModelError> =>
  Effect.fromResult(resolveEndpoint({ ...spec, model: `${provider}/any` }, {})).pipe(
    // The key was typed, so a refusal must not send the user to a variable.
    Effect.flatMap((endpoint) => checkEndpoint({ ...endpoint, keyVariable: undefined })),
    Effect.provide(layerHttp)
  )
