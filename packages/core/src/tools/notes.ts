/** What a stage of the call path adds to a result. The model reads it in `content`, and a front end draws it from `notes`. */
import { clip } from "../text/truncate.ts"
import type { Note, ToolResult } from "./Tool.ts"

/** `content` is the whole new text for the model. Unless it is given, the notes follow as paragraphs. */
export const addNotes = (
  result: ToolResult,
  notes: ReadonlyArray<Note>,
  content: string = [result.content, ...notes.map(({ text }) => text)].join("\n\n")
): ToolResult => {
  if (notes.length === 0) return result
  return { ...result, content, output: result.output ?? result.content, notes: [...result.notes ?? [], ...notes] }
}

/**
 * A stage may have rewritten `content` without knowing of notes, perhaps to keep something out of the log. So only
 * the parts that `content` still holds are kept.
 */
export const settleNotes = (result: ToolResult, maxBytes: number): ToolResult => {
  if (result.notes === undefined && result.output === undefined) return result
  const { notes, output, ...plain } = result
  const isHeld = (text: unknown): text is string => typeof text === "string" && result.content.includes(text)
  const kept = Array.isArray(notes) ? notes.filter((note: Note | undefined) => isHeld(note?.text)) : []
  if (kept.length === 0) return plain
  return {
    ...plain,
    ...(isHeld(output) && { output: clip(output, maxBytes) }),
    notes: kept.map(({ source, text }: Note) => ({ source: String(source), text: clip(text, maxBytes) }))
  }
}
