/** The next model request, as a pure function of the log. Events only ever add messages, so the prefix holds. */
import { type Event, type Message, type ModelRequest, parseArguments } from "@mortise/core"
import { Result } from "effect"

export const requestOf = (events: ReadonlyArray<Event>): ModelRequest => {
  const conversation = makeConversation()
  events.forEach(conversation.add)
  return conversation.request()
}

type AssistantMessage = Extract<Message, { role: "assistant" }>

/** The same fold, one event at a time, so that a long session does not reread its log at each step. */
export const makeConversation = () => {
  let prefix: Omit<ModelRequest, "messages"> = { sessionId: "", system: "", tools: [] }
  const messages: Array<Message> = []
  let streamed = { text: "", reasoning: "" }
  /** The latest reply, while the calls that it makes are still being logged. */
  let reply: AssistantMessage | undefined
  const awaited = new Set<string>()

  const closeReply = () => {
    if (reply && (reply.text !== "" || reply.toolCalls.length > 0)) messages.push(reply)
    reply = undefined
  }

  const add = (event: Event): void => {
    if (event.type !== "tool_call") closeReply()
    switch (event.type) {
      case "session":
        prefix = { sessionId: event.id, system: event.system, tools: event.tools }
        return
      case "user":
        messages.push({ role: "user", text: event.text })
        return
      case "notice":
        messages.push({ role: "user", text: `<notice>\n${event.text}\n</notice>` })
        return
      case "text":
      case "reasoning":
        streamed[event.type] += event.delta
        return
      case "reply":
        reply = {
          role: "assistant",
          ...streamed,
          toolCalls: [],
          ...(event.providerData !== undefined && { providerData: event.providerData })
        }
        streamed = { text: "", reasoning: "" }
        return
      case "tool_call": {
        // Servers that parse the history reject broken arguments for ever after. The call's result says what was wrong.
        const call = {
          id: event.id,
          name: event.name,
          arguments: Result.getOrElse(parseArguments(event.arguments), () => ({}))
        }
        reply &&= { ...reply, toolCalls: [...reply.toolCalls, call] }
        if (reply) awaited.add(event.id)
        return
      }
      case "tool_result": {
        const { content, id, images, isError } = event
        // A call that the model did not make, such as a program's own, is no part of its conversation.
        if (awaited.delete(id)) messages.push({ role: "tool", callId: id, content, isError, ...(images && { images }) })
        return
      }
      // A reply that was never closed is not part of the conversation.
      case "retry":
      case "done":
        streamed = { text: "", reasoning: "" }
        return
      case "warning":
      case "usage":
      case "preview":
      case "decision":
      case "error":
        return
    }
  }

  const request = (): ModelRequest => {
    closeReply()
    return { ...prefix, messages: [...messages] }
  }

  return { add, request }
}
