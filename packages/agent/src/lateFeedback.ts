/** Feedback on changes that was not ready for their calls' results. No run ends with any owed, unless the user is told. */
import { clip, type FeedbackSource, feedbackWaits, SessionLog } from "@mortise/core"
import { Effect } from "effect"

export const makeLateFeedback = Effect.gen(function*() {
  const log = yield* SessionLog
  const { atEndMs } = yield* feedbackWaits
  const sources = new Set<FeedbackSource>()
  const owed = () => [...new Set([...sources].flatMap((source) => source.owed()))]

  /** Gives whether the model has been told something to act on. */
  const deliverFrom = Effect.fnUntraced(function*(source: FeedbackSource, waitMs: number) {
    const answer = yield* source.take(waitMs)
    if (answer) yield* log.append({ type: "notice", topic: "feedback", text: answer.text })
    return answer !== undefined && !answer.isClear
  })
  const deliverAll = (waitMs: number) =>
    Effect.suspend(() =>
      sources.size === 0 ? Effect.succeed(false) : Effect.map(
        Effect.forEach(sources, (source) => deliverFrom(source, waitMs), { concurrency: "unbounded" }),
        (told) => told.includes(true)
      )
    )

  const warn = (why: string) =>
    Effect.suspend(() => {
      const files = owed()
      if (files.length === 0) return Effect.void
      const message = `${UNCHECKED} ${clip(files.join(", "), 300)}: ${why}. Run the compiler or the tests.`
      return log.append({ type: "warning", message })
    })

  return {
    add: (source: FeedbackSource) => void sources.add(source),
    deliverReady: Effect.asVoid(deliverAll(0)),
    /** Waits for what is owed, and gives whether the model has to be asked again. What is still owed stays so. */
    deliverLast: Effect.tap(
      deliverAll(atEndMs),
      (needsAction) => (needsAction ? Effect.void : warn(`no answer came within ${atEndMs / 1000} s`))
    ),
    abandon: warn("the run ended first")
  }
})

/** How the warning begins. */
export const UNCHECKED = "Callers are unchecked after the changes to"
