import { describe, expect, it } from "vitest"
import { assistant, event, events, images, messageOf, requestFor, result, talk, user } from "./fixture.ts"

const ask = (model, answer) => talk([answer], [[user]], { model })
/** A reply, and the request that answers each of its calls. */
const roundTrip = async (model, answer) => {
  const reply = await ask(model, answer)
  const results = reply.finish.toolCalls.map(({ id }) => result({ callId: id }))
  return { ...reply, ...await requestFor(model, [user, messageOf(reply), ...results]) }
}
const MARKER = { cache_control: { type: "ephemeral" } }

describe("Anthropic", () => {
  const model = "anthropic/claude-haiku-4-5"
  const counts = {
    input_tokens: 100,
    cache_creation_input_tokens: 1000,
    cache_read_input_tokens: 10_000,
    output_tokens: 1
  }
  const start = { type: "message_start", message: { usage: counts } }
  const block = (index, content_block, ...deltas) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta }))
  ]
  const stop = (stop_reason) => [
    { type: "message_delta", delta: { stop_reason }, usage: { input_tokens: null, output_tokens: 20 } },
    { type: "message_stop" }
  ]
  const call = (index, id, ...parts) =>
    block(index, { type: "tool_use", id, name: "f", input: {} }, ...parts.map((partial_json) => ({ partial_json })))

  it("sends thinking back unchanged and in order, and prices each kind of token", async () => {
    const { body, headers, path, reasoning, usage } = await roundTrip(
      model,
      events(
        start,
        ...block(0, { type: "thinking", thinking: "" }, { thinking: "h" }, { thinking: "m" }, { signature: "s1" }),
        ...block(1, { type: "text", text: "" }, { text: "one" }),
        ...block(2, { type: "redacted_thinking", data: "x" }),
        ...block(3, { type: "thinking", thinking: "" }, { signature: "s2" }),
        ...block(4, { type: "text", text: "\n" }),
        ...call(5, "a", '{"x"', ":1}"),
        ...call(6, "b", ""),
        ...block(7, { type: "text", text: "two" }),
        ...stop("tool_use")
      )
    )
    expect([path, headers["x-api-key"], headers["anthropic-version"], headers.authorization, reasoning])
      .toEqual(["/v1/messages", "secret-key-123", "2023-06-01", undefined, "hm"])
    expect(usage).toEqual({
      type: "usage",
      input: 11_100,
      cachedInput: 10_000,
      cacheWrite: 1000,
      output: 20,
      cost: 0.00245
    })
    expect(body.system).toEqual([{ type: "text", text: "sys", ...MARKER }])
    expect(body.thinking.type).toBe("enabled")
    expect(body.messages[1].content).toEqual([
      { type: "thinking", thinking: "hm", signature: "s1" },
      { type: "text", text: "one" },
      { type: "redacted_thinking", data: "x" },
      { type: "thinking", thinking: "", signature: "s2" },
      { type: "text", text: "two" },
      { type: "tool_use", id: "a", name: "f", input: { x: 1 } },
      { type: "tool_use", id: "b", name: "f", input: {} }
    ])
    expect(body.messages[2].content).toMatchObject([{ tool_use_id: "a" }, { tool_use_id: "b", ...MARKER }])
  })

  it.each([
    ["claude-3-haiku-20240307", 4096, undefined, false],
    ["claude-3-7-sonnet-latest", 32_000, "enabled", false],
    ["claude-opus-4-20250514", 32_000, "enabled", false],
    ["claude-opus-5", 64_000, "adaptive", false],
    ["claude-fable-5-1", 64_000, "adaptive", true],
    ["another-makers", 32_000, undefined, false]
  ])("asks %s for what it can do", async (name, limit, type, binds) => {
    const { body, headers } = await requestFor(`anthropic/${name}`, [user])
    expect([body.max_tokens, body.thinking?.type, !!body.thinking?.block_binding, "anthropic-beta" in headers])
      .toEqual([limit, type, binds, binds])
  })

  it("has no thinking budget until a turn that another model began is over", async () => {
    const begun = [user, assistant({ model: "google/x" }), result()]
    expect((await requestFor(model, begun)).body.thinking).toBeUndefined()
    expect((await requestFor(model, [...begun, assistant({ text: "done", toolCalls: [] }), user])).body.thinking)
      .toBeDefined()
  })

  it.each([
    [[...call(0, "a"), ...stop("max_tokens")], { finish: { reason: "length", toolCalls: [{ arguments: "{" }] } }],
    [[...call(0, "a"), ...stop("refusal")], { finish: { reason: "content_filter", toolCalls: [] } }],
    [[...call(0, "a"), stop("tool_use")[0]], {
      finish: undefined,
      error: { kind: "bad_stream" },
      usage: { output: 20 }
    }],
    [[{ type: "error", error: { type: "overloaded_error", message: "Busy" } }], {
      error: { kind: "server", retryable: true }
    }],
    [[{ type: "error", error: { type: "rate_limit_error", message: "Slow" } }], { error: { kind: "rate_limit" } }]
  ])("ends: %#", async (rest, expected) => {
    expect(await ask(model, events(start, ...rest))).toMatchObject(expected)
  })
})

describe("Responses", () => {
  const model = "openai/gpt-5"
  const item = (output_index, whole, type, ...deltas) => [
    { type: "response.output_item.added", output_index, item: { type: whole.type, encrypted_content: "partial" } },
    ...deltas.map((delta) => ({ type: `response.${type}.delta`, output_index, delta })),
    { type: "response.output_item.done", output_index, item: whole }
  ]
  const thought = { type: "reasoning", summary: [{ type: "summary_text", text: "hm" }], encrypted_content: "whole" }
  const call = { type: "function_call", call_id: "a", name: "f", arguments: '{"x":1}' }
  const usage = { input_tokens: 9, input_tokens_details: { cached_tokens: 4, cache_write_tokens: 0 }, output_tokens: 2 }
  const end = (status, more) => ({ type: `response.${status}`, response: { status, usage, ...more } })

  it("sends back finished reasoning that an item follows, and each message's phase", async () => {
    const { body, path, reasoning, text, usage: spent } = await roundTrip(
      model,
      events(
        ...item(0, { ...thought, id: "rs_1" }, "reasoning_summary_text", "h", "m"),
        ...item(1, { type: "message", phase: "commentary" }, "output_text", "o", "ne"),
        ...item(2, { type: "message", phase: "final_answer", content: [{ text: "two" }] }),
        ...item(3, { ...call, id: "fc_1" }, "function_call_arguments", '{"x"', ":1}"),
        ...item(4, { ...thought, summary: [] }),
        end("completed")
      )
    )
    expect([path, reasoning, text]).toEqual(["/v1/responses", "hm", "onetwo"])
    expect(spent).toEqual({ type: "usage", input: 9, cachedInput: 4, output: 2, cost: expect.any(Number) })
    expect(body).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      prompt_cache_key: "s",
      instructions: "sys"
    })
    expect(body.input.slice(1)).toEqual([
      thought,
      { role: "assistant", content: "one", phase: "commentary" },
      { role: "assistant", content: "two", phase: "final_answer" },
      call,
      { type: "function_call_output", call_id: "a", output: "ok" }
    ])
  })

  it("makes each call once where items have no numbers and calls no ids, as from llama.cpp", async () => {
    const calls = [call, { ...call, call_id: "b", arguments: "{}" }]
    const streamed = calls.flatMap((whole) => [
      { type: "response.output_item.added", item: { ...whole, arguments: "" } },
      { type: "response.function_call_arguments.delta", item_id: whole.call_id, delta: whole.arguments },
      { type: "response.output_item.done", item: whole }
    ])
    expect((await ask(model, events(...streamed, end("completed", { output: calls })))).finish.toolCalls)
      .toMatchObject([{ id: "a", arguments: '{"x":1}' }, { id: "b", arguments: "{}" }])
  })

  it("does not mention reasoning to a model that has none", async () => {
    expect((await requestFor("openai/gpt-4.1", [user])).raw).not.toContain("reasoning")
  })

  it.each([
    [[end("completed", { output: [call] })], { finish: { reason: "tool_calls", toolCalls: [{ id: "a" }] } }],
    [[end("incomplete", { incomplete_details: { reason: "max_output_tokens" } })], { finish: { reason: "length" } }],
    [[end("incomplete", { incomplete_details: { reason: "content_filter" } })], {
      finish: { reason: "content_filter" }
    }],
    [[end("failed", { error: { code: "context_length_exceeded", message: "Long" } })], {
      error: { kind: "context_overflow" },
      usage: { input: 9 }
    }],
    [[end("failed")], { error: { kind: "bad_stream" } }],
    [[{ type: "error", code: "rate_limit_exceeded", message: "Slow" }], { error: { kind: "rate_limit" } }],
    [item(0, call), { finish: undefined, error: { kind: "bad_stream", retryable: true } }]
  ])("ends: %#", async (all, expected) => {
    expect(await ask(model, events(...all))).toMatchObject(expected)
  })
})

describe("Gemini", () => {
  const model = "google/models/gemini-3-pro-preview"
  const usageMetadata = {
    promptTokenCount: 9,
    cachedContentTokenCount: 4,
    candidatesTokenCount: 2,
    thoughtsTokenCount: 3
  }
  const chunk = (parts, finishReason) => ({ candidates: [{ content: { parts }, finishReason }], usageMetadata })

  it("sends each signature back on its own part, even an empty one", async () => {
    const { body, finish, headers, path, reasoning, usage } = await roundTrip(
      model,
      events(
        chunk([{ text: "hm", thought: true }, { text: "o" }]),
        chunk([{ text: "ne" }, { functionCall: { name: "f", args: { x: 1 } }, thoughtSignature: "s1" }]),
        chunk([{ functionCall: { name: "f" } }, { text: "", thoughtSignature: "s2" }, { text: "" }], "STOP")
      )
    )
    const [a, b] = finish.toolCalls.map(({ id }) => id)
    expect([path, headers["x-goog-api-key"], reasoning, finish.reason, a === b])
      .toEqual([
        "/v1/models/gemini-3-pro-preview:streamGenerateContent?alt=sse",
        "secret-key-123",
        "hm",
        "tool_calls",
        false
      ])
    expect(usage).toMatchObject({ input: 9, cachedInput: 4, output: 5 })
    expect(body.contents.slice(1).map(({ parts }) => parts)).toEqual([
      [
        { text: "one" },
        { functionCall: { id: a, name: "f", args: { x: 1 } }, thoughtSignature: "s1" },
        { functionCall: { id: b, name: "f", args: {} } },
        { text: "", thoughtSignature: "s2" }
      ],
      [a, b].map((id) => ({ functionResponse: { id, name: "f", response: { output: "ok" } } }))
    ])
  })

  it("stands in for the signature of another model's call, from Gemini 3", async () => {
    const messages = [user, assistant({ model: "openai/x" }), result()]
    expect((await requestFor(model, messages)).raw).toContain("skip_thought_signature_validator")
    expect((await requestFor("google/gemini-2.5-pro", messages)).raw).not.toContain("thoughtSignature")
  })

  it.each([
    [event(chunk([], "MAX_TOKENS")), { finish: { reason: "length" } }],
    [event({ promptFeedback: { blockReason: "OTHER" } }), { finish: { reason: "content_filter" } }],
    [event(chunk([], "MALFORMED_FUNCTION_CALL")), { error: { kind: "bad_stream", retryable: true } }],
    [event(chunk([{ text: "a" }])), { error: { kind: "bad_stream" } }],
    [event(chunk([{ text: "a" }])) + JSON.stringify({ error: { code: 429, message: "Slow" } }, null, 2), {
      text: "a",
      error: { kind: "rate_limit" }
    }],
    [JSON.stringify([chunk([{ text: "a" }]), chunk([{ text: "b" }], "STOP")]), {
      text: "ab",
      finish: { reason: "stop" }
    }]
  ])("ends: %#", async (body, expected) => {
    expect(await ask(model, { body })).toMatchObject(expected)
  })
})

it.each([
  [400, "invalid_request_error", "input length and `max_tokens` exceed context limit: 9 + 9 > 10", "context_overflow"],
  [400, "invalid_request_error", "Your credit balance is too low", "quota"],
  [404, "not_found_error", "model: claude-9", "unknown_model"],
  [404, undefined, "models/gemini-9 is not found for API version v1beta", "unknown_model"],
  [529, "overloaded_error", "Overloaded", "server"]
])("a refusal: %i %s %s", async (status, type, message, kind) => {
  expect((await ask("anthropic/m", { status, body: JSON.stringify({ error: { type, message } }) })).error.kind).toBe(
    kind
  )
})

it.each([
  ["openai/gpt-5", (body) => body.input[2].output[1].image_url, "data:image/png;base64,AAAA"],
  ["anthropic/m", (body) => body.messages[2].content[0].content[1].source.data, "AAAA"],
  ["google/gemini-3-flash", (body) => body.contents[2].parts[0].functionResponse.parts[0].inlineData.data, "AAAA"],
  ["google/gemini-2.5-flash", (body) => body.contents[3].parts[1].inlineData.data, "AAAA"]
])("%s is shown a result's image", async (model, find, expected) => {
  expect(find((await requestFor(model, [user, assistant(), result({ images })])).body)).toBe(expected)
})

it.each([
  ["deepseek/m", (body) => [body.max_tokens, body.tools[0].function.parameters]],
  ["openai/m", (body) => [body.max_output_tokens, body.tools[0].parameters]],
  ["anthropic/m", (body) => [body.max_tokens, body.tools[0].input_schema]],
  [
    "google/m",
    (body) => [body.generationConfig.maxOutputTokens, body.tools[0].functionDeclarations[0].parametersJsonSchema]
  ]
])("%s gets the output limit, and a schema whose root is one object", async (model, find) => {
  const one = { properties: { kind: { const: 1 }, list: { type: "array" } }, required: ["kind", "list"] }
  const parameters = {
    oneOf: [{ $ref: "#/$defs/one" }, { properties: { kind: { const: 2 } }, required: ["kind"] }],
    $defs: { one }
  }
  const { body } = await requestFor(model, [user], {
    maxOutputTokens: 99,
    tools: [{ name: "f", description: "", parameters }]
  })
  expect(find(body)).toEqual([99, {
    type: "object",
    properties: { kind: { anyOf: [{ const: 1 }, { const: 2 }] }, list: { type: "array", items: {} } },
    required: ["kind"],
    $defs: expect.anything()
  }])
})

it.each([
  ["ollama/m", (body) => body.messages[1].content[0].image_url.url, "data:image/png;base64,AAAA"],
  ["openai/gpt-5", (body) => body.input[0].content[0].image_url, "data:image/png;base64,AAAA"],
  ["anthropic/claude-opus-5", (body) => body.messages[0].content[0].source.data, "AAAA"],
  ["google/gemini-3-flash", (body) => body.contents[0].parts[0].inlineData.data, "AAAA"]
])("%s is shown the user's image, unless it refuses", async (model, find, expected) => {
  const refusal = { status: 400, body: "no images" }
  const { requests } = await talk([refusal, refusal], [[{ ...user, images }]], { model })
  expect([find(requests[0].body), requests.length]).toEqual([expected, 2])
  expect(requests[1].raw).toContain("images of this message are not shown")
  expect(requests[1].raw).not.toContain("AAAA")
})
