/** Anthropic's Messages protocol. */
import type { Image } from "@mortise/core"
import type { CallResult, Reply, Step } from "../history.ts"
import { piecesOf } from "../layout.ts"
import type { MakeProtocol } from "../Protocol.ts"
import { portableTools } from "../toolSchema.ts"
import { CACHE_MARKER, isBlank } from "../wire.ts"
import { makeReader } from "./readReply.ts"

const MIN_THINKING_TOKENS = 1024

export const makeProtocol: MakeProtocol = ({ model }, maxOutputTokens) => {
  const version = versionOf(model)
  const maxTokens = maxOutputTokens ?? outputLimit(version)
  /** These refuse thinking once anything before it has changed, as in a compaction, unless told to drop it. */
  const binds = version >= 5.1

  const thinking = (steps: ReadonlyArray<Step>) => {
    if (version >= 4.6) {
      return {
        type: "adaptive",
        display: "summarized",
        ...(binds && { block_binding: { prefix_mismatch_behavior: "drop_block" } })
      }
    }
    const budget = Math.floor(maxTokens / 2)
    return version >= 3.7 && budget >= MIN_THINKING_TOKENS && mayThink(steps)
      ? { type: "enabled", budget_tokens: budget }
      : undefined
  }

  return {
    path: "messages",
    ...(binds && { headers: { "anthropic-beta": "thinking-binding-controls-2026-08-01" } }),
    legalId: /^[\w-]{1,64}$/,
    makeReader,
    head: ({ system, tools }, steps) => ({
      model,
      stream: true,
      max_tokens: maxTokens,
      thinking: thinking(steps),
      ...(tools.length > 0 && {
        tools: portableTools(tools).map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }))
      }),
      // This marker covers the tools too, and outlives a compaction.
      ...(!isBlank(system) && { system: [{ ...textBlock(system), ...CACHE_MARKER }] }),
      messages: []
    }),
    items: ({ prompts, reply, results }, marked) => {
      const blocks: Array<object> = [
        ...results.map(resultBlock),
        ...prompts.flatMap(({ images, text }) => [...images.map(imageBlock), textBlock(text)])
      ]
      if (marked) blocks.push({ ...blocks.pop(), ...CACHE_MARKER })
      return [...(reply ? [{ role: "assistant", content: replyBlocks(reply) }] : []), { role: "user", content: blocks }]
    }
  }
}

/** 4.5 for "claude-haiku-4-5-20251001", 3.7 for "claude-3-7-sonnet". NaN for another maker's model. */
const versionOf = (model: string) => {
  const [, major, minor = "0"] = /claude-(?:[a-z]+-)?(\d{1,2})(?:[-.](\d))?(?!\d)/i.exec(model) ?? []
  return Number(`${major}.${minor}`)
}

/** The protocol demands a limit, and refuses one above the model's own. */
const outputLimit = (version: number) => {
  if (version >= 4.6) return 64_000
  if (version < 3.5) return 4096
  if (version < 3.7) return 8192
  return 32_000
}

/** With a thinking budget, a turn that is under way must have begun with this model's thinking. */
const mayThink = (steps: ReadonlyArray<Step>) => {
  const turn = steps.slice(steps.findLastIndex((step) => step.results.length === 0) + 1)
  const opening = turn[0]?.reply
  return !opening || (piecesOf("anthropic", opening)[0]?.type === "opaque" && turn.every((step) => step.reply?.isOwn))
}

const textBlock = (text: string) => ({ type: "text", text })

const imageBlock = ({ base64, mediaType }: Image) => ({
  type: "image",
  source: { type: "base64", media_type: mediaType, data: base64 }
})

/** Blank text is refused, and so is text after a call. */
const replyBlocks = (reply: Reply) => [
  ...piecesOf("anthropic", reply).flatMap((piece) => {
    if (piece.type === "opaque") return [piece.wire]
    return piece.type === "text" && !isBlank(piece.text) ? [textBlock(piece.text)] : []
  }),
  ...reply.calls.map(({ arguments: input, id, name }) => ({ type: "tool_use", id, name, input }))
]

const resultBlock = ({ call, content, images, isError }: CallResult) => ({
  type: "tool_result",
  tool_use_id: call.id,
  content: [
    textBlock(isBlank(content) ? "[No output]" : content),
    ...images.map(imageBlock)
  ],
  // A result that is marked as an error may hold only text.
  ...(isError && images.length === 0 && { is_error: true })
})
