/** Turns the frames of one Chat Completions response into model events. */
import { clip, type FinishReason, ModelError, type ModelEvent, parseJson, type Usage } from "@mortise/core"
import { Predicate, Result, type Schema } from "effect"
import type { Frame } from "../frames.ts"
import { makeCallAssembler } from "./toolCalls.ts"
import { type ChatData, type Fields, fields, list, number, string } from "./wire.ts"

/** `refusal` reads an error that the server sent inside the stream. */
export const makeReplyReader = (host: string, refusal: (body: string) => ModelError) => {
  const calls = makeCallAssembler()
  const details: Array<Record<string, unknown>> = []
  let reasoningField: ChatData["reasoningField"]
  let finishReason = ""
  let usage: Usage | undefined
  let cachedByTimings: number | undefined
  let failure: ModelError | undefined
  let sawChunk = false
  let sawDone = false

  const broken = (problem: string, retryable = true) =>
    new ModelError({ kind: "bad_stream", retryable, message: `${host} ${problem}` })

  const readDelta = (delta: Fields, events: Array<ModelEvent>) => {
    const field = (["reasoning_content", "reasoning"] as const).find((name) => string(delta[name]) !== "")
    reasoningField = field ?? reasoningField ??
      (Predicate.isString(delta["reasoning_content"]) ? "reasoning_content" : undefined)
    const fragments = list(delta["reasoning_details"])
    for (const fragment of fragments) mergeDetail(details, fragment)
    // Mistral sends content as parts, with its reasoning among them.
    const parts = list(delta["content"])
    const reasoning = field
      ? string(delta[field])
      : [...fragments, ...parts.flatMap((part) => list(part["thinking"]))].map((part) =>
        string(part["text"]) || string(part["summary"])
      ).join("")
    const text = string(delta["content"]) + parts.map((part) => string(part["text"])).join("") +
      string(delta["refusal"])
    if (reasoning !== "") events.push({ type: "reasoning", delta: reasoning })
    if (text !== "") events.push({ type: "text", delta: text })
    list(delta["tool_calls"]).forEach(calls.add)
  }

  const readFrame = ({ text, type }: Frame, events: Array<ModelEvent>) => {
    if (type === "error") return void (failure = refusal(text))
    if (text === "[DONE]") return void (sawDone = true)
    if (type === "body" && sawChunk) return
    const parsed = parseJson(text)
    if (Result.isFailure(parsed)) {
      failure = type === "body"
        ? broken(`did not answer with an event stream, but with "${clip(text, 100)}". Check the base URL.`, false)
        : broken(`sent an event that is not JSON, or was cut off in the middle of one: ${clip(text, 100)}`)
      return
    }
    sawChunk = true
    const chunk = fields(parsed.success)
    const choice = list(chunk["choices"])[0] ?? {}
    usage = readUsage(chunk["usage"] ?? fields(chunk["x_groq"])["usage"] ?? choice["usage"]) ?? usage
    cachedByTimings = number(fields(chunk["timings"])["cache_n"]) ?? cachedByTimings
    readDelta(fields(choice["delta"] ?? choice["message"]), events)
    finishReason = string(choice["finish_reason"]) || finishReason
    if (chunk["error"] || chunk["object"] === "error") failure = refusal(text)
    else if (choice["error"]) failure = refusal(JSON.stringify(choice))
  }

  /** True once nothing more that the server sends can matter. */
  const isOver = () => sawDone || failure !== undefined

  const read = (frames: ReadonlyArray<Frame>): Array<ModelEvent> => {
    const events: Array<ModelEvent> = []
    for (const frame of frames) if (!isOver()) readFrame(frame, events)
    return events
  }

  /** Usage is reported even for a reply that failed, since it was paid for. */
  const usageEvents = (): Array<ModelEvent> =>
    usage ? [{ type: "usage", ...usage, cachedInput: usage.cachedInput || (cachedByTimings ?? 0) }] : []

  const finish = (): Result.Result<ModelEvent, ModelError> => {
    if (failure) return Result.fail(failure)
    if (finishReason === "") return Result.fail(broken("ended its reply early, with no finish reason."))
    if (/error|abort|insufficient_system_resource/.test(finishReason)) {
      return Result.fail(broken(`broke off its reply, with the finish reason "${clip(finishReason, 100)}".`))
    }
    const reason = reasonOf(finishReason)
    const made = reason === "content_filter" ? [] : calls.finish()
    if (finishReason === "tool_calls" && made.length === 0) {
      return Result.fail(broken("announced tool calls, and sent none."))
    }
    const signed = made.filter((call) => Predicate.isNotNullish(call.extraContent))
    const providerData: ChatData = {
      ...(reasoningField && { reasoningField }),
      ...(details.length > 0 && { reasoningDetails: details as Array<Schema.Json> }),
      ...(signed.length > 0 &&
        { extraContent: Object.fromEntries(signed.map((call) => [call.id, call.extraContent as Schema.Json])) })
    }
    return Result.succeed({
      type: "finish",
      // Some servers say "stop" despite calls.
      reason: reason === "stop" && made.length > 0 ? "tool_calls" : reason,
      toolCalls: made.map(({ arguments: args, id, name }) => ({ id, name, arguments: args })),
      ...(Object.keys(providerData).length > 0 && { providerData })
    })
  }

  return { read, isOver, usageEvents, finish }
}

const reasonOf = (finishReason: string): FinishReason =>
  /length|max_tokens/i.test(finishReason) ? "length" : finishReason === "content_filter" ? "content_filter" : "stop"

const readUsage = (value: unknown): Usage | undefined => {
  const usage = fields(value)
  const input = number(usage["prompt_tokens"])
  return input === undefined ? undefined : {
    input,
    cachedInput: number(fields(usage["prompt_tokens_details"])["cached_tokens"]) ||
      (number(usage["prompt_cache_hit_tokens"]) ?? 0),
    output: number(usage["completion_tokens"]) ?? 0
  }
}

/** OpenRouter streams each reasoning block in fragments, and wants it back whole, with its signature. */
const mergeDetail = (details: Array<Record<string, unknown>>, fragment: Fields) => {
  const last = details.at(-1)
  const growing = fragment["type"] === "reasoning.text"
    ? "text"
    : fragment["type"] === "reasoning.summary"
    ? "summary"
    : undefined
  if (!last || !growing || last["type"] !== fragment["type"] || last["index"] !== fragment["index"]) {
    details.push({ ...fragment })
    return
  }
  for (const [key, value] of Object.entries(fragment)) {
    if (key === growing) last[key] = string(last[key]) + string(value)
    else if (value !== null && value !== "") last[key] = value
  }
}
