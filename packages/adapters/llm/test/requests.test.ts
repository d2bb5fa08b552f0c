import { describe, expect, it } from "vitest"
import { resolveEndpoint } from "../src/index.ts"
import { delta, STOP, talk } from "./fixture.ts"

const user = { role: "user", text: "go" }
const assistant = (more) => ({
  role: "assistant",
  text: "",
  reasoning: "",
  toolCalls: [{ id: "a", name: "f", arguments: {} }],
  ...more
})
const result = (more) => ({ role: "tool", callId: "a", content: "ok", isError: false, ...more })
const sent = async (messages, options) => (await talk([{}], [messages], options)).requests[0].body.messages.slice(1)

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
    expect(await sent([assistant({ toolCalls: [], reasoning, providerData: finish.providerData })])).toEqual([{
      role: "assistant",
      content: "",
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
    const fields = async (model) => (await sent(messages, { model })).map((message) => message.reasoning_content)
    expect(await fields("deepseek/m")).toEqual(["", "r", ""])
    expect(await fields("openai-compatible/m")).toEqual([undefined, "r", ""])
  })
})

describe("images", () => {
  const messages = [
    user,
    assistant(),
    result({ images: [{ mediaType: "image/png", base64: "AAAA" }] }),
    result({ callId: "b" })
  ]

  it("follow the last result, in a user message", async () => {
    expect((await sent(messages)).slice(2)).toMatchObject([
      { role: "tool", content: "ok" },
      { role: "tool" },
      { role: "user", content: [{ type: "text" }, { image_url: { url: "data:image/png;base64,AAAA" } }] }
    ])
  })

  it("are left out from then on when the server refuses them", async () => {
    const refusal = { status: 500, body: '{"error":{"message":"image input is not supported"}}' }
    const { finish, requests } = await talk([refusal, {}, {}], [messages, [...messages, assistant(), result()]])
    expect([finish.reason, ...requests.map(({ raw }) => raw.includes("AAAA"))]).toEqual(["stop", true, false, false])
  })
})

describe("endpoints", () => {
  it("take a pasted URL, a name with slashes and a key with a line end", () => {
    const spec = { model: "OpenRouter/a/b:free", baseUrl: "https://proxy.example/v1/chat/completions/" }
    const { baseUrl, model } = resolveEndpoint(spec, { OPENROUTER_API_KEY: "key\r\n" }).success
    expect([baseUrl.href, model]).toEqual(["https://proxy.example/v1", "a/b:free"])
  })

  it.each([
    [{ model: "gpt" }, /PROVIDER\/NAME/],
    [{ model: "olama/x" }, /Did you mean ollama/],
    [{ model: "anthropic/x" }, /no adapter/],
    [{ model: "deepseek/x" }, /Set DEEPSEEK_API_KEY/],
    [{ model: "openai-compatible/x" }, /--base-url/],
    [{ model: "ollama/x", baseUrl: "localhost:1" }, /not an http/],
    [{ model: "deepseek/x", apiKey: "a\r\nHost: b" }, /line break/]
  ])("refuse %j", (spec, message) => {
    expect(resolveEndpoint(spec, {}).failure.message).toMatch(message)
  })
})
