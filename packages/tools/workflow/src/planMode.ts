/** These only mark the log. It is policy that refuses changes while the mark is there. */
import { SessionLog, Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"
import { User } from "./User.ts"

export const planEnter = Tool.make({
  name: "plan_enter",
  kind: "mode",
  description: "Enter plan mode before a large or doubtful change: you may only read until the user accepts your plan.",
  input: Schema.Struct({}),
  readOnly: true,
  run: Effect.fnUntraced(function*() {
    yield* (yield* SessionLog).append({ type: "mode", planning: true })
    return "Plan mode is on. Read what you need, then offer your plan with plan_exit {plan}."
  })
})

export const planExit = Tool.make({
  name: "plan_exit",
  kind: "plan",
  description: "Offer a plan, in Markdown. Plan mode ends if the user accepts it.",
  input: Schema.Struct({ plan: Schema.NonEmptyString }),
  readOnly: true,
  run: Effect.fnUntraced(function*({ plan }) {
    const log = yield* SessionLog
    const { reviewPlan } = yield* User
    if (!log.state().planning) return yield* new ToolFailure({ message: "Plan mode is not on. Go on with the work." })
    if (!reviewPlan) {
      return yield* new ToolFailure({
        message: "There is no user to accept the plan, so plan mode stays on. Give the plan as your answer."
      })
    }
    const { accepted, feedback } = yield* reviewPlan(plan)
    const said = feedback?.trim() ? ` The user says: ${feedback.trim()}` : ""
    if (!accepted) {
      return yield* new ToolFailure({ message: `The plan was not accepted, and plan mode stays on.${said}` })
    }
    yield* log.append({ type: "mode", planning: false })
    return `The plan is accepted, and plan mode is off. Carry it out.${said}`
  })
})
