/** The model, the effort and the profile that clients choose for a session. Each is an event, so it outlasts a hold. */
import { type Event, SessionLog } from "@mortise/core"
import { ActiveProfile, Agent, type Profile, switchableFrom } from "@mortise/sdk"
import { Effect, Result, Scope } from "effect"
import { reachModel } from "./models.ts"
import { refuse } from "./refusals.ts"
import type { Problem } from "./schemas/problems.ts"
import type { Choices, Status } from "./schemas/sessions.ts"
import { Setup } from "./Setup.ts"

export interface Choosing {
  /** From the next step or call on. If one of them is refused, none is made. */
  choose(choices: Choices): Effect.Effect<void, Problem>
  /** Fails if the session has no model that this process can reach. */
  readonly needModel: Effect.Effect<void, Problem>
}

/** An undo leaves a choice as it is. */
const lastChoice = (events: ReadonlyArray<Event>, of: "model" | "profile") => {
  const found = events.findLast((event) => event.type === "choice" && event[of] !== undefined)
  return found?.type === "choice" ? found : undefined
}

/** A logged profile counts only where a client of this process could choose it now. */
export const chosenProfile = (events: ReadonlyArray<Event>, own: Profile | undefined): Status["profile"] => {
  const profile = lastChoice(events, "profile")?.profile
  return profile && switchableFrom(own).includes(profile) ? profile : undefined
}

/** Puts the logged choices in force. The models that it opens last as long as the scope. */
export const makeChoosing = Effect.fnUntraced(function*(
  onChange: () => void
): Effect.fn.Return<Choosing, never, Agent | ActiveProfile | SessionLog | Setup | Scope.Scope> {
  const [agent, active, log] = [yield* Agent, yield* ActiveProfile, yield* SessionLog]
  const [setup, scope] = [yield* Setup, yield* Effect.scope]
  const own = setup.options.profile ?? "standard"
  const open = (name: string) => Scope.provide(reachModel(setup, name), scope)
  const switchTo = (profile: Profile) => profile === active.current() ? Effect.void : Effect.orDie(active.set(profile))

  const events = yield* log.read()
  let chosenModel = lastChoice(events, "model")?.model
  let whyNoModel = Result.isFailure(setup.model) ? setup.model.failure : undefined
  if (chosenModel !== undefined) {
    // The conversation does not go to another provider unasked.
    const opened = yield* Effect.result(open(chosenModel))
    if (Result.isSuccess(opened)) agent.setModel(opened.success)
    whyNoModel = Result.isFailure(opened) ? `${opened.failure.message} Choose another model.` : undefined
  }
  yield* switchTo(chosenProfile(events, own) ?? own)

  const choose = Effect.fnUntraced(function*({ effort, model, profile }: Choices) {
    if (profile !== undefined && !switchableFrom(own).includes(profile)) {
      return yield* refuse("invalid", `The server runs under the ${own} profile, which a session cannot leave.`)
    }
    if (model !== undefined) {
      agent.setModel(yield* open(model))
      whyNoModel = undefined
      if (model !== chosenModel) yield* log.append({ type: "choice", model })
      chosenModel = model
    }
    if (effort !== undefined) yield* agent.setEffort(effort)
    if (profile !== undefined) {
      yield* log.append({ type: "choice", profile })
      yield* switchTo(profile)
      onChange()
    }
  })

  return {
    choose,
    needModel: Effect.suspend(() => whyNoModel === undefined ? Effect.void : refuse("no_model", whyNoModel))
  }
})
