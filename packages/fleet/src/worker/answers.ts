/** Brings answers to what asks for them, though that may have been asked on another worker. */
import { canonical } from "@mortise/core"
import { type Hold, type InputOf, refuse } from "@mortise/remote"
import type { Pending } from "@mortise/remote/sessions"
import { Effect } from "effect"

type Given = InputOf<"answer">

/**
 * A write's id changes with its diff, so only the id will do. Anything else may come back under a new id: a question
 * always does, and so does a call that the model had to make again because it was cut off while it waited.
 */
const topicOf = (pending: Pending) =>
  pending.type === "approval" && pending.writesFiles
    ? pending.id
    : JSON.stringify(canonical({ ...pending, id: undefined, call: undefined, task: undefined }))

/** `earlier` is what waited when the last worker let go or died. */
export const makeAnswers = (hold: Hold, earlier: ReadonlyArray<Pending>) => {
  const unanswered = new Map(earlier.map((pending) => [pending.id, pending]))
  /** Those that wait for their question to be put again, by its topic. */
  const early = new Map<string, Given>()

  const deliver = Effect.fnUntraced(function*(id: string, { answer, user }: Given) {
    unanswered.delete(id)
    yield* hold.asking.answer(id, answer)
    if (user !== undefined) yield* hold.log.append({ type: "answer", request: id, user })
  })

  return {
    /** What to show while the run has not been resumed. */
    unanswered: () => [...unanswered.values()],

    give: Effect.fnUntraced(function*(given: Given) {
      if (hold.asking.list().some(({ id }) => id === given.id)) return yield* deliver(given.id, given)
      const pending = unanswered.get(given.id)
      if (!pending) {
        return yield* refuse("not_found", "Nothing waits under that id: it was answered, or its work has ended.")
      }
      unanswered.delete(given.id)
      early.set(topicOf(pending), given)
    }),

    /** An answer counts once, and only for the run that asked. */
    deliverEarly: Effect.gen(function*() {
      if (!hold.work() && !hold.agent.hasUnfinishedRun()) [early, unanswered].forEach((each) => each.clear())
      for (const pending of early.size > 0 ? hold.asking.list() : []) {
        const given = early.get(topicOf(pending))
        early.delete(topicOf(pending))
        if (given) yield* Effect.ignore(deliver(pending.id, given))
      }
    })
  }
}
