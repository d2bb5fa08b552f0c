/** The next model request, as a pure function of the log. Only pruning, compaction, undo and a refusal do anything but add messages. */
import {
  type Event,
  isUndone,
  makeState,
  type Message,
  type ModelRequest,
  parseArguments,
  type Prompt,
  REASONING_EFFORTS,
  type Tool
} from "@mortise/core"
import { UNFINISHED } from "@mortise/core/display"
import { Result } from "effect"
import { makeTrail } from "./compaction/trail.ts"
import { withdrawnPositions } from "./failedRun.ts"
import { makeFolderNotices } from "./instructions/folderNotices.ts"
import { describePrunable } from "./pruning/prunable.ts"
import { revertNotice } from "./revertNotice.ts"
import { cutMiddle, shorten, sizeOf, withoutImages } from "./tokens.ts"

export const requestOf = (events: ReadonlyArray<Event>): ModelRequest => conversationOf(events).request()

const OUTLAST_UNDO: ReadonlySet<Event["type"]> = new Set(["session", "model", "effort", "revert"])

export const conversationOf = (events: ReadonlyArray<Event>): Conversation => {
  const state = makeState(events)()
  const conversation = makeConversation()
  const outdated = outdatedCompactions(events)
  const withdrawn = withdrawnPositions(events)
  events.forEach((event, position) => {
    if (outdated.has(position) || withdrawn.has(position)) return
    if (OUTLAST_UNDO.has(event.type) || !isUndone(state, position)) conversation.add(event, position)
  })
  return conversation
}

/** One made between an undo and its redo knows nothing of the turns that came back, and would drop them. */
const outdatedCompactions = (events: ReadonlyArray<Event>): ReadonlySet<number> => {
  const outdated = new Set<number>()
  const sinceUndo: Array<Array<number>> = []
  events.forEach(({ type }, position) => {
    if (type === "undo") sinceUndo.push([])
    if (type === "compaction") sinceUndo.at(-1)?.push(position)
    if (type === "redo") sinceUndo.pop()?.forEach((at) => outdated.add(at))
  })
  return outdated
}

/** A message, and where in the log it was completed. */
export interface Entry {
  readonly message: Message
  readonly position: number
  /** The text of a notice that may be cut to fit, as the user's words and the instructions may not. */
  readonly notice?: string
  /** Of a result that may be pruned: what it is, in a few words. */
  readonly about?: string | undefined
}

export type Conversation = ReturnType<typeof makeConversation>

type AssistantMessage = Extract<Message, { role: "assistant" }>
type Notice = Extract<Event, { type: "notice" }>

export const noticeMessage = (text: string): Message => ({ role: "user", text: `<notice>\n${text}\n</notice>` })

const userMessage = ({ attached, images, text }: Prompt): Message => ({
  role: "user",
  text: attached ? `${text}\n\n<attached>\n${attached}\n</attached>` : text,
  ...(images && { images })
})

/** The same fold, one event at a time, so that a long session does not reread its log at each step. */
const makeConversation = () => {
  let session: Extract<Event, { type: "session" }> | undefined
  let model: string | undefined
  let effort: ModelRequest["effort"]
  let entries: Array<Entry> = []
  let streamed = { text: "", reasoning: "" }
  /** The latest reply, while the calls that it makes are still being logged. */
  let reply: { readonly message: AssistantMessage; readonly position: number } | undefined
  /** The calls that have no result yet. One that the user refused loses its label, so that their reason is never pruned. */
  const awaited = new Map<string, Tool.CallLabel | undefined>()
  /** The latest notice on each topic that amends the prefix. These outlive compaction. */
  const amendments = new Map<Notice["topic"], Entry & { readonly version: string }>()
  /** The provider's own count of the last request, scaled down by compaction, and how many entries that had. */
  let counted: { readonly tokens: number; readonly entries: number } | undefined

  const trail = makeTrail()
  const folderNotices = makeFolderNotices()

  const closeReply = () => {
    if (reply && (reply.message.text.trim() !== "" || reply.message.toolCalls.length > 0)) entries.push(reply)
    reply = undefined
  }

  /** Providers refuse a call without a result for ever after, so even a damaged log must not give one. */
  const closeStep = (position: number) => {
    closeReply()
    for (const callId of awaited.keys()) {
      entries.push({ position, message: { role: "tool", callId, content: UNFINISHED.crashed, isError: true } })
    }
    awaited.clear()
  }

  const add = (event: Event, position: number): void => {
    trail.add(event, position)
    switch (event.type) {
      case "session":
        session = event
        model = event.model
        return
      case "model":
        model = event.model
        counted = undefined
        return
      case "effort":
        effort = REASONING_EFFORTS.find((known) => known === event.effort)
        return
      case "revert":
        return add({ type: "notice", topic: "command", text: revertNotice(event) }, position)
      case "user":
      case "notice": {
        closeStep(position)
        streamed = { text: "", reasoning: "" }
        const entry: Entry = {
          position,
          message: event.type === "user" ? userMessage(event) : noticeMessage(event.text),
          ...(event.type === "notice" && event.version === undefined && { notice: event.text })
        }
        if (event.type === "notice" && event.version !== undefined) {
          const amendment = { ...entry, version: event.version }
          if (event.folder === undefined) amendments.set(event.topic, amendment)
          else folderNotices.add(event.folder, amendment)
        }
        entries.push(entry)
        return
      }
      case "text":
      case "reasoning":
        streamed[event.type] += event.delta
        return
      case "usage":
        if (event.source === undefined) counted = { tokens: event.input, entries: entries.length }
        return
      case "reply": {
        closeStep(position)
        const { providerData } = event
        const extras = { ...(providerData !== undefined && { providerData }), ...(model !== undefined && { model }) }
        reply = { position, message: { role: "assistant", ...streamed, toolCalls: [], ...extras } }
        streamed = { text: "", reasoning: "" }
        return
      }
      case "tool_call": {
        // A call that the model did not make, such as a program's own, is no part of its conversation.
        if (!reply || event.direct) return
        // Servers that parse the history reject broken arguments for ever after. The call's result says what was wrong.
        const call = {
          id: event.id,
          name: event.name,
          arguments: Result.getOrElse(parseArguments(event.arguments), () => ({}))
        }
        reply = { ...reply, message: { ...reply.message, toolCalls: [...reply.message.toolCalls, call] } }
        awaited.set(event.id, event.label)
        return
      }
      case "decision":
        if (awaited.has(event.id) && event.by === "user" && !event.allowed) awaited.set(event.id, undefined)
        return
      case "tool_result": {
        if (!awaited.has(event.id)) return
        closeReply()
        const { content, id: callId, images, isError } = event
        const about = describePrunable(awaited.get(callId), event)
        awaited.delete(callId)
        entries.push({
          position,
          about,
          message: { role: "tool", callId, content, isError, ...(images && { images }) }
        })
        return
      }
      case "compaction":
        closeStep(position)
        entries = compacted(event)
        folderNotices.compact(event)
        counted &&= { tokens: event.tokensAfter, entries: entries.length }
        return
      case "pruning":
        closeStep(position)
        entries = pruned(event)
        counted &&= { tokens: event.tokensAfter, entries: entries.length }
        return
      // Only a request renews the count, so one that stops all requests must not last.
      case "error":
        if (event.kind === "context_overflow") counted = undefined
        return
      // A reply that was never closed is not part of the conversation.
      case "retry":
      case "resume":
      case "done":
        closeReply()
        streamed = { text: "", reasoning: "" }
        return
      default:
    }
  }

  /** What the entries would be after this compaction. */
  const compacted = ({ imagesFrom = 0, keepFrom, maxMessageBytes, text }: Compaction): Array<Entry> => [
    ...text === "" ? [] : [{ position: -1, message: { role: "user", text } as const }],
    ...[...amendments.values()].filter(({ position }) => position < keepFrom).map(({ message }) => ({
      position: -1,
      message
    })),
    ...folderNotices.carried({ keepFrom, maxMessageBytes }).map(({ message }) => ({ position: -1, message })),
    ...entries.filter(({ position }) => position >= keepFrom).map((entry) =>
      entry.position < imagesFrom ? { ...entry, message: withoutImages(entry.message) } : entry
    ).map((entry) =>
      maxMessageBytes === undefined || sizeOf(entry.message) <= maxMessageBytes
        ? entry
        : {
          ...entry,
          message: entry.notice === undefined
            ? shorten(entry.message, maxMessageBytes)
            : noticeMessage(cutMiddle(entry.notice, maxMessageBytes))
        }
    )
  ]

  /** What the entries would be after this pruning. */
  const pruned = ({ images, results }: Pruning): Array<Entry> => {
    const lines = new Map([...images, ...results].map(({ position, text }) => [position, text]))
    const whole = new Set(results.map(({ position }) => position))
    return entries.map((entry) => {
      const line = lines.get(entry.position)
      if (line === undefined || entry.message.role === "assistant") return entry
      const { images: _, ...message } = entry.message
      if (message.role === "user") return { ...entry, message: { ...message, text: `${message.text}\n${line}` } }
      const content = whole.has(entry.position) ? line : `${message.content}\n${line}`
      return { position: entry.position, message: { ...message, content } }
    })
  }

  const current = (): ReadonlyArray<Entry> => {
    closeStep(Number.MAX_SAFE_INTEGER)
    return entries
  }

  return {
    add,
    compacted,
    pruned,
    trail,
    entries: current,
    session: () => session,
    model: () => model,
    counted: () => counted,
    versionOf: (topic: Notice["topic"]) => amendments.get(topic)?.version,
    folderVersions: folderNotices.versions,
    request: (): ModelRequest => ({
      sessionId: session?.id ?? "",
      system: session?.system ?? "",
      tools: session?.tools ?? [],
      messages: current().map(({ message }) => message),
      ...(effort && { effort })
    })
  }
}

export type Pruning = Pick<Extract<Event, { type: "pruning" }>, "results" | "images">

export type Compaction = Pick<
  Extract<Event, { type: "compaction" }>,
  "text" | "keepFrom" | "maxMessageBytes" | "imagesFrom"
>
