/** Groups the messages of one growing conversation into steps, and looks at each complete step only once. */
import type { Message } from "@mortise/core"
import { isReply, type Omission, type Step, toStep, without } from "./history.ts"

/** A step is a reply and the messages that answer it. It is complete once a later reply follows. */
export const makeStepList = (modelId: string, legalId: RegExp) => {
  let complete: Array<Step> = []
  /** The messages of the complete steps, and then the reply that opens the next. */
  const seen: Array<Message> = []
  const usedIds = new Set<string>()
  const omitted = new Set<Omission>()

  /** The step that the latest reply opens. */
  const openStep = (answers: ReadonlyArray<Message>) =>
    toStep(seen.findLast(isReply), answers, { modelId, legalId, previous: complete.at(-1), usedIds })

  const completeStep = (answers: ReadonlyArray<Message>, nextReply: Message) => {
    const step = openStep(answers)
    for (const { id } of step.reply?.calls ?? []) usedIds.add(id)
    complete.push(step)
    seen.push(...answers, nextReply)

    // A reply records what its request had to leave out. That stays out, as the provider has cached it so.
    const recorded = openStep([]).reply?.data["omitted"]
    if (!Array.isArray(recorded)) return
    for (const omission of recorded as Array<Omission>) {
      complete = omit(complete, omission)
      omitted.add(omission)
    }
  }

  return {
    /** What earlier requests had to leave out. */
    omitted: omitted as ReadonlySet<Omission>,

    isContinuedBy: (messages: ReadonlyArray<Message>) => seen.every((message, index) => message === messages[index]),

    /** `messages` must continue the earlier ones. A complete step is the same object each time. */
    stepsOf(messages: ReadonlyArray<Message>): ReadonlyArray<Step> {
      let answers: Array<Message> = []
      for (const message of messages.slice(seen.length)) {
        if (isReply(message)) {
          completeStep(answers, message)
          answers = []
        } else {
          answers.push(message)
        }
      }
      return [...complete, openStep(answers)]
    }
  }
}

export const omit = (steps: ReadonlyArray<Step>, omission: Omission): Array<Step> =>
  steps.map((step, index) => without(step, omission, index === steps.length - 1))
