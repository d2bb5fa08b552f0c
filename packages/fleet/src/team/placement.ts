/** From a session's row to what a client is told of it. */
import type { Placement, Status } from "@mortise/remote/sessions"
import type { User } from "@mortise/remote/team"
import type { Live, State, StoredRow } from "../sessions/rows.ts"
import { accessOf } from "../users/Caller.ts"

export const PLACED_COLUMNS = [
  "owner",
  "batch",
  "repository",
  "ref",
  "branch",
  "state",
  "problem",
  "published",
  "worker"
] as const
export type Placed = Pick<StoredRow, typeof PLACED_COLUMNS[number]>

/** Whether it has a run, or is going to. */
export const isActive = (state: State): boolean => state === "pending" || state === "working" || state === "waiting"

/** An interrupt takes back the questions of a run at once, though its worker may come much later. */
export const isAsking = (state: State, { activity }: Live): boolean => isActive(state) || activity === "tool"

export const activityOf = ({ state, worker }: Placed, { activity }: Live): Status["activity"] => {
  if (activity !== "idle" && worker !== null) return activity
  return isActive(state) ? "run" : "idle"
}

export const placementOf = (
  { batch, branch, owner, problem, published, ref, repository, state }: Placed,
  user: User,
  { isWaiting, seesBatch }: { readonly isWaiting: boolean; readonly seesBatch: boolean }
): Placement => ({
  repository,
  ...(ref !== null && { ref }),
  branch,
  ...(owner !== null && { owner }),
  ...(batch !== null && seesBatch && { batch }),
  access: accessOf(user, owner),
  // The row says so only once its worker has let go.
  state: isWaiting ? "waiting" : state,
  ...(problem !== null && { problem }),
  ...(published !== null && { published: JSON.parse(published) as NonNullable<Placement["published"]> })
})
