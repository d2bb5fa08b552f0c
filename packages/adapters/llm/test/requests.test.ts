import { describe, expect, it } from "vitest"
import { configuredEndpoints, resolveEndpoint } from "../src/index.ts"
import { assistant, delta, event, requestFor, result, STOP, talk, user } from "./fixture.ts"

const sent = async (messages, options) => (await talk([{}], [messages], options)).requests[0].body.messages.slice(2)
const replies = async (messages, options) => (await sent(messages, options)).filter(({ role }) => role === "assistant")

it("sends a streaming request with the key, and no trace headers", async () => {
  const { requests: [{ body, headers }] } = await talk([{}], [[user, assistant(), result()]])
  expect(Object.keys(headers).sort()).toEqual([
    "authorization",
    "connection",
    "content-length",
    "content-type",
    "host",
    "user-agent"
  ])
  expect(headers.authorization).toBe("Bearer secret-key-123")
  expect(body).toEqual({
    model: "m",
    stream: true,
    stream_options: { include_usage: true },
    messages: [
      { role: "system", content: "sys" },
      { role: "user", content: "go" },
      {
        role: "assistant",
        content: "",
        tool_calls: [{ id: "a", type: "function", function: { name: "f", arguments: "{}" } }]
      },
      { role: "tool", tool_call_id: "a", content: "ok" }
    ]
  })
})

describe("reasoning goes back as it came", () => {
  const detail = (more) => ({ reasoning_details: [{ type: "reasoning.text", index: 0, ...more }] })

  it.each([
    [[{ reasoning_content: "a" }, { reasoning_content: "b" }], { reasoning_content: "ab" }],
    [[{ reasoning: "a" }, { reasoning: "b" }], { reasoning: "ab" }],
    [
      [
        { reasoning: "a", ...detail({ text: "a" }) },
        detail({ text: "b", signature: null }),
        detail({ signature: "sig" }),
        detail({ type: "reasoning.encrypted", data: "x" })
      ],
      {
        reasoning_details: [
          { type: "reasoning.text", index: 0, text: "ab", signature: "sig" },
          { type: "reasoning.encrypted", index: 0, data: "x" }
        ]
      }
    ]
  ])("%j", async (deltas, fields) => {
    const { finish, reasoning } = await talk([{ body: deltas.map((each) => delta(each)).join("") + STOP }])
    expect(await replies([assistant({ text: "t", toolCalls: [], reasoning, providerData: finish.providerData })]))
      .toEqual([{
        role: "assistant",
        content: "t",
        ...fields
      }])
  })

  it("with Gemini's signature on its call", async () => {
    const extra_content = { google: { thought_signature: "sig" } }
    const { finish } = await talk([{
      body: delta({ tool_calls: [{ id: "a", function: { name: "f" }, extra_content }] }) + STOP
    }])
    expect((await sent([assistant({ providerData: finish.providerData })]))[0].tool_calls[0].extra_content).toEqual(
      extra_content
    )
  })

  it("on every message for DeepSeek, and for any server from its first use on", async () => {
    const messages = [
      assistant(),
      assistant({ reasoning: "r", providerData: { reasoningField: "reasoning_content" } }),
      assistant()
    ]
    const fields = async (model) => (await replies(messages, { model })).map((message) => message.reasoning_content)
    expect(await fields("deepseek/m")).toEqual(["", "r", ""])
    expect(await fields("openai-compatible/m")).toEqual([undefined, "r", ""])
  })
})

describe("images", () => {
  const messages = [
    user,
    assistant({ toolCalls: ["a", "b"].map((id) => ({ id, name: "f", arguments: {} })) }),
    result({ images: [{ mediaType: "image/png", base64: "AAAA" }] }),
    result({ callId: "b" })
  ]

  it("follow the last result, in a user message", async () => {
    expect((await sent(messages)).slice(1)).toMatchObject([
      { role: "tool", content: "ok" },
      { role: "tool" },
      { role: "user", content: [{ type: "text" }, { image_url: { url: "data:image/png;base64,AAAA" } }] }
    ])
  })
})

describe("presets", () => {
  it("mark the system prompt and the last two steps for Claude through OpenRouter, and for no other", async () => {
    const messages = [user, assistant(), result(), assistant(), result()]
    const { body } = await requestFor("openrouter/anthropic/claude-haiku-4.5", messages)
    expect(body.messages.flatMap(({ content }, index) => (content[0]?.cache_control ? [index] : []))).toEqual([0, 3, 5])
    expect(body.prompt_cache_key).toBe("s")
    expect((await requestFor("openrouter/qwen/qwen3", messages)).raw).not.toContain("cache_control")
  })

  it("give Mistral its ids, and a reply before each user message", async () => {
    const messages = await sent([user, assistant(), result(), user, user], { model: "ollama/devstral" })
    expect(messages.map(({ role }) => role)).toEqual(["assistant", "tool", "assistant", "user", "assistant", "user"])
    expect(messages[1].tool_call_id).toMatch(/^[a-z0-9]{9}$/)
  })

  const tokens = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cache_write_tokens: 400 } }
  it.each([
    ["the provider's figure", "openrouter/anthropic/claude-haiku-4.5", { cost: 0.5 }, 0.5],
    ["its fee and the upstream bill", "openrouter/x", {
      cost: 1,
      is_byok: true,
      cost_details: { upstream_inference_cost: 2 }
    }, 3],
    ["nothing when that is zero", "openrouter/anthropic/claude-haiku-4.5", { cost: 0 }, undefined],
    ["the table's without one", "openrouter/anthropic/claude-haiku-4.5", {}, 0.0016],
    ["nothing for counts that do not add up", "openrouter/anthropic/claude-haiku-4.5", { prompt_tokens: 1 }, undefined],
    ["nothing for an unknown model", "deepseek/unheard-of", {}, undefined],
    ["nothing for a local model", "ollama/gpt-4o", {}, undefined]
  ])("cost %s", async (_, model, more, cost) => {
    const { finish, usage } = await talk([{ body: event({ usage: { ...tokens, ...more } }) + STOP }], [[user]], {
      model
    })
    expect([finish.reason, usage.cacheWrite, usage.cost, "cost" in usage]).toEqual([
      "stop",
      400,
      cost,
      cost !== undefined
    ])
  })
})

describe("endpoints", () => {
  it("take a pasted URL, a name with slashes and a key with a line end", () => {
    const spec = { model: "OpenRouter/a/b:free", baseUrl: "https://proxy.example/v1/chat/completions/" }
    const { baseUrl, model } = resolveEndpoint(spec, { OPENROUTER_API_KEY: "key\r\n" }).success
    expect([baseUrl.href, model]).toEqual(["https://proxy.example/v1", "a/b:free"])
  })

  it.each([
    ["anthropic/m", undefined, "https://api.anthropic.com/v1"],
    ["anthropic/m", "https://proxy.example/anthropic/", "https://proxy.example/anthropic/v1"],
    ["anthropic/m", "https://proxy.example/v1/messages", "https://proxy.example/v1"],
    ["google/m", undefined, "https://generativelanguage.googleapis.com/v1beta"],
    ["openai/m", "https://proxy.example/v1/responses", "https://proxy.example/v1"]
  ])("of %s at %s", (model, baseUrl, expected) => {
    expect(resolveEndpoint({ model, baseUrl, apiKey: "k" }, {}).success.baseUrl.href).toBe(expected)
  })

  it.each([
    [{}, { MORTISE_API_KEY: "k", OPENAI_API_KEY: " " }, []],
    [{ model: "ollama" }, {}, ["ollama localhost:11434"]],
    [{ baseUrl: "http://a.example" }, { DEEPSEEK_API_KEY: "k" }, [
      "openai-compatible a.example",
      "deepseek api.deepseek.com"
    ]],
    [{ model: "OpenAI/x", baseUrl: "http://a.example" }, { OPENAI_API_KEY: "k" }, ["openai a.example"]]
  ])("configured by %j and %j", (spec, env, expected) => {
    const found = configuredEndpoints(spec, env)
    expect(found.map(({ endpoint, provider }) => `${provider} ${endpoint.success.baseUrl.host}`)).toEqual(expected)
  })

  it.each([
    [{ model: "gpt" }, /PROVIDER\/NAME/],
    [{ model: "olama/x" }, /Did you mean ollama/],
    [{ model: "anthropic/x" }, /Set ANTHROPIC_API_KEY/],
    [{ model: "gemini/x" }, /Did you mean google/],
    [{ model: "deepseek/x" }, /Set DEEPSEEK_API_KEY/],
    [{ model: "openai-compatible/x" }, /--base-url/],
    [{ model: "ollama/x", baseUrl: "localhost:1" }, /not an http/],
    [{ model: "deepseek/x", apiKey: "a\r\nHost: b" }, /line break/]
  ])("refuse %j", (spec, message) => {
    expect(resolveEndpoint(spec, {}).failure.message).toMatch(message)
  })
})
