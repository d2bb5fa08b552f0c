/** Whose request is being served, and what that user may do. */
import { type Problem, refuse } from "@mortise/remote"
import type { Access } from "@mortise/remote/sessions"
import type { Role, User } from "@mortise/remote/team"
import { Context, Effect } from "effect"

export interface Caller extends User {
  /** Of the token. */
  readonly hash: string
  readonly expires: number
}

/** Only the gate sets it, from the token. */
export const Caller = Context.Reference<Caller>("@mortise/fleet/Caller", {
  defaultValue: () => ({ name: "", role: "viewer", hash: "", expires: 0 })
})

export const needRole = Effect.fnUntraced(function*(least: Exclude<Role, "viewer">) {
  const caller = yield* Caller
  if (caller.role === "admin" || caller.role === least) return caller
  return yield* refuse("forbidden", least === "admin" ? "Only an admin may do that." : ONLY_READS)
})

/** To a session or a batch that the user can see. */
export const accessOf = ({ name, role }: User, owner: string | null): Access => {
  if (role === "viewer") return "read"
  return role === "admin" || owner === name ? "own" : "work"
}

const ONLY_READS = "A viewer can only read."

export const needAccess = (had: Access, needed: Access): Effect.Effect<void, Problem> => {
  if (needed === "read" || had === "own" || had === needed) return Effect.void
  return refuse("forbidden", had === "read" ? ONLY_READS : "Only its owner or an admin may do that.")
}
