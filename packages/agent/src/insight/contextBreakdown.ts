/** Where the tokens of the next request go. */
import { byteLength, clip, type Event, type Message } from "@mortise/core"
import { Predicate } from "effect"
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

type Call = Extract<Message, { role: "assistant" }>["toolCalls"][number]

const MAX_LARGEST = 5

export const contextBreakdown = (events: ReadonlyArray<Event>): ContextBreakdown => {
  const conversation = conversationOf(events)
  const { system, tools } = conversation.request()
  const sizes = new Map<string, number>()
  const add = (label: string, bytes: number) => sizes.set(label, (sizes.get(label) ?? 0) + bytes)
  const calls = new Map<string, Call>()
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
      for (const call of message.toolCalls) calls.set(call.id, unwrap(call))
      continue
    }
    const bytes = sizeOf(message.images ? { ...message, images: [] } : message)
    add("Images", sizeOf(message) - bytes)
    if (message.role === "tool") {
      const call = calls.get(message.callId)
      add(`Results of ${call?.name ?? "tools"}`, bytes)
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

const unwrap = (call: Call): Call => {
  const { args: inner, name } = call.arguments
  return call.name === "use_tool" && Predicate.isString(name)
    ? { ...call, name, arguments: Predicate.isObject(inner) ? inner : {} }
    : call
}

const describe = (call: Call | undefined) => {
  const { command, path, pattern, ...others } = call?.arguments ?? {}
  const subject = [command, pattern, path, ...Object.values(others)].find(Predicate.isString) ?? ""
  return clip(`${call?.name ?? "tool"} ${subject}`.replace(/[\s\p{Cc}]+/gu, " ").trim(), 80)
}
