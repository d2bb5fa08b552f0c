/** A session's conversation as Markdown, without what was undone. */
import { type Event, formatDiff, isUndone, makeState } from "@mortise/core"
import { fenced, titleOf } from "@mortise/frontend"

export const transcript = (events: ReadonlyArray<Event>, { results = false } = {}): string => {
  const state = makeState(events)()
  const blocks: Array<string> = []
  let said = ""
  for (const event of events.filter((_, position) => !isUndone(state, position))) {
    if (event.type === "text") said += event.delta
    const block = event.type === "reply" ? said.trim() : blockOf(event, results)
    if (block) blocks.push(block)
    if (event.type === "reply" || event.type === "retry" || event.type === "done") said = ""
  }
  return `${blocks.join("\n\n")}\n`
}

const blockOf = (event: Event, results: boolean): string | undefined => {
  switch (event.type) {
    case "session":
      return `# Session ${event.id}\n\nModel: ${event.model}`
    case "model":
      return `Model: ${event.model}`
    case "user":
      return `## User\n\n${event.text}\n\n## Mortise`
    case "tool_call":
      return fenced(titleOf(event.name, event.arguments), "call")
    case "preview":
      return results ? fenced(event.files.map(formatDiff).join(""), "diff") : undefined
    case "tool_result":
      return results || event.isError ? fenced(event.content, event.isError ? "error" : "result") : undefined
    case "checkpoint":
      return `*Checkpoint: ${event.name}*`
    case "compaction":
      return `*Compacted from about ${event.tokensBefore} tokens to ${event.tokensAfter}.*`
    case "error":
      return fenced(event.message, "error")
    default:
      return undefined
  }
}
