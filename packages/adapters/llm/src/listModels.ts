import { ModelError } from "@mortise/core"
import { Effect, Schema, Stream } from "effect"
import * as HttpClient from "effect/http/HttpClient"
import type { Endpoint } from "./providers.ts"
import { exchange } from "./transport.ts"

const TIMEOUT_MS = 10_000

/** The names of the models that a Chat Completions endpoint offers. It costs no tokens. */
export const listModels = Effect.fnUntraced(function*(endpoint: Endpoint) {
  const text = yield* Stream.mkString(
    exchange(yield* HttpClient.HttpClient, endpoint, { path: "models", stallTimeoutMs: TIMEOUT_MS })
  )
  const Listing = Schema.fromJsonString(
    Schema.Struct({ data: Schema.NullOr(Schema.Array(Schema.Struct({ id: Schema.String }))) })
  )
  const { data } = yield* Effect.mapError(
    Schema.decodeUnknownEffect(Listing)(text),
    () =>
      new ModelError({
        kind: "bad_stream",
        retryable: false,
        message: `${endpoint.baseUrl.host} did not answer with a list of models. Check the base URL.`
      })
  )
  return (data ?? []).map((model) => model.id)
})
