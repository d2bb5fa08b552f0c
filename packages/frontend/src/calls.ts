/** What a person is told of a tool call in a few words, wherever it is shown as text. */
import { clip, type Tool } from "@mortise/core"
import type { Change } from "@mortise/core/display"

/** The name of a tool that does not exist is the model's own text. */
export const titleOf = ({ title, tool }: Tool.CallLabel): string =>
  `${clip(tool, 100).replace(/\s+/g, " ")} ${title}`.trimEnd()

const MAX_REMARKS = 5

/** The first lines of some notes. */
export const remarksOf = (notes: ReadonlyArray<{ readonly text: string }>): Array<string> => {
  const lines = notes.flatMap(({ text }) => text.split("\n")).filter((line) => line.trim())
  if (lines.length <= MAX_REMARKS + 1) return lines
  return [...lines.slice(0, MAX_REMARKS), `… ${lines.length - MAX_REMARKS} more lines`]
}

/** The remarks that have no call's result to stand under: late feedback, and the notes on a sub-agent's calls. */
export const looseRemarks = (change: Change): Array<string> => {
  if (change.type === "added" && change.item.type === "feedback") return remarksOf([change.item])
  return change.type === "finished" && change.task ? remarksOf(change.result.notes) : []
}
