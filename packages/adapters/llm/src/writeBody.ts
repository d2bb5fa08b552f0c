/**
 * Encodes requests. The bytes are a pure function of the history, so the provider's cache keeps matching, also after
 * a resume. A step is encoded once it is complete, and only copied from then on.
 */
import type { Message, ModelRequest } from "@mortise/core"
import { isReply, type Omission, type Step, toStep, without } from "./history.ts"
import type { Writer } from "./Protocol.ts"
import { toJson } from "./wire.ts"

/** The complete steps of one conversation: those that a later reply follows. */
interface Settled {
  /** Their messages, and then that later reply. */
  readonly messages: Array<Message>
  steps: Array<Step>
  readonly usedIds: Set<string>
  readonly omitted: Set<Omission>
  readonly join: ReturnType<typeof makeJoiner>
}

/** This many of the last steps are marked: a marker looks back only 20 blocks, so the previous request's is kept. */
const MARKED_STEPS = 2

export const makeBodyWriter = (modelId: string, writer: Writer) => {
  /** By first message, since several conversations may share one model. */
  const conversations = new WeakMap<Message, Settled>()
  const encoded = new WeakMap<Step, Buffer>()
  const encode = (step: Step, marked: boolean) => Buffer.from(`,${toJson(writer.items(step, marked)).slice(1, -1)}`)

  const settledOf = (messages: ReadonlyArray<Message>): Settled => {
    const known = messages[0] && conversations.get(messages[0])
    if (known?.messages.every((message, index) => message === messages[index])) return known
    const fresh: Settled = { messages: [], steps: [], usedIds: new Set(), omitted: new Set(), join: makeJoiner() }
    if (messages[0]) conversations.set(messages[0], fresh)
    return fresh
  }

  const stepsOf = (messages: ReadonlyArray<Message>) => {
    const settled = settledOf(messages)
    const { omitted, usedIds } = settled
    const stepOf = (answers: ReadonlyArray<Message>) =>
      toStep(settled.messages.findLast(isReply), answers, {
        modelId,
        legalId: writer.legalId,
        previous: settled.steps.at(-1),
        usedIds
      })
    let answers: Array<Message> = []
    for (const message of messages.slice(settled.messages.length)) {
      if (!isReply(message)) {
        answers.push(message)
        continue
      }
      const step = stepOf(answers)
      for (const { id } of step.reply?.calls ?? []) usedIds.add(id)
      settled.steps.push(step)
      settled.messages.push(...answers, message)
      answers = []
      // A reply records what its request had to leave out. That stays out, as the provider has cached it so.
      const recorded = stepOf([]).reply?.data["omitted"]
      for (const omission of Array.isArray(recorded) ? recorded as Array<Omission> : []) {
        settled.steps = omit(settled.steps, omission)
        omitted.add(omission)
      }
    }
    return { steps: [...settled.steps, stepOf(answers)], omitted, join: settled.join }
  }

  /** The bytes last only until the same conversation's next request. */
  return (request: ModelRequest, omissions: ReadonlyArray<Omission>): Buffer => {
    const whole = stepsOf(request.messages)
    const steps = omissions.reduce(omit, whole.steps)
    const head = toJson(writer.head(request, steps, new Set([...whole.omitted, ...omissions]))).slice(0, -"]}".length)
    const parts = steps.map((step, index) => {
      if (index >= steps.length - MARKED_STEPS) return encode(step, true)
      const bytes = encoded.get(step) ?? encode(step, false)
      encoded.set(step, bytes)
      return bytes
    })
    return whole.join(head, [...parts, END])
  }
}

const END = Buffer.from("]}")

/**
 * Each body is written over the last, from the first part that differs. Copying a long history to fresh memory at every
 * step would cost more than all the rest of a request.
 */
const makeJoiner = () => {
  let buffer = Buffer.alloc(0)
  let last: { readonly head: string; readonly parts: ReadonlyArray<Buffer> } | undefined

  return (head: string, parts: ReadonlyArray<Buffer>): Buffer => {
    // The first item of a list has no comma before it, so the head's bracket takes that place.
    let at = Buffer.byteLength(head) - Number(head.endsWith("[") && parts.length > 1)
    const size = parts.reduce((sum, part) => sum + part.length, at)
    if (size > buffer.length) [buffer, last] = [Buffer.allocUnsafeSlow(Math.ceil(size * 1.5)), undefined]
    let isSame = last?.head === head
    for (const [index, part] of parts.entries()) {
      isSame &&= last?.parts[index] === part
      at += isSame ? part.length : part.copy(buffer, at)
    }
    buffer.write(head)
    last = { head, parts }
    return buffer.subarray(0, size)
  }
}

const omit = (steps: ReadonlyArray<Step>, omission: Omission) =>
  steps.map((step, index) => without(step, omission, index === steps.length - 1))
