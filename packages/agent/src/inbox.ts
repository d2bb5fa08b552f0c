/** What comes up while the agent works, and waits for the next step: the user's messages, notices, late feedback, and jobs that have ended. */
import { clip, type Event, Jobs, type Prompt, SessionLog } from "@mortise/core"
import { Effect, Latch, Option, Semaphore } from "effect"
import { makeLateFeedback } from "./lateFeedback.ts"
import type { Moments } from "./moments.ts"

type Notice = Extract<Event, { type: "notice" }>

const MAX_NOTE_BYTES = 20_000

export const makeInbox = Effect.fnUntraced(function*(moments: Moments) {
  const log = yield* SessionLog
  const jobs = Option.getOrUndefined(yield* Effect.serviceOption(Jobs))
  const feedback = yield* makeLateFeedback
  /** The run has waited for its feedback, and has said so if some is still owed. */
  let hasWaited = false
  /** `logged` succeeds once the prompt's `steer` event is in the log. */
  const typed: Array<{ readonly prompt: Prompt; readonly logged: Effect.Effect<void> }> = []
  const inOrder = Semaphore.makeUnsafe(1)
  const fork = Effect.runForkWith(yield* Effect.context())
  const notices: Array<Notice> = []
  const hasTyped = Latch.makeUnsafe()
  const unreported = () => jobs?.list().filter((job) => !job.reported) ?? []
  const awaited = () => unreported().filter((job) => job.awaited)
  /** A prompt leaves the queue only once it is judged, so an interruption loses none. */
  const deliverTyped = Effect.gen(function*() {
    for (let first = typed[0]; first; first = typed[0]) {
      const { logged, prompt } = first
      yield* logged
      const events = yield* Effect.match(moments.admitPrompt(prompt), {
        onSuccess: (context): Array<Event> => [{ type: "user", ...prompt, steering: true }, ...context],
        // A model that had finished is asked again, and a request cannot end with its own message.
        onFailure: ({ message }): Array<Event> => [
          { type: "warning", message, steering: true },
          { type: "notice", topic: "context", text: "A message from the user was refused. Go on without it." }
        ]
      })
      typed.shift()
      yield* Effect.uninterruptible(Effect.forEach(events, (event) => log.append(event)))
    }
    hasTyped.closeUnsafe()
  })

  return {
    feedback: { add: feedback.add },

    steer(prompt: Prompt) {
      const isLogged = Latch.makeUnsafe()
      // Queued first, since a listener that hears of this prompt may send the next.
      typed.push({ prompt, logged: isLogged.await })
      const append = Semaphore.withPermit(inOrder, Effect.suspend(() => log.append({ type: "steer", ...prompt })))
      fork(append).addObserver(() => isLogged.openUnsafe())
      hasTyped.openUnsafe()
    },

    /** Takes over the prompts that the log holds as waiting. */
    requeue(prompts: ReadonlyArray<Prompt>) {
      typed.unshift(...prompts.map((prompt) => ({ prompt, logged: Effect.void })))
      if (typed.length > 0) hasTyped.openUnsafe()
    },

    hasPrompts: () => typed.length > 0,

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
      yield* deliverTyped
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
      yield* deliverTyped
    })
  }
})
