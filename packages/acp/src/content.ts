/** What a call shows in an editor. */
import type { ToolCallContent } from "@agentclientprotocol/sdk"
import { type ChangeSet, type FileDiff, formatDiff, formatSize, headBytes, type Image, TextFormat } from "@mortise/core"
import { fenced } from "@mortise/frontend"
import * as Path from "node:path"

/** An editor compares both texts whole, so a larger file is shown by its hunks. */
const MAX_DIFF_BYTES = 1024 * 1024

export const textContent = (text: string): ToolCallContent => ({ type: "content", content: { type: "text", text } })

export const imageBlock = ({ base64, mediaType }: Image) => ({
  type: "image" as const,
  data: base64,
  mimeType: mediaType
})

/** Without `changes`, as in a replay, only the hunks are known. */
export const diffContent = (
  files: ReadonlyArray<FileDiff>,
  changes: ChangeSet,
  root: string
): Array<ToolCallContent> => {
  const before = new Map<string, Uint8Array | undefined>()
  const after = new Map<string, Uint8Array>()
  for (const change of changes) {
    if (change.type === "delete") { for (const { bytes, path } of change.entries) before.set(path, bytes) }
    if (change.type === "write") after.set(change.path, change.after)
    if (change.type === "write" && change.before) before.set(change.path, change.before)
  }
  return files.flatMap((file) => {
    const oldText = file.status === "added" ? null : textOf(before.get(file.from ?? file.path))
    const newText = file.status === "deleted" ? "" : textOf(after.get(file.path))
    if (file.kind !== "text" || oldText === undefined || newText === undefined) {
      const whole = formatDiff(file)
      const shown = headBytes(whole, MAX_DIFF_BYTES)
      const warning = shown === whole ? "" : `Only the first ${formatSize(MAX_DIFF_BYTES)} of this diff is shown.\n\n`
      return textContent(warning + fenced(shown, "diff"))
    }
    // The protocol's diff cannot say that a file goes away.
    const note = file.status === "deleted" ? `Delete ${file.path}` : file.from && `Move ${file.from} to ${file.path}`
    const diff: ToolCallContent = { type: "diff", path: Path.resolve(root, file.path), oldText, newText }
    return note ? [textContent(fenced(note)), diff] : diff
  })
}

const textOf = (bytes: Uint8Array | undefined) =>
  bytes && bytes.length <= MAX_DIFF_BYTES ? TextFormat.decode(bytes)?.text : undefined
