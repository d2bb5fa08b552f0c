/** Connects the options that speak for the user to the services that ask. */
import { projectRecord } from "@mortise/config"
import { type GrantStore, policy } from "@mortise/policy"
import type { User } from "@mortise/tools-workflow"
import { Effect } from "effect"
import type { Asking, Wiring } from "../options.ts"

const asEffect = <Request, Answer>(ask: Asking<Request, Answer> | undefined) =>
  ask && ((request: Request) => Effect.promise(async (signal): Promise<Answer> => ask(request, { signal })))

/** JavaScript may answer `true`, which would otherwise pass for the user's denial. */
const checked = (approve: NonNullable<Wiring["approve"]>): typeof approve => async (request, options) => {
  const answer = await approve(request, options)
  if (["once", "session", "always", "deny"].includes(answer?.type)) return answer
  throw new TypeError(
    `approve gave ${JSON.stringify(answer)}, and must give { type } with "once", "session", "always" or "deny".`
  )
}

export const standardPolicy = (options: Wiring) => {
  const { approve, host, workspace } = options
  // These settings are those of this machine's sandbox, and another host does not obey them.
  const sandbox = host ? {} : options.sandbox ?? {}
  const record = () => projectRecord(options)
  const recorded: GrantStore = {
    load: Effect.suspend(() => Effect.map(record().read, ({ grants }) => grants)),
    add: (added) => record().update(({ grants }) => ({ grants: [...grants, ...added] }))
  }
  return policy({
    ...options,
    ask: asEffect(approve && checked(approve)),
    grants: options.grantStore ?? (workspace || host ? undefined : recorded),
    sharedSecrets: sandbox.secrets,
    outOfReach: [...sandbox.readOnly ?? [], ...sandbox.hidden ?? []]
  })
}

export const userOf = ({ answer, profile, reviewPlan }: Wiring): User["Service"] => ({
  answer: asEffect(answer),
  // Whoever leaves such an agent alone has accepted its plans in advance.
  reviewPlan: asEffect(
    reviewPlan ?? (profile === "trusted" || profile === "auto" ? () => ({ accepted: true }) : undefined)
  )
})
