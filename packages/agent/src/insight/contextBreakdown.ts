/** Where the tokens of the next request go. */
import { byteLength, clip, type Event, type EventOf, type Tool } from "@mortise/core"
import { labelOfCall } from "@mortise/core/display"
import { estimateTokens } from "../compaction/compact.ts"
import { conversationOf } from "../conversation.ts"
import { prefixSize, sizeOf } from "../tokens.ts"

interface Share {
  readonly label: string
  readonly tokens: number
}

export interface ContextBreakdown {
  readonly total: number
  /** The largest first. They add up to `total`. */
  readonly parts: ReadonlyArray<Share>
  /** Single tool results, without their images. */
  readonly largest: ReadonlyArray<Share>
}

type Call = Tool.CallLabel

const MAX_LARGEST = 5

export const contextBreakdown = (events: ReadonlyArray<Event>): ContextBreakdown => {
  const conversation = conversationOf(events)
  const { system, tools } = conversation.request()
  const sizes = new Map<string, number>()
  const add = (label: string, bytes: number) => sizes.set(label, (sizes.get(label) ?? 0) + bytes)
  const calls = callsOfResults(events)
  const results: Array<{ readonly call: Call | undefined; readonly bytes: number }> = []

  const systemBytes = prefixSize({ system, tools: [] })
  add("System prompt", systemBytes)
  add("Tool schemas", prefixSize({ system, tools }) - systemBytes)
  for (const { message, position } of conversation.entries()) {
    if (message.role === "assistant") {
      const reasoning = byteLength(JSON.stringify(message.reasoning)) - 2
      const called = sizeOf(message) - sizeOf({ ...message, toolCalls: [] })
      add("Reasoning", reasoning)
      add("Tool calls", called)
      add("Replies", sizeOf(message) - reasoning - called)
      continue
    }
    const bytes = sizeOf(message.images ? { ...message, images: [] } : message)
    add("Images", sizeOf(message) - bytes)
    if (message.role === "tool") {
      const call = calls.get(position)
      add(`Results of ${call?.tool ?? "tools"}`, bytes)
      results.push({ call, bytes })
    } else if (events[position]?.type === "user") add("Your messages", bytes)
    else add(message.text.startsWith("<notice>") ? "Notices" : "Compaction summary", bytes)
  }

  const total = estimateTokens(conversation)
  const scale = total / [...sizes.values()].reduce((sum, bytes) => sum + bytes)
  // Rounding the running sum, and not each part, keeps the total exact.
  let bytesSoFar = 0
  const parts = [...sizes].map(([label, bytes]) => {
    const before = Math.round(bytesSoFar * scale)
    return { label, tokens: Math.round((bytesSoFar += bytes) * scale) - before }
  })
  return {
    total,
    parts: parts.filter(({ tokens }) => tokens > 0).sort((a, b) => b.tokens - a.tokens),
    largest: results.sort((a, b) => b.bytes - a.bytes).slice(0, MAX_LARGEST)
      .map(({ bytes, call }) => ({ label: describe(call), tokens: Math.round(bytes * scale) }))
  }
}

/** By the position of each result, since models reuse the ids of their calls. */
const callsOfResults = (events: ReadonlyArray<Event>) => {
  const latest = new Map<string, EventOf<"tool_call">>()
  const calls = new Map<number, Call>()
  for (const [position, event] of events.entries()) {
    if (event.type === "tool_call") latest.set(event.id, event)
    const call = event.type === "tool_result" && latest.get(event.id)
    if (call) calls.set(position, labelOfCall(call))
  }
  return calls
}

const describe = (call: Call | undefined) =>
  clip(`${call?.tool ?? "tool"} ${call?.title ?? ""}`.replace(/[\s\p{Cc}]+/gu, " ").trim(), 80)
