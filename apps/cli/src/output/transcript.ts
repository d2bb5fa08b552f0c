/** A session's conversation as Markdown, without what was undone. */
import { type Event, formatDiff } from "@mortise/core"
import {
  type CallItem,
  describeRevert,
  isOpen,
  type Item,
  makeTimeline,
  outcomeOf,
  plainOutput
} from "@mortise/core/display"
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

const callBlocks = (call: CallItem, results: boolean) => {
  const { files, label, result, state } = call
  const blocks = [fenced(titleOf(label), "call")]
  // The log cannot tell a call that is under way from one that a crash cut off.
  if (state !== "done") blocks.push(`*Outcome: ${isOpen(call) ? `none yet (${state})` : outcomeOf(call)}*`)
  if (results && files) blocks.push(fenced(files.map(formatDiff).join(""), "diff"))
  if (result?.isError) blocks.push(fenced(plainOutput(result.content), "error"))
  else if (results && result) blocks.push(fenced(label.loads ? result.content : plainOutput(result.content), "result"))
  return blocks
}
