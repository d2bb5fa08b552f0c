/** Sends a draft's outbox in order. While it is unknown whether a message has arrived, it is sent again under its key. */
import { parseCommand } from "@mortise/core/display"
import { api, type Prompt } from "../../api.ts"
import { messageOf } from "../../format.ts"
import { isRefusal, PASSING, Refusal } from "../../refusals.ts"
import type { Draft, Message } from "./Draft.ts"
import { imageOf } from "./images.ts"

/** It doubles with each attempt, since a command or a mention may wait for an approval. */
const ANSWER_MS = 15_000
const [FIRST_PAUSE_MS, MAX_PAUSE_MS] = [250, 4000]

const delivering = new WeakSet<Draft>()

export const deliver = async (draft: Draft, maxBytes: number): Promise<void> => {
  if (delivering.has(draft)) return
  delivering.add(draft)
  const next = () => draft.state.outbox.find(({ position }) => position === undefined)
  for (let message = next(); message; message = next()) await deliverOne(draft, message, maxBytes)
  delivering.delete(draft)
}

const deliverOne = async (draft: Draft, message: Message, maxBytes: number) => {
  // The log may show it, or the user take it back, while its request is still open.
  const left = new AbortController()
  const onChange = () => draft.state.outbox.includes(message) || left.abort()
  draft.listeners.add(onChange)
  let answerMs = ANSWER_MS
  for (let pauseMs = FIRST_PAUSE_MS; !left.signal.aborted; pauseMs = Math.min(MAX_PAUSE_MS, 2 * pauseMs)) {
    const overdue = AbortSignal.timeout(answerMs)
    try {
      const { dropped, position } = await post(draft, message, maxBytes, AbortSignal.any([left.signal, overdue]))
      if (left.signal.aborted) break
      // The conversation says why.
      if (dropped) draft.giveBack(message)
      else draft.change({ outbox: draft.state.outbox.map((each) => each === message ? { ...each, position } : each) })
    } catch (failure) {
      if (left.signal.aborted) break
      if (overdue.aborted) answerMs *= 2
      else if (isFinal(failure)) draft.giveBack(message, failure.message)
      else {
        draft.hinder(hindranceOf(failure))
        await pause(pauseMs, left.signal)
      }
    }
  }
  draft.listeners.delete(onChange)
  draft.hinder(undefined)
}

/** What is no `Refusal` is an answer that broke off. */
const isFinal = (failure: unknown): failure is Refusal =>
  failure instanceof Refusal && !isRefusal(failure, ...PASSING, "busy", "unauthorized")

const hindranceOf = (failure: unknown) => {
  if (isRefusal(failure, "busy")) return "Your message is sent when the session is free."
  const { message } = failure instanceof Refusal ? failure : new Refusal("unreachable")
  return `${message} Your message is sent as soon as it can be.`
}

const pause = (ms: number, signal: AbortSignal) =>
  new Promise((resolve) => {
    setTimeout(resolve, ms)
    signal.addEventListener("abort", resolve, { once: true })
  })

const invalid = (message: string) => new Refusal("invalid", { message })

const post = async (draft: Draft, message: Message, maxBytes: number, signal: AbortSignal) => {
  const images = await Promise.all(message.images.map(imageOf)).catch((failure: unknown) => {
    throw invalid(messageOf(failure))
  })
  const promptOf = (): Prompt => ({
    key: message.key,
    text: message.text || `[${message.images.map(({ name }) => name).join(", ")}]`,
    steer: true,
    expand: true,
    ...(images.length > 0 && { images }),
    ...(message.planning !== undefined && { planning: message.planning }),
    ...draft.state.first?.choices
  })
  // A server may hang up on such a body, which would look like a lost answer for ever.
  if (new Blob([JSON.stringify(promptOf())]).size > maxBytes) {
    throw invalid(
      `That is too much to send at once. The limit is ${+(maxBytes / 2 ** 20).toFixed(1)} MiB, with images.`
    )
  }
  const send = () => api.prompt(draft.session ?? "", promptOf(), signal)
  if (!draft.state.first) return send()

  if (draft.session === undefined) {
    await checkCommand(message.text, signal)
    await beginSession(draft, signal)
  }
  try {
    return await send()
  } catch (failure) {
    // A server that restarts forgets a session that has had no prompt.
    if (!isRefusal(failure, "not_found")) throw failure
    const forgotten = draft.session
    await beginSession(draft, signal)
    if (draft.session === forgotten) throw failure
    return send()
  }
}

/** Makes the session of a draft whose first prompt is still to come. Asked twice, it makes one. */
export const beginSession = async (draft: Draft, signal: AbortSignal | null = null): Promise<string> => {
  const session = await api.create(draft.state.first?.key ?? draft.id, signal)
  draft.moveTo(session)
  return session
}

/** The server would refuse it too, but only after an empty session had been made for it. */
const checkCommand = async (text: string, signal: AbortSignal) => {
  const { name } = parseCommand([], text)
  if (name === undefined) return
  if (!parseCommand((await api.commands(signal)).items, text).command) throw invalid(`There is no command /${name}.`)
}
