import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { delta, DONE, event, STOP, talk } from "./fixture.ts"

const fragment = (index, id, name, args) => delta({ tool_calls: [{ index, id, function: { name, arguments: args } }] })
const _ = undefined
const INVENTED = expect.stringMatching(/^[a-z0-9]{9}$/)

describe("tool calls", () => {
  it.each([
    [
      "interleaved",
      [[0, "a", "f", '{"x"'], [1, "b", "g", "{"], [0, _, _, ":1}"], [1, _, _, "}"]],
      [["a", "f", '{"x":1}'], ["b", "g", "{}"]]
    ],
    [
      "no index",
      [[_, "a", "f", "{"], [_, "b", "g", "{"], [_, "a", _, "}"], [_, _, _, "}"]],
      [["a", "f", "{}"], ["b", "g", "{}"]]
    ],
    ["all at index 0", [[0, "a", "f", "{}"], [0, "b", "f", "{"], [0, _, _, "}"]], [["a", "f", "{}"], ["b", "f", "{}"]]],
    ["empty id and name later", [[0, "a", "f", "{"], [0, "", "", "}"]], [["a", "f", "{}"]]],
    ["name repeated", [[0, "a", "f", "{"], [0, "a", "f", "}"], [0, "a", "f", ""]], [["a", "f", "{}"]]],
    ["name and id late", [[0, _, _, "{"], [0, "a", "f", "}"]], [["a", "f", "{}"]]],
    ["no id", [[0, _, "f", "{}"], [1, _, "f", "{}"]], [[INVENTED, "f", "{}"], [INVENTED, "f", "{}"]]],
    [
      "no id and no index",
      [[_, _, "f", '{"x":1}'], [_, _, "f", '{"x":2}']],
      [[INVENTED, "f", '{"x":1}'], [INVENTED, "f", '{"x":2}']]
    ],
    ["one id for two calls", [[0, "a", "f", "{}"], [1, "a", "g", "{}"]], [["a", "f", "{}"], [INVENTED, "g", "{}"]]],
    ["a new id for each fragment", [[0, "a", "f", "{"], [0, "b", _, "}"]], [["a", "f", "{}"]]],
    ["the whole call once more", [[0, "a", "f", "{"], [0, _, _, "}"], [0, "a", "f", "{}"]], [["a", "f", "{}"]]],
    ["arguments as an object", [[0, "a", "f", { x: 1 }]], [["a", "f", '{"x":1}']]],
    ["broken arguments", [[0, "a", "f", '{"x": "cu']], [["a", "f", '{"x": "cu']]]
  ])("%s", async (_name, fragments, calls) => {
    const { finish } = await talk([{ body: fragments.map((each) => fragment(...each)).join("") + STOP }])
    expect(finish.reason).toBe("tool_calls")
    expect(finish.toolCalls.map((call) => [call.id, call.name, call.arguments])).toEqual(calls)
  })
})

describe("streams", () => {
  const hi = delta({ content: "hi" })

  it.each([
    ["comments and CRLF", { body: `: ping\r\n\r\n${(hi + STOP).replaceAll("\n", "\r\n")}` }],
    ["no [DONE] and no last blank line", { body: hi + delta({}, "stop").trim() }],
    ["no blank lines", { body: (hi + STOP).replaceAll("\n\n", "\n") }],
    ["a connection held open after [DONE]", { body: hi + STOP, ending: "stall" }],
    ["a connection dropped after [DONE]", { body: hi + STOP, ending: "drop", pauseMs: 20 }],
    ["a plain JSON reply", {
      body: JSON.stringify({ choices: [{ message: { content: "hi" }, finish_reason: "stop" }] }, null, 2)
    }],
    ["content in parts", {
      body: delta({ content: [{ type: "thinking", thinking: [{ text: "hm" }] }, { type: "text", text: "hi" }] }) + STOP
    }]
  ])("reads %s", async (_name, answer) => {
    expect(await talk([answer])).toMatchObject({ text: "hi", finish: { reason: "stop" } })
  })

  it("reads the same reply wherever the bytes are cut", async () => {
    const bytes = Buffer.from(
      (delta({ reasoning: "赤" }) + delta({ content: "é🙂" }) + fragment(0, "a", "f", "{}") + STOP).replaceAll(
        "\n",
        "\r\n"
      )
    )
    await fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(fc.integer({ min: 1, max: bytes.length - 1 }), { minLength: 20, maxLength: 40 }),
        async (cuts) => {
          const body = [0, ...cuts.sort((a, b) => a - b)].map((at, index) => bytes.subarray(at, cuts[index]))
          expect(await talk([{ body }])).toMatchObject({
            reasoning: "赤",
            text: "é🙂",
            finish: { toolCalls: [{ id: "a" }] }
          })
        }
      ),
      { seed: 8, numRuns: 15 }
    )
  })

  it.each([
    [{ usage: { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 4 } } }],
    [{ usage: { prompt_tokens: 9, completion_tokens: 2, prompt_cache_hit_tokens: 4 } }],
    [{ usage: { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: null }, timings: { cache_n: 4 } }]
  ])("reads usage after a repeated finish reason from %j", async (chunk) => {
    const { usage } = await talk([{
      body: delta({}, "stop") + delta({}, "stop") + event({ choices: [], ...chunk }) + DONE
    }])
    expect(usage).toEqual({ type: "usage", input: 9, cachedInput: 4, output: 2 })
  })

  const call = fragment(0, "a", "bash", '{"command":"ls"}')

  it.each([
    ["closes early", { body: call }, "bad_stream", /no finish reason/],
    ["says [DONE] with no finish reason", { body: call + DONE }, "bad_stream", /no finish reason/],
    ["closes inside an event", { body: `${call}data: {"choi` }, "bad_stream", /cut off/],
    ["is dropped", { body: call, ending: "drop", pauseMs: 20 }, "connection", /broke/],
    ["stalls", { body: call, ending: "stall" }, "stalled", /sent nothing for 0.5 s/],
    ["finishes with an error", { body: call + delta({}, "error") + DONE }, "bad_stream", /broke off/],
    [
      "has an error key",
      { body: call + delta({}, "stop") + event({ error: { code: 429, message: "slow" } }) },
      "rate_limit",
      /slow/
    ],
    ["has an error event", { body: `${call}event: error\ndata: {"message":"boom"}\n\n` }, "server", /boom/],
    [
      "has a bare error line",
      { body: `${call}error: {"code":400,"message":"prompt too long"}\n\n${STOP}` },
      "context_overflow",
      /too long/
    ],
    ["announces calls and has none", { body: delta({}, "tool_calls") + DONE }, "bad_stream", /sent none/],
    ["is a JSON error", { body: '{"error":"nope"}' }, "server", /nope/],
    ["is a web page", { body: "<html>Welcome</html>" }, "bad_stream", /Check the base URL/]
  ])("gives an error and no call when the stream %s", async (_name, answer, kind, message) => {
    const { error, finish } = await talk([answer], [[]], { stallTimeoutMs: 500 })
    expect([error.kind, error.message, finish]).toEqual([kind, expect.stringMatching(message), undefined])
  })

  it("sends again at once when a kept connection turns out to be closed", async () => {
    const closed = { body: [], ending: "drop" }
    expect((await talk([{}, closed, { text: "hi" }], [[], []])).text).toBe("hi")
    expect((await talk([closed, { text: "hi" }])).error.kind).toBe("connection")
  })

  it("counts comments as life", async () => {
    const body = [...Array.from({ length: 12 }, () => ": working\n\n"), hi + STOP]
    expect((await talk([{ body, pauseMs: 100 }], [[]], { stallTimeoutMs: 1000 })).text).toBe("hi")
  })
})

describe("refusals", () => {
  it.each([
    [400, { code: "context_length_exceeded", message: "x" }, {}, { kind: "context_overflow", retryable: false }],
    [400, { type: "exceed_context_size_error", message: "x" }, {}, { kind: "context_overflow" }],
    [429, { code: "insufficient_quota", message: "x" }, {}, { kind: "quota", retryable: false }],
    [402, { message: "x" }, {}, { kind: "quota", retryable: false }],
    [429, { message: "x" }, { "retry-after": "3" }, { kind: "rate_limit", retryable: true, retryAfterMs: 3000 }],
    [503, { message: "x" }, { "retry-after": "3", "retry-after-ms": "250" }, { kind: "server", retryAfterMs: 250 }],
    [503, { message: "x" }, { "retry-after": "Thu, 01 Jan 1970 00:00:00 GMT" }, { retryAfterMs: 0 }],
    [503, { message: "x" }, { "retry-after": "-5" }, { retryAfterMs: undefined }],
    [429, { message: "x", details: [{ retryDelay: "1.5s" }] }, {}, { retryAfterMs: 1500 }],
    [500, { message: "x" }, { "x-should-retry": "false" }, { retryable: false }],
    [400, { message: "x" }, { "x-should-retry": "true" }, { retryable: true }],
    [408, { message: "x" }, {}, { retryable: true }],
    [409, { message: "x" }, {}, { retryable: true }],
    [404, { message: "model 'm' not found" }, {}, { kind: "unknown_model" }],
    [
      401,
      { message: "Bad key secret-key-123" },
      {},
      { kind: "auth", message: expect.stringMatching(/Bad key \[key\]\. Check the key in MORTISE_API_KEY/) }
    ]
  ])("%i %j %j", async (status, error, headers, expected) => {
    expect((await talk([{ status, headers, body: JSON.stringify({ error }) }])).error).toMatchObject(expected)
  })

  it("reads a date in Retry-After", async () => {
    const headers = { "retry-after": new Date(Date.now() + 120_000).toUTCString() }
    expect((await talk([{ status: 429, headers, body: "" }])).error.retryAfterMs).toBeGreaterThan(60_000)
  })

  it("quotes only the title of a proxy's page", async () => {
    const { error } = await talk([{ status: 502, body: "<html><title>Bad Gateway</title><body>…</body></html>" }])
    expect(error.message).toMatch(/answered 502: Bad Gateway\.$/)
  })
})
