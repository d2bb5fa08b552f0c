/** Connects the options that speak for the user to the services that ask. */
import { projectRecord } from "@mortise/config"
import { Approval, Grants } from "@mortise/policy"
import { User } from "@mortise/tools-workflow"
import { Effect, Layer } from "effect"
import type { Asking, ToolsOptions } from "./options.ts"

const asEffect = <Request, Answer>(ask: Asking<Request, Answer> | undefined) =>
  ask && ((request: Request) => Effect.promise(async (signal): Promise<Answer> => ask(request, { signal })))

/** JavaScript may answer `true`, which would otherwise pass for the user's denial. */
const checked = (approve: NonNullable<ToolsOptions["approve"]>): typeof approve => async (request, options) => {
  const answer = await approve(request, options)
  if (["once", "session", "always", "deny"].includes(answer?.type)) return answer
  throw new TypeError(
    `approve gave ${JSON.stringify(answer)}, and must give { type } with "once", "session", "always" or "deny".`
  )
}

export const layerUser = (options: ToolsOptions): Layer.Layer<Approval | Grants | User> => {
  const { answer, approve, profile, reviewPlan, workspace } = options
  const record = projectRecord(options)
  return Layer.mergeAll(
    Approval.layer(asEffect(approve && checked(approve))),
    Grants.layer(
      workspace ? undefined : {
        load: Effect.map(record.read, ({ grants }) => grants),
        add: (added) => record.update(({ grants }) => ({ grants: [...grants, ...added] }))
      }
    ),
    Layer.succeed(User, {
      answer: asEffect(answer),
      // Whoever leaves a trusted agent alone has accepted its plans in advance.
      reviewPlan: asEffect(reviewPlan ?? (profile === "trusted" ? () => ({ accepted: true }) : undefined))
    })
  )
}
