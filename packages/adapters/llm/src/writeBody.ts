/**
 * Encodes requests. The bytes are a pure function of the history, so the provider's cache keeps matching, also after
 * a resume. A step is encoded once it is complete, and only copied from then on.
 */
import type { Message, ModelRequest } from "@mortise/core"
import { makeBodyBuffer } from "./bodyBuffer.ts"
import type { Omission, Step } from "./history.ts"
import type { Writer } from "./Protocol.ts"
import { makeStepList, omit } from "./stepList.ts"
import { toJson } from "./wire.ts"

/** This many of the last steps are marked: a marker looks back only 20 blocks, so the previous request's is kept. */
const MARKED_STEPS = 2

/** A request's last field is its list of messages, so this is how every body ends. */
const END = Buffer.from("]}")

interface Conversation {
  readonly stepList: ReturnType<typeof makeStepList>
  readonly writeBuffer: ReturnType<typeof makeBodyBuffer>
}

export const makeBodyWriter = (modelId: string, writer: Writer) => {
  /** By first message, since several conversations may share one model. */
  const conversations = new WeakMap<Message, Conversation>()
  const encodedSteps = new WeakMap<Step, Buffer>()

  /** After a compaction or an undo the messages no longer continue what is known, and all begins anew. */
  const conversationOf = (messages: ReadonlyArray<Message>): Conversation => {
    const [first] = messages
    const known = first && conversations.get(first)
    if (known?.stepList.isContinuedBy(messages)) return known
    const fresh = { stepList: makeStepList(modelId, writer.legalId), writeBuffer: makeBodyBuffer() }
    if (first) conversations.set(first, fresh)
    return fresh
  }

  /** The step's items without the brackets of their list, and with a comma before them. */
  const encode = (step: Step, { isMarked }: { readonly isMarked: boolean }) =>
    Buffer.from(`,${toJson(writer.items(step, isMarked)).slice(1, -1)}`)

  const encodeOnce = (step: Step) => {
    const bytes = encodedSteps.get(step) ?? encode(step, { isMarked: false })
    encodedSteps.set(step, bytes)
    return bytes
  }

  /** The bytes last only until the same conversation's next request. */
  return (request: ModelRequest, omissions: ReadonlyArray<Omission>): Buffer => {
    const { stepList, writeBuffer } = conversationOf(request.messages)
    const steps = omissions.reduce(omit, stepList.stepsOf(request.messages))
    const omitted = new Set([...stepList.omitted, ...omissions])
    const openHead = toJson(writer.head(request, steps, omitted)).slice(0, -END.length)
    const firstMarked = steps.length - MARKED_STEPS
    const parts = steps.map((
      step,
      index
    ) => (index < firstMarked ? encodeOnce(step) : encode(step, { isMarked: true })))
    return writeBuffer(openHead, [...parts, END])
  }
}
