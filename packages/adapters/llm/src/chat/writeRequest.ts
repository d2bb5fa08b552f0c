/** Encodes requests. A message's bytes depend only on it and on earlier ones, so the provider's cache keeps matching. */
import type { Message, ModelRequest } from "@mortise/core"
import type { Endpoint } from "../providers.ts"
import type { ChatData } from "./wire.ts"

type ToolMessage = Extract<Message, { role: "tool" }>

export const makeRequestWriter = ({ baseUrl, model, provider }: Endpoint) => {
  const encoded = new WeakMap<Message, Buffer>()
  const withoutImages = new WeakSet<Message>()
  const isDeepSeek = provider === "deepseek" ||
    (provider === "openai-compatible" && /deepseek/i.test(`${baseUrl.host} ${model}`))
  const item = (value: object) => Buffer.from(`,${JSON.stringify(value)}`)

  const write = ({ messages, sessionId, system, tools }: ModelRequest): Uint8Array => {
    const head = JSON.stringify({
      model,
      stream: true,
      stream_options: { include_usage: true },
      // Other servers may reject a field that they do not know.
      ...(baseUrl.host === "api.openai.com" && { prompt_cache_key: sessionId }),
      ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
      messages: [{ role: "system", content: system }]
    })
    const parts: Array<Buffer> = [Buffer.from(head.slice(0, -"]}".length))]
    // DeepSeek answers 400 unless every assistant message has this field, even an empty one.
    let needsReasoning = isDeepSeek
    let pictured: Array<ToolMessage> = []
    for (const [index, message] of messages.entries()) {
      needsReasoning ||= dataOf(message).reasoningField === "reasoning_content"
      const bytes = encoded.get(message) ?? item(toWire(message, needsReasoning))
      encoded.set(message, bytes)
      parts.push(bytes)
      if (message.role === "tool" && message.images) pictured.push(message)
      // Tool messages hold only text and must follow their calls at once, so images come after the last of them.
      if (pictured.length > 0 && messages[index + 1]?.role !== "tool") {
        parts.push(item({ role: "user", content: imageContent(pictured, (shown) => !withoutImages.has(shown)) }))
        pictured = []
      }
    }
    return Buffer.concat([...parts, Buffer.from("]}")])
  }

  /** Replaces the images that the model has not answered yet with a note, from now on. False if there are none. */
  const dropNewImages = ({ messages }: ModelRequest): boolean => {
    const fresh = messages
      .slice(messages.findLastIndex((message) => message.role === "assistant") + 1)
      .filter((message) => message.role === "tool" && message.images && !withoutImages.has(message))
    for (const message of fresh) withoutImages.add(message)
    return fresh.length > 0
  }

  return { write, dropNewImages }
}

const dataOf = (message: Message): ChatData =>
  (message.role === "assistant" && (message.providerData as ChatData | undefined)) || {}

const toWire = (message: Message, needsReasoning: boolean): object => {
  if (message.role === "user") return { role: "user", content: message.text }
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.content }
  const { extraContent, reasoningDetails, reasoningField } = dataOf(message)
  return {
    role: "assistant",
    content: message.text.toWellFormed(),
    ...(needsReasoning && { reasoning_content: "" }),
    ...(reasoningDetails
      ? { reasoning_details: reasoningDetails }
      : reasoningField && { [reasoningField]: message.reasoning }),
    ...(message.toolCalls.length > 0 && {
      tool_calls: message.toolCalls.map(({ arguments: args, id, name }) => ({
        id,
        type: "function",
        function: { name, arguments: JSON.stringify(args) },
        ...(extraContent && Object.hasOwn(extraContent, id) && { extra_content: extraContent[id] })
      }))
    })
  }
}

const imageContent = (messages: ReadonlyArray<ToolMessage>, isShown: (message: ToolMessage) => boolean) =>
  messages.every(isShown)
    ? messages.flatMap(({ callId, images = [] }) => [
      { type: "text", text: `From call ${callId}:` },
      ...images.map(({ base64, mediaType }) => ({
        type: "image_url",
        image_url: { url: `data:${mediaType};base64,${base64}` }
      }))
    ])
    : "[The images of these results are not shown: the model's server does not accept them.]"
