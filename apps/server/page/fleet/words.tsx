/** A repository and a state, as a person reads them. */
import type { Placement } from "@mortise/remote/sessions"
import { visible } from "../text/visible.ts"

/** Such as "team/app". */
export const shortName = (repository: string): string =>
  visible(repository.replace(/(\.git)?\/*$/, "").split(/[/:]/).slice(-2).join("/"))

const STATE_WORDS = {
  new: "New",
  pending: "Not begun",
  working: "Working",
  waiting: "Needs an answer",
  completed: "Completed",
  failed: "Failed",
  interrupted: "Stopped"
}

export const StateMark = ({ isHeld, state }: { readonly state: Placement["state"]; readonly isHeld: boolean }) => {
  const isQueued = state === "working" && !isHeld
  return (
    <span class={`state is-${isQueued ? "pending" : state}`}>
      <span class="dot" />
      {isQueued ? "Waits for a worker" : STATE_WORDS[state]}
    </span>
  )
}
