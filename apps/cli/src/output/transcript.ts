/** A session's conversation as Markdown, without what was undone. */
import { type Event, formatDiff } from "@mortise/core"
import { type CallItem, describeRevert, type Item, makeTimeline } from "@mortise/core/display"
import { fenced, titleOf } from "@mortise/frontend"

export const transcript = (events: ReadonlyArray<Event>, { results = false } = {}): string => {
  const timeline = makeTimeline()
  events.forEach((event, position) => timeline.add(event, position))
  const session = events.find((event) => event.type === "session")
  const heading = session ? [`# Session ${session.id}`, `Model: ${session.model}`] : []
  const blocks = timeline.snapshot().items.flatMap((item) => blocksOf(item, results))
  return `${[...heading, ...blocks].filter(Boolean).join("\n\n")}\n`
}

const blocksOf = (item: Item, results: boolean): Array<string> => {
  switch (item.type) {
    case "model":
      return [`Model: ${item.model}`]
    case "effort":
      return [`Effort: ${item.effort}`]
    case "user":
      return ["## User", item.text, "## Mortise"]
    case "text":
      return item.state === "whole" ? [item.text.trim()] : []
    case "call":
      return callBlocks(item, results)
    case "revert":
      return [`*${describeRevert(item)}.*`]
    case "checkpoint":
      return [`*Checkpoint: ${item.name}*`]
    case "compaction":
      return [`*Compacted from about ${item.tokensBefore} tokens to ${item.tokensAfter}.*`]
    case "facts":
      return [fenced(item.text, "facts")]
    case "error":
      return [fenced(item.message, "error")]
    default:
      return []
  }
}

const callBlocks = ({ files, label, result }: CallItem, results: boolean) => {
  const blocks = [fenced(titleOf(label), "call")]
  if (results && files) blocks.push(fenced(files.map(formatDiff).join(""), "diff"))
  if (result?.isError) blocks.push(fenced(result.content, "error"))
  else if (results && result) blocks.push(fenced(result.content, "result"))
  return blocks
}
