import { addNotes, byteLength, Limits, type Note, type ToolResult } from "@mortise/core"
import { Effect } from "effect"

/** The model reads it last, unless the result is so long that its end will be cut off. */
export const addFeedback = (result: ToolResult, note: Note): Effect.Effect<ToolResult> =>
  Effect.map(Limits, ({ maxResultBytes }) => {
    if (note.text === "") return result
    const parts = [result.content, note.text]
    const content = byteLength(parts.join("\n\n")) > maxResultBytes ? parts.toReversed() : parts
    const feedback = result.feedback === undefined ? note.text : `${result.feedback}\n${note.text}`
    return { ...addNotes(result, [note], content.join("\n\n")), feedback }
  })
