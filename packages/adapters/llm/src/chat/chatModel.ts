/** The Chat Completions protocol, as OpenAI defines it and as other servers really speak it. */
import { Model, ModelError, type ModelEvent, type ModelRequest } from "@mortise/core"
import { Cause, Effect, Layer, Stream } from "effect"
import * as HttpClient from "effect/http/HttpClient"
import { toModelError } from "../failures.ts"
import { makeFramer } from "../frames.ts"
import type { Endpoint } from "../providers.ts"
import { exchange } from "../transport.ts"
import { makeReplyReader } from "./readReply.ts"
import { makeRequestWriter } from "./writeRequest.ts"

export interface ChatOptions {
  /** How long the server may send nothing. Five minutes unless given: a local model can take that long over a prompt. */
  readonly stallTimeoutMs?: number | undefined
}

const MAX_REPLY_LENGTH = 256 * 1024 * 1024
/** After `[DONE]`, waiting a moment for the response to end keeps the connection for the next request. */
const LINGER_MS = 200

export const layerChat = (
  endpoint: Endpoint,
  { stallTimeoutMs = 300_000 }: ChatOptions = {}
): Layer.Layer<Model, never, HttpClient.HttpClient> =>
  Layer.effect(
    Model,
    Effect.map(HttpClient.HttpClient, (client) => {
      const writer = makeRequestWriter(endpoint)
      const { host } = endpoint.baseUrl

      /** No listing says reliably which models see, so images are tried, and left out if the server refuses them. */
      const send = (request: ModelRequest): Stream.Stream<string, ModelError> =>
        exchange(client, endpoint, { path: "chat/completions", body: writer.write(request), stallTimeoutMs }).pipe(
          Stream.catch((
            error
          ) => (mayBeAboutImages(error) && writer.dropNewImages(request) ? send(request) : Stream.fail(error)))
        )

      const stream = (request: ModelRequest): Stream.Stream<ModelEvent, ModelError> =>
        Stream.suspend(() => {
          const frame = makeFramer()
          const reader = makeReplyReader(host, (body) => toModelError(endpoint, { body }, 0))
          let length = 0
          const deltas = Stream.transformPull(
            send(request),
            (pull) =>
              Effect.succeed(Effect.suspend(() =>
                reader.isOver()
                  ? Effect.andThen(Effect.ignore(Effect.timeout(Effect.forever(pull), LINGER_MS)), Cause.done())
                  : pull
              ))
          ).pipe(Stream.flatMap((text) =>
            (length += text.length) > MAX_REPLY_LENGTH
              ? Stream.fail(
                new ModelError({
                  kind: "bad_stream",
                  retryable: false,
                  message: `${host} sent more than 256 MiB in one reply.`
                })
              )
              : Stream.fromArray(reader.read(frame(text)))
          ))
          const ending = Stream.suspend(() =>
            Stream.concat(
              Stream.fromArray([...reader.read(frame()), ...reader.usageEvents()]),
              Stream.fromEffect(Effect.fromResult(reader.finish()))
            )
          )
          return Stream.concat(deltas, ending)
        })

      return Model.of({ id: `${endpoint.provider}/${endpoint.model}`, stream })
    })
  )

const mayBeAboutImages = ({ kind, message }: ModelError) =>
  kind === "bad_request" || (kind === "server" && /image|vision|multi-?modal/i.test(message))
