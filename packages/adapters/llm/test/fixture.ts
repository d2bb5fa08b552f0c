import * as NodeHttpClient from "@effect/platform-node/NodeHttpClient"
import { Model } from "@mortise/core"
import { startMockProvider } from "@mortise/testing"
import { Effect, Layer, Result, Stream } from "effect"
import { layerChat, resolveEndpoint } from "../src/index.ts"

export const event = (data) => `data: ${JSON.stringify(data)}\n\n`
export const delta = (fields, finish_reason = null) => event({ choices: [{ index: 0, delta: fields, finish_reason }] })
export const DONE = "data: [DONE]\n\n"
export const STOP = delta({}, "stop") + DONE

/** Sends each list of messages through one adapter to a server that gives `answers`. */
export const talk = async (answers, conversations = [[]], { model = "openai-compatible/m", ...options } = {}) => {
  const server = await startMockProvider(answers)
  const endpoint = Result.getOrThrow(resolveEndpoint({ model, baseUrl: server.url, apiKey: "secret-key-123" }, {}))
  const ask = (messages) => {
    const events = []
    const stream = Stream.unwrap(Model.useSync((m) => m.stream({ sessionId: "s", system: "sys", tools: [], messages })))
    return Effect.map(
      Effect.result(Stream.runForEach(stream, (each) => Effect.sync(() => events.push(each)))),
      ({ failure }) => {
        const joined = (type) => events.filter((each) => each.type === type).map((each) => each.delta).join("")
        const find = (type) => events.find((each) => each.type === type)
        return {
          text: joined("text"),
          reasoning: joined("reasoning"),
          usage: find("usage"),
          finish: find("finish"),
          error: failure
        }
      }
    )
  }
  const layer = Layer.provide(layerChat(endpoint, options), NodeHttpClient.layerNodeHttp)
  const replies = await Effect.runPromise(Effect.provide(Effect.forEach(conversations, ask), layer)).finally(() =>
    server.close()
  )
  return { ...replies.at(-1), requests: server.requests }
}
