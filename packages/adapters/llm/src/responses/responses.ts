/** OpenAI's Responses protocol. Nothing is stored at the provider, so reasoning travels encrypted in the history. */
import type { CallResult, Prompt, Reply } from "../history.ts"
import { piecesOf } from "../layout.ts"
import type { MakeProtocol } from "../Protocol.ts"
import { portableTools } from "../toolSchema.ts"
import { dataUrl, toJson } from "../wire.ts"
import { makeReader } from "./readReply.ts"

export const makeProtocol: MakeProtocol = ({ model }, maxOutputTokens) => {
  // The others refuse a request that mentions reasoning.
  const reasons = !/^(ft:)?(gpt-[34]|chatgpt)|-chat\b/i.test(model)
  return {
    path: "responses",
    legalId: /^[\w-]{1,64}$/,
    makeReader,
    head: ({ sessionId, system, tools }, _, omitted) => ({
      model,
      stream: true,
      store: false,
      prompt_cache_key: sessionId.slice(0, 64),
      max_output_tokens: maxOutputTokens,
      ...(reasons && { include: ["reasoning.encrypted_content"] }),
      // Only a verified organization may have summaries.
      ...(reasons && !omitted.has("summaries") && { reasoning: { summary: "auto" } }),
      instructions: system,
      // Strict mode would make every optional property required.
      ...(tools.length > 0 &&
        { tools: portableTools(tools).map((tool) => ({ type: "function", ...tool, strict: false })) }),
      input: []
    }),
    items: ({ prompts, reply, results }) => [
      ...(reply ? replyItems(reply) : []),
      ...results.map(outputItem),
      ...prompts.map(promptItem)
    ]
  }
}

const replyItems = (reply: Reply) => {
  const pieces = piecesOf("responses", reply).filter((piece) => piece.type !== "text" || piece.text !== "")
  // Reasoning that no item follows is refused.
  return pieces.slice(0, pieces.findLastIndex((piece) => piece.type !== "opaque") + 1).map((piece) => {
    if (piece.type === "opaque") return piece.wire
    if (piece.type === "text") return { role: "assistant", content: piece.text, ...piece.wire }
    const { arguments: args, id, name } = piece.call
    return { type: "function_call", call_id: id, name, arguments: toJson(args) }
  })
}

const promptItem = ({ images, text }: Prompt) => ({
  role: "user",
  content: images.length === 0 ? text : [
    ...images.map((image) => ({ type: "input_image", image_url: dataUrl(image), detail: "auto" })),
    { type: "input_text", text }
  ]
})

const outputItem = ({ call, content, images }: CallResult) => ({
  type: "function_call_output",
  call_id: call.id,
  output: images.length === 0 ? content : [
    { type: "input_text", text: content },
    ...images.map((image) => ({ type: "input_image", image_url: dataUrl(image) }))
  ]
})
