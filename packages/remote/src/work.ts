/** Starts a session's work. Each piece is one call of the agent, and a session does one at a time. */
import { formatSize, Limits } from "@mortise/core"
import { History } from "@mortise/sdk"
import { Cause, Effect, Exit, Fiber, Latch, Result } from "effect"
import type { Hold, Holder, Work } from "./Hold.ts"
import { asProblem, refuse } from "./refusals.ts"
import type { Problem } from "./schemas/problems.ts"
import type { Answer, Prompt } from "./schemas/sessions.ts"
import { Setup } from "./Setup.ts"

const busy = ({ activity }: Work) =>
  refuse("busy", `The session is busy (${activity}). Wait for that to end, or interrupt it.`)

export const needModel = ({ model }: Setup["Service"]): Effect.Effect<void, Problem> =>
  Result.isFailure(model) ? refuse("no_model", model.failure) : Effect.void

/** Gives the result of some work, which goes on even if the caller stops waiting. */
export const resultOf = Effect.fnUntraced(function*<A>(
  session: Holder,
  activity: Work["activity"],
  effect: (hold: Hold) => Effect.Effect<A, Problem>
) {
  const fiber = yield* session.holding((hold) => {
    const work = hold.work()
    return work ? busy(work) : Effect.sync(() => hold.start(activity, effect(hold)))
  })
  const exit = yield* Fiber.await(fiber)
  const wasCut = Exit.isFailure(exit) && Cause.hasInterruptsOnly(exit.cause)
  return yield* wasCut ? refuse("interrupted", "It was interrupted. The session's events say how far it came.") : exit
})

/** The prompt is stored by the time this succeeds. One whose key is in the log already is not sent again. */
export const prompt = Effect.fnUntraced(function*(
  session: Holder,
  { planning, steer, ...message }: Prompt & { readonly user?: string }
) {
  const setup = yield* Setup
  yield* needModel(setup)
  // Once it is in the conversation, a provider would refuse every later request too.
  const { maxImageBytes } = { ...yield* Limits, ...setup.options.limits }
  if (message.images?.some(({ base64 }) => Buffer.byteLength(base64, "base64") > maxImageBytes)) {
    return yield* refuse("too_large", `An image is over the limit of ${formatSize(maxImageBytes)}. Scale it down.`)
  }
  return yield* session.holding(Effect.fnUntraced(function*({ agent, events, log, start, work }) {
    const known = message.key === undefined
      ? -1
      : events.findIndex((event) => "key" in event && event.key === message.key)
    if (known >= 0) {
      return yield* Effect.as(asProblem(log.flush), { steered: events[known]?.type === "steer", position: known })
    }
    if (!work()) yield* agent.abandon
    const position = events.length
    const setMode = planning === undefined ? Effect.void : agent.setPlanning(planning)
    const earlier = work()
    if (earlier && (!steer || earlier.activity !== "run")) return yield* busy(earlier)
    if (earlier && agent.steer(message)) {
      yield* setMode
      yield* asProblem(log.flush)
      return { steered: true, position }
    }
    // A run that takes no more steering is closing.
    if (earlier) yield* Fiber.await(earlier.fiber)

    yield* setMode
    const isLogged = Latch.makeUnsafe()
    yield* log.subscribe(({ type }) => type === "user" && isLogged.openUnsafe())
    // The log tells how it ends.
    start("run", agent.run(message)).addObserver(() => isLogged.openUnsafe())
    yield* isLogged.await
    yield* asProblem(log.flush)
    return { steered: false, position }
  }, Effect.scoped))
})

/** Goes on with the run that a crash cut off. `early` answers an approval that it was waiting for. */
export const resume = Effect.fnUntraced(
  function*(session: Holder, early?: { readonly id: string; readonly answer: Answer }) {
    yield* needModel(yield* Setup)
    return yield* session.holding(Effect.fnUntraced(function*({ agent, asking, events, start, work }) {
      if (!agent.hasUnfinishedRun()) {
        if (early) {
          return yield* refuse("not_found", "Nothing waits under that id: it was answered, or its work has ended.")
        }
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
  yield* needModel(yield* Setup)
  return yield* session.holding(Effect.fnUntraced(function*({ agent, events, start, work }) {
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
