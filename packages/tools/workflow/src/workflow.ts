import { layerAdvice, Lineage, type Part, type Withhold } from "@mortise/core"
import { Effect, Layer } from "effect"
import { checkpoint } from "./checkpoint.ts"
import { planEnter, planExit } from "./planMode.ts"
import { question } from "./question.ts"
import { think } from "./think.ts"
import { todoWrite } from "./todoWrite.ts"
import { User } from "./User.ts"

/** For the agent that the user talks to, and not for its sub-agents. */
const LEAD_TOOLS = [question, planEnter, planExit, checkpoint]

/** Todos, questions, plans and checkpoints. `user` says how to reach the person, if there is one. */
export const workflow = (user: User["Service"] = {}) =>
  ({
    name: "workflow",
    layer: Layer.merge(Layer.succeed(User, user), layerAdvice({ offerPlan: "Offer one with plan_exit." })),
    tools: [think, todoWrite, ...LEAD_TOOLS],
    withhold: Effect.map(Lineage, ({ depth }): Withhold => ({ name }) => {
      if (depth === 0 || !LEAD_TOOLS.some((tool) => tool.name === name)) return undefined
      return { by: "profile", reason: `${name} is not available: it is not among this sub-agent's tools.` }
    })
  }) satisfies Part
