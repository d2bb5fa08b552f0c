/** Brings answers to what asks for them, though that may have been asked on another worker. */
import { canonical, type Event } from "@mortise/core"
import { type Hold, type InputOf, NOTHING_WAITS } from "@mortise/remote"
import type { Pending } from "@mortise/remote/sessions"
import { Deferred, Effect, Latch } from "effect"
import { undecidedRequests } from "./progress.ts"

type Given = InputOf<"answer">

/**
 * A write's id changes with its diff, so only the id will do. Anything else may come back under a new id, as does a
 * call that the model had to make again because it was cut off while it waited.
 */
const topicOf = (pending: Pending) =>
  pending.type === "approval" && pending.writesFiles
    ? pending.id
    : JSON.stringify(canonical({ ...pending, id: undefined, call: undefined, task: undefined }))

/** A question's result may have to wait for that of an earlier call. */
const CONSEQUENCE_MS = 2000

const isConsequence = (outer: Event) =>
  ["decision", "tool_result", "done"].includes((outer.type === "subagent" ? outer.event : outer).type)

/** An answer that waits for its question to be put again. */
interface Early {
  readonly fits: (pending: Pending) => boolean
  /** The question's id now, or undefined if it is not going to be put. */
  readonly asked: Deferred.Deferred<string | undefined>
}

/** `earlier` is what waited when the last worker let go or died. That one's row may have been behind its log. */
export const makeAnswers = (hold: Hold, earlier: ReadonlyArray<Pending>) => {
  const undecided = undecidedRequests(hold.events)
  const unanswered = new Map(
    earlier.filter(({ id, type }) => type !== "approval" || undecided.has(id)).map((pending) => [pending.id, pending])
  )
  const early = new Set<Early>()
  const lengthAtFirst = hold.events.length

  const idOf = Effect.fnUntraced(function*({ id }: Given) {
    const known = unanswered.get(id)
    const wasAsked = undecided.has(id) || known !== undefined
    unanswered.delete(id)
    undecided.delete(id)
    if (hold.asking.list().some((pending) => pending.id === id)) return id
    if (!wasAsked) return undefined
    const asked = Deferred.makeUnsafe<string | undefined>()
    early.add({ asked, fits: (pending) => known ? topicOf(pending) === topicOf(known) : pending.id === id })
    return yield* Deferred.await(asked)
  })

  return {
    /** What to show while the run has not been resumed. */
    unanswered: () => [...unanswered.values()],

    /** A resumed run takes a moment to put its question again, and an answer must find it meanwhile too. */
    waiting(): ReadonlyArray<Pending> {
      const pending = hold.asking.list()
      if (pending.length > 0 || unanswered.size === 0 || !hold.work()) return pending
      const hasMovedOn = hold.events.slice(lengthAtFirst).some(({ type }) => type === "tool_result" || type === "done")
      return hasMovedOn ? [] : [...unanswered.values()].filter(({ type }) => type !== "approval")
    },

    /** It ends once the log has what the answer led to. Until then the answer stays in the mail, for the next worker. */
    give: Effect.fnUntraced(function*(given: Given) {
      const id = yield* idOf(given)
      if (id === undefined) return yield* Effect.fail(NOTHING_WAITS)
      const hasTakenEffect = Latch.makeUnsafe()
      yield* hold.log.subscribe((event) => isConsequence(event) && hasTakenEffect.openUnsafe())
      const isLogged = hold.events.some((event) => event.type === "answer" && event.request === id)
      yield* hold.asking.answer(id, given.answer)
      if (given.user !== undefined && !isLogged) {
        yield* hold.log.append({ type: "answer", request: id, user: given.user })
      }
      return yield* Effect.asVoid(Effect.timeoutOption(hasTakenEffect.await, CONSEQUENCE_MS))
    }, Effect.scoped),

    /** An answer counts once, and only for the run that asked. `isStuck` says that the run waits for another. */
    matchEarly(isStuck: boolean) {
      if (!hold.work() && !hold.agent.hasUnfinishedRun()) [unanswered, undecided].forEach((each) => each.clear())
      const pending = hold.asking.list()
      const isHopeless = !hold.work() || (isStuck && ![...early].some((entry) => pending.some(entry.fits)))
      for (const entry of early) {
        const id = pending.find(entry.fits)?.id
        if (id === undefined && !isHopeless) continue
        early.delete(entry)
        Deferred.doneUnsafe(entry.asked, Effect.succeed(id))
      }
    }
  }
}
