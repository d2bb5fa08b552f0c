/** What a person is told of a tool call in a few words, wherever it is shown. */
import { clip, type Event, type ToolResult } from "@mortise/core"
import { describeCall } from "@mortise/core/display"

export const titleOf = (tool: string, args: unknown): string => {
  const { about, name } = describeCall(tool, args)
  // The name is the model's too.
  return `${clip(name, 100).replace(/\s+/g, " ")} ${about}`.trimEnd()
}

const MAX_REMARKS = 5

/** The first lines of what the model was told of a change. */
const feedbackLines = (text: string): Array<string> => {
  const lines = text.split("\n").filter((line) => line.trim())
  if (lines.length <= MAX_REMARKS + 1) return lines
  return [...lines.slice(0, MAX_REMARKS), `… ${lines.length - MAX_REMARKS} more lines`]
}

/** A write's own summary is one paragraph. After it comes what the graph, a language server or a hook told the model. */
export const remarksOn = ({ content, feedback = "", isError }: ToolResult, isWrite: boolean): Array<string> =>
  feedbackLines(isWrite && !isError ? content.split("\n\n").slice(1).join("\n") : feedback)

/** A result as its tool gave it. */
export const withoutFeedback = ({ content, feedback }: ToolResult): string => {
  if (feedback === undefined) return content
  const added = new Set(feedback.split("\n"))
  return content.split("\n").filter((line) => !added.has(line)).join("\n").trim()
}

/** What an event tells of a change apart from its call's own display: late feedback, and all of a sub-agent's. */
export const feedbackIn = (event: Event, isSubAgent = false): Array<string> => {
  if (event.type === "subagent") return feedbackIn(event.event, true)
  if (event.type === "notice" && event.topic === "feedback") return feedbackLines(event.text)
  return event.type === "tool_result" && isSubAgent ? feedbackLines(event.feedback ?? "") : []
}
