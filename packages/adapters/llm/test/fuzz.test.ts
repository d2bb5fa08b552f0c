import { damagedRecords, damagedText, runs } from "#sdk/mutations.ts"
import { layerProvider, resolveEndpoint } from "@mortise/adapters-llm"
import { Model } from "@mortise/core"
import { Effect, Layer, Result, Stream } from "effect"
import * as HttpClient from "effect/http/HttpClient"
import * as HttpClientResponse from "effect/http/HttpClientResponse"
import fc from "fast-check"
import { describe, expect, it } from "vitest"

const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] })
const block = (index, content_block, ...deltas) => [
  { type: "content_block_start", index, content_block },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta }))
]
const item = (output_index, whole, kind, delta) => [
  { type: "response.output_item.added", output_index, item: { type: whole.type, id: whole.id } },
  { type: `response.${kind}.delta`, output_index, delta },
  { type: "response.output_item.done", output_index, item: whole }
]
const parts = (...all) => ({ candidates: [{ content: { parts: all } }] })
const CALL = { type: "function_call", id: "c", call_id: "a", name: "f", arguments: '{"x":1}' }

/** Each reasons "hm", says "é🙂" and calls f with {"x":1}. */
const REPLIES = {
  openrouter: [
    chunk({ reasoning: "hm", reasoning_details: [{ type: "reasoning.text", index: 0, text: "hm", signature: "s" }] }),
    chunk({ content: "é🙂" }),
    chunk({ tool_calls: [{ index: 0, id: "a", function: { name: "f", arguments: '{"x"' }, extra_content: { a: 1 } }] }),
    chunk({ tool_calls: [{ index: 0, function: { arguments: ":1}" } }] }, "tool_calls"),
    { usage: { prompt_tokens: 9, completion_tokens: 2, cost: 0.1, prompt_tokens_details: { cached_tokens: 4 } } }
  ],
  anthropic: [
    { type: "message_start", message: { content: [], usage: { input_tokens: 5, cache_read_input_tokens: 4 } } },
    ...block(0, { type: "thinking" }, { thinking: "hm" }, { signature: "s" }),
    ...block(1, { type: "text" }, { text: "é🙂" }),
    ...block(2, { type: "tool_use", id: "a", name: "f", input: {} }, { partial_json: '{"x"' }, { partial_json: ":1}" }),
    { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 2 } },
    { type: "message_stop" }
  ],
  openai: [
    ...item(0, { type: "reasoning", id: "r", summary: [], encrypted_content: "s" }, "reasoning_summary_text", "hm"),
    ...item(1, { type: "message", id: "m", content: [{ text: "é🙂" }] }, "output_text", "é🙂"),
    ...item(2, CALL, "function_call_arguments", CALL.arguments),
    { type: "response.completed", response: { output: [CALL], usage: { input_tokens: 9, output_tokens: 2 } } }
  ],
  google: [
    parts({ text: "hm", thought: true }, { text: "é🙂" }),
    parts({ functionCall: { id: "a", name: "f", args: { x: 1 } }, thoughtSignature: "s" }),
    { candidates: [{ finishReason: "STOP" }], usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 2 } }
  ]
}
const PRICED = {
  openrouter: "openai/gpt-4o",
  anthropic: "claude-sonnet-4-5",
  openai: "gpt-4o",
  google: "gemini-2.5-pro"
}

const streamOf = (records) => records.map((record) => `data: ${JSON.stringify(record)}\n\n`).join("")

/** The adapter over a client that answers with `body`, in pieces of `size` bytes, and opens no connection. */
const ask = (provider, body, { messages = [], size = Infinity } = {}) => {
  const bytes = Buffer.from(body)
  const pieces = []
  for (let at = 0; at < bytes.length; at += size) pieces.push(bytes.subarray(at, at + size))
  const client = HttpClient.make((request) =>
    Effect.succeed(HttpClientResponse.fromWeb(request, new Response(ReadableStream.from(pieces))))
  )
  const spec = { model: `${provider}/${PRICED[provider]}`, baseUrl: "https://model.invalid", apiKey: "none" }
  const endpoint = Result.getOrThrow(resolveEndpoint(spec, {}))
  const reply = { text: "", reasoning: "" }
  const note = (event) => {
    expect(reply.finish).toBeUndefined()
    reply[event.type] = event.delta === undefined ? event : reply[event.type] + event.delta
  }
  const request = { sessionId: "s", system: "", tools: [], messages: [{ role: "user", text: "go" }, ...messages] }
  return Model.use((model) => Stream.runForEach(model.stream(request), (event) => Effect.sync(() => note(event)))).pipe(
    Effect.match({ onSuccess: () => reply, onFailure: ({ kind }) => ({ ...reply, error: kind }) }),
    Effect.provide(Layer.provide(layerProvider(endpoint), Layer.succeed(HttpClient.HttpClient, client))),
    Effect.runPromise
  )
}

describe.each(Object.entries(REPLIES))("%s", (provider, records) => {
  const whole = streamOf(records)
  const calls = [{ id: "a", name: "f", arguments: '{"x":1}' }]

  it("gives the whole call or none, wherever the stream stops", async () => {
    expect(await ask(provider, whole)).toMatchObject({ reasoning: "hm", text: "é🙂", finish: { toolCalls: calls } })
    for (let end = 0; end < whole.length; end += 37) {
      expect((await ask(provider, whole.slice(0, end))).finish?.toolCalls ?? calls).toEqual(calls)
    }
  })

  it("ends a damaged stream with an error, or a reply that can be logged and sent back", () => {
    const streams = damagedRecords(records).map(streamOf)
    const tokens = ["data:", "data: [DONE]", "event: error", "error:", ":", "{", "}", "[", "]", "-", "e999"]
    return fc.assert(
      fc.asyncProperty(
        fc.oneof(streams, damagedText(streams, tokens)),
        fc.integer({ min: 5, max: 200 }),
        async (body, size) => {
          const { error, finish, reasoning, text, usage = {} } = await ask(provider, body)
          expect(await ask(provider, body, { size })).toMatchObject({ reasoning, text, ...(error && { error }) })
          expect(finish === undefined).toBe(error !== undefined)
          const { cost = 0, type: _, ...counts } = usage
          expect(Object.values(counts).filter((count) => !Number.isSafeInteger(count) || count < 0)).toEqual([])
          expect(Number.isFinite(cost) && cost >= 0).toBe(true)
          if (!finish) return

          const toolCalls = finish.toolCalls.map((call) => ({ ...call, arguments: {} }))
          expect(new Set(["", ...toolCalls.map(({ id }) => id)]).size).toBe(toolCalls.length + 1)
          const messages = JSON.parse(JSON.stringify([
            { role: "assistant", text, reasoning, toolCalls, providerData: finish.providerData },
            ...toolCalls.map(({ id }) => ({ role: "tool", callId: id, content: "ok", isError: false }))
          ]))
          expect((await ask(provider, whole, { messages })).error).toBeUndefined()
        }
      ),
      runs(40)
    )
  }, 0)
})

it.each([-1, 1.5, 1e308])("takes %d for no count of tokens", async (count) => {
  const usage = { prompt_tokens: 9, completion_tokens: count, cost: -1 }
  expect((await ask("openrouter", streamOf([chunk({}, "stop"), { usage }]))).usage)
    .toMatchObject({ input: 9, output: 0, cost: expect.toSatisfy((cost) => cost > 0) })
})
