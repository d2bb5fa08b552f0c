/** What comes up while the agent works, and waits for the next step: the user's messages, notices, and jobs that have ended. */
import { clip, type Event, Jobs, type Prompt, SessionLog } from "@mortise/core"
import { Effect, Latch, Option } from "effect"

type Notice = Extract<Event, { type: "notice" }>

const MAX_NOTE_BYTES = 20_000

export const makeInbox = Effect.gen(function*() {
  const log = yield* SessionLog
  const jobs = Option.getOrUndefined(yield* Effect.serviceOption(Jobs))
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
      for (const event of take()) yield* log.append(event)
    }),

    /** Whether there is more for a model that thinks it is done. It waits for a sub-agent that is still at work. */
    expectsMore: Effect.suspend(() =>
      typed.length === 0 && awaited().length === 0
        ? Effect.succeed(false)
        : Effect.as(Effect.raceAll([hasTyped.await, ...awaited().map((job) => job.wait)]), true)
    ),

    /** Ends the sub-agents of a run that did not finish, and keeps what the user typed for the next. */
    abandon: Effect.suspend(() =>
      Effect.andThen(
        Effect.forEach(awaited(), (job) => job.cancel, { concurrency: "unbounded", discard: true }),
        Effect.forEach(take(), (event) => log.append(event), { discard: true })
      )
    )
  }
})
