/** Folds one agent's own events into items: the agent that the user talks to, or one sub-agent. */
import type { Event, EventOf } from "../session/Event.ts"
import { asCutOff, asReverted, asUndone, stateOf } from "./callState.ts"
import { describeCall, labelOfCall } from "./describeCall.ts"
import { type CallItem, type Change, type Item, type MessageItem, PLAIN_EVENTS, type ShownResult } from "./items.ts"
import { plainOutput } from "./plainOutput.ts"

export type Thread = ReturnType<typeof makeThread>

const PLAIN: ReadonlySet<string> = new Set(PLAIN_EVENTS)
const isPlain = (event: Event): event is EventOf<(typeof PLAIN_EVENTS)[number]> => PLAIN.has(event.type)

export const makeThread = () => {
  const items: Array<Item> = []
  /** The messages of the reply that is streaming. Other items, such as a sub-agent, may come between them. */
  const streaming: Array<MessageItem> = []
  const unfinished = new Map<string, CallItem>()
  /** For each undo that stands, what it took back, as it was before. */
  const undone: Array<Array<Item>> = []

  const push = (item: Item): Change => {
    items.push(item)
    return { type: "added", item }
  }

  /** What changes is recent, so the search from the end is short. */
  const replace = <Changed extends Item>(item: Changed): Changed => {
    const index = items.findLastIndex(({ position }) => position === item.position)
    if (index !== -1) items[index] = item
    return item
  }

  const addPiece = ({ delta, type }: EventOf<"text" | "reasoning">, position: number): Array<Change> => {
    const changes: Array<Change> = []
    let message = streaming.at(-1)?.type === type ? streaming.pop() : undefined
    if (!message) {
      message = { type, position, text: "", state: "open" }
      changes.push(push(message))
    }
    const item = replace({ ...message, text: message.text + delta })
    streaming.push(item)
    changes.push({ type: "piece", item, delta })
    return changes
  }

  const endReply = (state: "whole" | "cut" | "void"): Array<Change> =>
    streaming.splice(0).map((message) => {
      const item = replace({ ...message, state })
      const index = items.lastIndexOf(item)
      if (state === "void" && index !== -1) items.splice(index, 1)
      return { type: "ended", item }
    })

  const beginCall = (event: EventOf<"tool_call">, position: number): Change => {
    const { input } = describeCall(event.name, event.arguments)
    const label = labelOfCall(event)
    const { direct = false, id, until } = event
    const item: CallItem = {
      type: "call",
      position,
      id,
      label,
      state: "proposed",
      input,
      direct,
      ...(until && { until })
    }
    unfinished.set(item.id, item)
    return push(item)
  }

  const advanceCall = (call: CallItem, event: EventOf<"preview" | "approval" | "decision" | "tool_result">): Change => {
    const amend = (fields: Partial<CallItem>) => {
      const amended = { ...call, approval: undefined, ...fields }
      const item = replace({ ...amended, state: stateOf(amended) })
      if (item.result) unfinished.delete(item.id)
      else unfinished.set(item.id, item)
      return item
    }
    switch (event.type) {
      case "preview":
        return { type: "previewed", item: amend({ files: event.files }), files: event.files }
      case "approval":
        return { type: "asked", item: amend({ approval: event }) }
      case "decision":
        return {
          type: "decided",
          item: amend({ decision: event, ...(event.allowed && { hasBegun: true }) }),
          decision: event
        }
      case "tool_result": {
        const result = shownResult(event)
        return { type: "finished", item: amend({ result }), result }
      }
    }
  }

  const undo = ({ files, to }: EventOf<"undo">, position: number): Change => {
    const since = items.splice(items.findLastIndex((item) => item.position < to && !isOfMention(item)) + 1)
    // A revert is no part of a turn, and still holds.
    items.push(...since.filter(({ type }) => type === "revert"))
    const taken = since.filter(({ type }) => type !== "revert")
    undone.push(taken)
    return push({ type: "undo", position, files, items: taken.map((item) => asUndone(item, files)) })
  }

  const redo = () => {
    const index = items.findLastIndex(({ type }) => type === "undo")
    if (index === -1) return
    // A compaction since the undo knows nothing of what comes back, so the model does not get it either.
    const since = items.splice(index).slice(1).filter(({ type }) => type !== "compaction")
    for (const item of [...undone.pop() ?? [], ...since]) items.push(item)
    // A revert that stayed comes after the calls that it concerns again.
    items.sort((a, b) => a.position - b.position)
  }

  const revert = (event: EventOf<"revert">, position: number): Change => {
    for (const [index, item] of items.entries()) items[index] = asReverted(item, event)
    return push({ ...event, position })
  }

  /** A call that gets its result after all comes back from `unfinished`. */
  const cutOffCalls = () => unfinished.forEach((call) => replace(asCutOff(call)))

  const add = (event: Event, position: number): Array<Change> => {
    switch (event.type) {
      case "text":
      case "reasoning":
        return addPiece(event, position)
      case "reply":
        return endReply("whole")
      case "retry":
      case "resume": {
        const ended = endReply("void")
        // One item tells of a run of failures.
        if (items.at(-1)?.type === event.type) items.pop()
        return [...ended, push({ ...event, position })]
      }
      case "user":
      case "error":
      case "done":
        if (event.type === "done") cutOffCalls()
        return [...endReply("cut"), push({ ...event, position })]
      case "tool_call":
        return [beginCall(event, position)]
      case "preview":
      case "approval":
      case "decision":
      case "tool_result": {
        const call = unfinished.get(event.id)
        return call ? [advanceCall(call, event)] : []
      }
      case "notice":
        if (event.topic === "sent_back") return [push({ type: "warning", position, message: whySentBack(event.text) })]
        return event.topic === "feedback" ? [push({ type: "feedback", position, text: plainOutput(event.text) })] : []
      case "undo":
        return [undo(event, position)]
      case "redo":
        redo()
        return [push({ ...event, position })]
      case "revert":
        return [revert(event, position)]
      case "warning":
        return [push({ ...event, message: plainOutput(event.message), position })]
      default:
        return isPlain(event) ? [push({ ...event, position })] : []
    }
  }

  return { add, push, replace, items: (): ReadonlyArray<Item> => items }
}

/** What a prompt mentions is read before the prompt is logged, and belongs to its turn all the same. */
const isOfMention = (item: Item) => {
  if (item.type === "warning") return /^@.* is not attached: /.test(item.message)
  return item.type === "call" && item.direct && (item.label.kind === "read" || item.label.kind === "search")
}

const shownResult = (result: EventOf<"tool_result">): ShownResult => {
  const { content, feedback, notes, output } = result
  if (notes || feedback === undefined) {
    const plainNotes = notes?.map((note) => ({ ...note, text: plainOutput(note.text) }))
    return { ...result, output: plainOutput(output ?? content), notes: plainNotes ?? [] }
  }
  // Release 0.1 logged only the feedback apart from the content.
  const added = new Set(feedback.split("\n"))
  const own = content.split("\n").filter((line) => !added.has(line)).join("\n").trim()
  return { ...result, output: plainOutput(own), notes: [{ source: "feedback", text: feedback }] }
}

/** The first line gives the reason. What follows, such as a hook's output, is for the model. */
const whySentBack = (text: string) =>
  `Sent back to work. ${plainOutput(text).split("\n", 1).join().replace(/:$/, ".").slice(0, 300)}`
