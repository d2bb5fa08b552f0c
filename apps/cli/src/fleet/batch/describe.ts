/** A batch and its repositories in words. */
import { clip, plural } from "@mortise/core"
import { type Batch, type BatchEntry, isUnfinished, type Outcome } from "@mortise/fleet"
import { formatCost } from "@mortise/frontend"
import { oneLine } from "@mortise/tui/text"
import { nameOf } from "./open.ts"

const OUTCOMES: ReadonlyArray<Outcome> = ["completed", "failed", "interrupted", "waiting", "working", "pending"]

export const shownName = (entry: BatchEntry): string => oneLine(nameOf(entry))

/** What a session is doing, or how it ended. */
export const phaseOf = (entry: BatchEntry): string => {
  if (entry.pending.length > 0) return "waiting"
  if (entry.outcome !== "working") return entry.outcome
  if (entry.worker === null) return "queued"
  if (!entry.hasBegun) return "cloning"
  return entry.isSettingUp ? "setting up" : "working"
}

export const costOf = ({ cost }: { readonly cost: number }): string => cost > 0 ? formatCost(cost) : "-"

export const diffOf = ({ added, commit, files, outcome, removed }: BatchEntry): string => {
  if (commit !== null) return `${plural(files, "file")} +${added} -${removed}`
  return outcome === "completed" ? "no change" : "-"
}

export const remarksOf = ({ denied, pushed }: BatchEntry): Array<string> => [
  ...pushed ? ["pushed"] : [],
  ...denied > 0 ? [`${plural(denied, "call")} denied`] : []
]

export const describeEnd = (entry: BatchEntry): string => {
  const facts = [entry.outcome, diffOf(entry), costOf(entry), ...remarksOf(entry)].filter((fact) => fact !== "-")
  const reason = entry.reason === null ? "" : `. ${clip(oneLine(entry.reason), 200)}`
  return `${shownName(entry)}: ${facts.join(", ")}${reason}`
}

export const describeWait = (entry: BatchEntry): string => {
  const [first] = entry.pending
  if (first?.type !== "approval") return `${shownName(entry)} waits for an answer.`
  return `${shownName(entry)} waits for an approval: ${clip(oneLine(first.reasons[0] ?? first.tool), 200)}`
}

export const describeCounts = (counts: Readonly<Partial<Record<Outcome, number>>>): string =>
  OUTCOMES.flatMap((outcome) => counts[outcome] ? [`${counts[outcome]} ${outcome}`] : []).join(", ")

export const describeTotals = ({ budget }: Batch, entries: ReadonlyArray<BatchEntry>): string => {
  const counts: Partial<Record<Outcome, number>> = {}
  for (const entry of entries) {
    const outcome = entry.pending.length > 0 ? "waiting" : entry.outcome
    counts[outcome] = (counts[outcome] ?? 0) + 1
  }
  const cost = entries.reduce((sum, entry) => sum + entry.cost, 0)
  const limit = budget === null ? "" : ` of ${formatCost(budget)}`
  return describeCounts(counts) + (cost > 0 || budget !== null ? `; ${formatCost(cost)}${limit}` : "")
}

export const hasUnfinished = (entries: ReadonlyArray<BatchEntry>): boolean =>
  entries.some(({ outcome }) => isUnfinished(outcome))

export const WHERE_TO_ANSWER =
  'Its owner or an admin answers in the inbox of the page that "mortise serve --database URL" serves.'
