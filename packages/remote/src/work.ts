/** Starts a session's work. Each piece is one call of the agent, and a session does one at a time. */
import { History } from "@mortise/sdk"
import { Cause, Effect, Exit, Fiber } from "effect"
import { NOTHING_WAITS } from "./asking.ts"
import type { Hold, Holder, Work } from "./Hold.ts"
import { refuse } from "./refusals.ts"
import type { Problem } from "./schemas/problems.ts"
import type { Answer } from "./schemas/sessions.ts"

export const busy = ({ activity }: Work): Effect.Effect<never, Problem> =>
  refuse("busy", `The session is busy (${activity}). Wait for that to end, or interrupt it.`)

/** After one of these, "the last turn" or "the latest undo" is another than it was. */
const MOVES: ReadonlySet<string> = new Set(["user", "resume", "undo", "redo", "compaction"])

/**
 * Gives the result of some work, which goes on even if the caller stops waiting. `seen` is the length of the log that
 * it is meant for.
 */
export const resultOf = Effect.fnUntraced(function*<A>(
  session: Holder,
  activity: Work["activity"],
  effect: (hold: Hold) => Effect.Effect<A, Problem>,
  seen = Infinity
) {
  const fiber = yield* session.holding((hold) => {
    const work = hold.work()
    if (work) return busy(work)
    if (hold.events.slice(seen).some(({ type }) => MOVES.has(type))) {
      return refuse("changed", `The conversation has changed since its first ${seen} events. Read the rest first.`)
    }
    return Effect.sync(() => hold.start(activity, effect(hold)))
  })
  return yield* awaitResult(fiber)
})

export const awaitResult = Effect.fnUntraced(function*<A>(fiber: Fiber.Fiber<A, Problem>) {
  const exit = yield* Fiber.await(fiber)
  const wasCut = Exit.isFailure(exit) && Cause.hasInterruptsOnly(exit.cause)
  return yield* wasCut ? refuse("interrupted", "It was interrupted. The session's events say how far it came.") : exit
})

/** Goes on with the run that a crash cut off. `early` answers an approval that it was waiting for. */
export const resume = Effect.fnUntraced(
  function*(session: Holder, early?: { readonly id: string; readonly answer: Answer }) {
    return yield* session.holding(Effect.fnUntraced(function*({ agent, asking, choosing, events, start, work }) {
      yield* choosing.needModel
      if (!agent.hasUnfinishedRun()) {
        if (early) return yield* Effect.fail(NOTHING_WAITS)
        return yield* refuse("nothing_to_resume", "No run of this session was cut off. Send a prompt.")
      }
      const earlier = work()
      if (earlier) return yield* busy(earlier)
      const position = events.length
      asking.expect(early)
      start("run", agent.resume()).addObserver(() => asking.expect(undefined))
      return { steered: false, position }
    }))
  }
)

export const retry = Effect.fnUntraced(function*(session: Holder) {
  return yield* session.holding(Effect.fnUntraced(function*({ agent, choosing, events, start, work }) {
    yield* choosing.needModel
    const earlier = work()
    if (earlier) return yield* busy(earlier)
    if (!agent.hasUnfinishedRun() && !History.failedRun(events)) {
      return yield* refuse("nothing_to_retry", "The last run of this session did not fail. Send a prompt.")
    }
    const position = events.length
    start("run", agent.retry())
    return { steered: false, position }
  }))
})

/** An answer to an approval that outlasted its process wakes the session. */
export const answer = Effect.fnUntraced(function*(session: Holder, id: string, given: Answer) {
  if (session.unfinishedRun()?.approvals.some(({ request }) => request === id)) {
    if (given.type !== "approval") return yield* refuse("invalid", `The answer's type must be "approval".`)
    return yield* Effect.asVoid(resume(session, { id, answer: given }))
  }
  if (!session.hold) return yield* refuse("not_found", "Nothing waits here: the server is not working on this session.")
  return yield* session.hold.asking.answer(id, given)
})
