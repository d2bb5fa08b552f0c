import { byteLength, Limits, type ToolResult } from "@mortise/core"
import { Effect } from "effect"

/** It comes last, unless the result is so long that its end will be cut off. */
export const addFeedback = (result: ToolResult, text: string): Effect.Effect<ToolResult> =>
  Effect.map(Limits, ({ maxResultBytes }) => {
    if (text === "") return result
    const parts = [result.content, text]
    const content = byteLength(parts.join("\n\n")) > maxResultBytes ? parts.toReversed() : parts
    const feedback = result.feedback === undefined ? text : `${result.feedback}\n${text}`
    return { ...result, content: content.join("\n\n"), feedback }
  })
