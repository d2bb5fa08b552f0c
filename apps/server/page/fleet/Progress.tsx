import type { BatchSummary } from "@mortise/remote/team"
import { count } from "../format.ts"

const WORDS = {
  completed: "completed",
  failed: "failed",
  interrupted: "stopped",
  waiting: "waiting for an answer",
  working: "under way",
  pending: "not begun"
}
const ORDER = Object.keys(WORDS) as Array<keyof typeof WORDS>

/** A batch's sessions by outcome, as a bar and in words. */
export const Progress = ({ counts }: Pick<BatchSummary, "counts">) => {
  const present = ORDER.filter((outcome) => counts[outcome] > 0)
  return (
    <span class="batch-progress">
      <span class="shares" aria-hidden="true">
        {present.map((outcome) => <span key={outcome} class={`is-${outcome}`} style={{ flexGrow: counts[outcome] }} />)}
      </span>
      <span class="hint">{present.map((outcome) => `${count(counts[outcome])} ${WORDS[outcome]}`).join(", ")}</span>
    </span>
  )
}
