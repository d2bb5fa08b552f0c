/** The log as session updates, the same whether it is followed or replayed. */
import type { ClientCapabilities, SessionMode, SessionUpdate } from "@agentclientprotocol/sdk"
import { type Event, isUndone, type SessionState, type Todo } from "@mortise/core"
import type { Caller, Calls } from "./calls.ts"
import { imageBlock } from "./content.ts"

export const MODES: Array<SessionMode> = [
  { id: "default", name: "Default", description: "Reads and changes what the profile allows" },
  { id: "plan", name: "Plan", description: "Only reads, until you accept its plan" }
]
export const modeOf = (planning: boolean): string => planning ? "plan" : "default"

export const warningUpdate = (message: string, { session }: ClientCapabilities): SessionUpdate =>
  session?.notices
    ? { sessionUpdate: "notice", severity: "warning", title: message }
    : {
      sessionUpdate: "agent_message_chunk",
      content: { type: "text", text: `\n\n> ${message.replaceAll("\n", "\n> ")}\n\n` }
    }

const CHUNKS = { text: "agent_message_chunk", reasoning: "agent_thought_chunk" } as const

export const makeUpdates = (calls: Calls, send: (update: SessionUpdate) => void, warn: (message: string) => void) => {
  /** The position of the event after which the model's current message began. */
  let boundary = 0

  const showPlan = (todos: ReadonlyArray<Todo>) =>
    send({
      sessionUpdate: "plan",
      entries: todos.flatMap(({ priority = "medium", status, subject }) =>
        status === "cancelled" ? [] : [{ content: subject, priority, status }]
      )
    })
  const showMode = (planning: boolean) =>
    send({ sessionUpdate: "current_mode_update", currentModeId: modeOf(planning) })

  const showCall = (event: Event, position: number, caller?: Caller): void => {
    if (event.type === "subagent") return showCall(event.event, position, event)
    if (event.type === "tool_call") return calls.begin(event, position, caller)
    const call = "id" in event ? calls.find(caller?.task, event.id) : undefined
    if (event.type === "preview") call?.preview(event.files)
    if (event.type === "decision" && event.allowed) call?.start()
    if (event.type === "tool_result") call?.end(event)
  }

  /** The editor has shown the user's own message already. */
  const show = (event: Event, position: number): void => {
    if (event.type === "user" || event.type === "reply" || event.type === "retry") boundary = position
    switch (event.type) {
      case "text":
      case "reasoning": {
        const messageId = `${event.type}-${boundary}`
        return send({ sessionUpdate: CHUNKS[event.type], messageId, content: { type: "text", text: event.delta } })
      }
      case "plan":
        return showPlan(event.todos)
      case "mode":
        return showMode(event.planning)
      case "warning":
        return warn(event.message)
      case "notice":
        return event.topic === "feedback" ? warn(event.text) : undefined
      case "retry":
        return warn(`${event.message} Trying again in ${(event.delayMs / 1000).toFixed(1)} s.`)
      case "compaction":
        return event.reason === "asked" ? undefined : warn("The conversation was compacted to fit the model's window.")
      default:
        return showCall(event, position)
    }
  }

  /** It leaves out what was undone, attempts that were retried, and warnings, and sends each message whole. */
  const replay = (events: ReadonlyArray<Event>, state: SessionState) => {
    let streamed = { reasoning: "", text: "" }
    events.forEach((event, position) => {
      if (isUndone(state, position) || event.type === "tool_call" && event.direct) return
      if (event.type === "text" || event.type === "reasoning") streamed[event.type] += event.delta
      if (event.type === "reply" || event.type === "done" || position === events.length - 1) {
        for (const type of ["reasoning", "text"] as const) {
          if (streamed[type]) show({ type, delta: streamed[type] }, position)
        }
      }
      if (["user", "reply", "retry", "done"].includes(event.type)) streamed = { reasoning: "", text: "" }
      if (event.type === "user" || event.type === "reply" || event.type === "retry") boundary = position
      if (event.type !== "user") return showCall(event, position)
      for (const content of [{ type: "text" as const, text: event.text }, ...event.images?.map(imageBlock) ?? []]) {
        send({ sessionUpdate: "user_message_chunk", messageId: `user-${position}`, content })
      }
    })
    if (state.todos.length > 0) showPlan(state.todos)
  }

  const showState = ({ planning, todos }: SessionState) => {
    showPlan(todos)
    showMode(planning)
  }

  return { show, replay, showState }
}
