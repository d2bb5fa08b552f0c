/**
 * Whether a stored line has the fields that readers of the log rely on. It checks their types and not their values, and
 * passes a type of event that it does not know, so that a later release can add to either within one version.
 */
import type { Event } from "@mortise/core"
import { isBoolean as flag, isObject, isString as text } from "effect/Predicate"

type Check = (value: unknown) => boolean

const count: Check = (value) => typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER
const maybe = (check: Check): Check => (value) => value === undefined || check(value)
const listOf = (check: Check): Check => (value) => Array.isArray(value) && value.every(check)
const having = (fields: Readonly<Record<string, Check>>): Check => {
  const checks = Object.entries(fields)
  return (value) => isObject(value) && checks.every(([name, check]) => check(value[name]))
}

export const isEvent = (value: unknown): value is Event =>
  isObject(value) && text(value["type"]) && (CHECKS.get(value["type"])?.(value) ?? true)

const usage = { input: count, cachedInput: count, output: count, cacheWrite: maybe(count), cost: maybe(count) }
const images = maybe(listOf(having({ mediaType: text, base64: text })))
const hunk = having({ oldStart: count, newStart: count, lines: listOf(having({ type: text, text })) })
const diff = having({
  path: text,
  from: maybe(text),
  status: text,
  kind: text,
  added: count,
  removed: count,
  hunks: listOf(hunk)
})
const notes = listOf(having({ path: text, reason: text }))
const move = {
  to: count,
  files: having({
    restored: listOf(text),
    merged: listOf(text),
    conflicts: notes,
    removed: maybe(listOf(text)),
    git: maybe(listOf(having({ path: text, change: text }))),
    unsure: maybe(listOf(text)),
    kept: maybe(notes),
    recoveryId: maybe(text)
  })
}

const FIELDS: Record<Event["type"], Record<string, Check>> = {
  session: {
    id: text,
    model: text,
    system: text,
    tools: listOf(having({ name: text, description: text, parameters: isObject })),
    instructionsVersion: text,
    forkedAt: maybe(count)
  },
  model: { model: text },
  user: { text, attached: maybe(text), images },
  notice: { topic: text, text, version: maybe(text) },
  warning: { message: text },
  text: { delta: text },
  reasoning: { delta: text },
  usage: { ...usage, source: maybe(text) },
  reply: { finishReason: text },
  tool_call: { id: text, name: text },
  retry: { kind: text, message: text, attempt: count, delayMs: count },
  preview: { id: text, files: listOf(diff) },
  decision: { id: text, tool: text, allowed: flag, by: text, reason: text, intent: maybe(text) },
  tool_result: { id: text, isError: flag, content: text, images },
  plan: {
    todos: listOf(having({ id: text, subject: text, status: text, priority: maybe(text), activeForm: maybe(text) }))
  },
  mode: { planning: flag },
  checkpoint: { name: text },
  page: { url: text },
  subagent: { task: text, role: maybe(text), event: isEvent },
  compaction: {
    text,
    summary: text,
    keepFrom: count,
    maxMessageBytes: maybe(count),
    tokensBefore: count,
    tokensAfter: count
  },
  undo: move,
  redo: move,
  error: { kind: text, message: text },
  done: { outcome: text, steps: count, usage: having(usage) }
}

const CHECKS = new Map(Object.entries(FIELDS).map(([type, fields]) => [type, having(fields)]))
