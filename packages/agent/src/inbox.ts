/** What comes up while the agent works, and waits for the next step: the user's messages, notices, late feedback, and jobs that have ended. */
import { clip, type Event, Jobs, type Prompt, SessionLog } from "@mortise/core"
import { Effect, Latch, Option } from "effect"
import { makeLateFeedback } from "./lateFeedback.ts"

type Notice = Extract<Event, { type: "notice" }>

const MAX_NOTE_BYTES = 20_000

export const makeInbox = Effect.gen(function*() {
  const log = yield* SessionLog
  const jobs = Option.getOrUndefined(yield* Effect.serviceOption(Jobs))
  const feedback = yield* makeLateFeedback
  /** The run has waited for its feedback, and has said so if some is still owed. */
  let hasWaited = false
  const typed: Array<Event> = []
  const notices: Array<Notice> = []
  const hasTyped = Latch.makeUnsafe()
  const unreported = () => jobs?.list().filter((job) => !job.reported) ?? []
  const awaited = () => unreported().filter((job) => job.awaited)
  const take = () => {
    hasTyped.closeUnsafe()
    return typed.splice(0)
  }

  return {
    feedback: { add: feedback.add },

    steer(prompt: Prompt) {
      typed.push({ type: "user", ...prompt, steering: true })
      hasTyped.openUnsafe()
    },

    tell: (topic: Notice["topic"], text: string) => void notices.push({ type: "notice", topic, text }),

    deliver: Effect.gen(function*() {
      for (const notice of notices.splice(0)) yield* log.append(notice)
      for (const job of unreported()) {
        const { end } = job.status()
        if (!end) continue
        job.reported = true
        const text = `${job.id} (${clip(job.label, 200)}) has ended: ${end.state}.\n${clip(end.note, MAX_NOTE_BYTES)}`
        yield* log.append({ type: "notice", topic: "job", text: text.trimEnd() })
      }
      yield* feedback.deliverReady
      for (const event of take()) yield* log.append(event)
    }),

    /** Whether there is more for a model that thinks it is done. It waits for sub-agents, and then for late feedback. */
    expectsMore: Effect.gen(function*() {
      if (typed.length > 0 || awaited().length > 0) {
        yield* Effect.raceAll([hasTyped.await, ...awaited().map((job) => job.wait)])
        return true
      }
      const needsAction = yield* Effect.raceFirst(feedback.deliverLast, Effect.as(hasTyped.await, true))
      hasWaited = !needsAction
      return needsAction
    }),

    /** Ends the sub-agents of a run that did not finish, and keeps what the user typed for the next. */
    abandon: Effect.gen(function*() {
      yield* Effect.forEach(awaited(), (job) => job.cancel, { concurrency: "unbounded", discard: true })
      if (!hasWaited) yield* feedback.abandon
      hasWaited = false
      for (const event of take()) yield* log.append(event)
    })
  }
})
