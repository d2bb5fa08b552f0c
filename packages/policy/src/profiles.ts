/** What each profile lets an agent do. There is nobody to ask yet, so a call that needs approval is denied. */
import { type Middleware, Paths, type PreparedCall, type Tool, ToolFailure } from "@mortise/core"
import { Effect } from "effect"

export const PROFILES = ["restricted", "standard", "trusted"] as const
export type Profile = (typeof PROFILES)[number]

export interface Policy {
  /** For the registry: why a tool is not on offer, if it is not. */
  readonly withhold: (tool: Pick<Tool.Tool, "name" | "readOnly">) => string | undefined
  /** For the dispatcher. It holds on its own, even over a registry that withholds nothing. */
  readonly middleware: Middleware
}

export const policyOf = (profile: Profile): Policy => {
  const withhold: Policy["withhold"] = ({ name, readOnly }) =>
    profile === "restricted" && !readOnly
      ? `${name} is not available: the restricted profile offers only read-only tools. The user can allow it with --profile trusted.`
      : undefined

  const denial = (call: PreparedCall) => {
    const need = profile === "trusted" ? undefined : approvalNeeded(call)
    return withhold(call.tool) ?? (need &&
      `Denied: under the ${profile} profile, ${need} needs approval, and there is nobody to ask. ` +
        "Do not try another way; tell the user, who can allow it with --profile trusted.")
  }

  return {
    withhold,
    middleware: (call, next) => {
      const message = denial(call)
      return message === undefined ? next(call) : Effect.fail(new ToolFailure({ message }))
    }
  }
}

const approvalNeeded = ({ paths, tool }: PreparedCall): string | undefined => {
  const secret = paths.find(Paths.isSecret)
  if (secret !== undefined) return `access to ${secret}, which may hold secrets,`
  return tool.readOnly ? undefined : tool.name
}
