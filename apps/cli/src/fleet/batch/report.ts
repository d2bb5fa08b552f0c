/** What a batch has come to: a table or JSON on standard output, and what to type next. */
import { type Batch, type BatchEntry, Database, markReported } from "@mortise/fleet"
import { clean, width } from "@mortise/tui/text"
import { Effect } from "effect"
import { ExitStatus, Reported } from "../../exit.ts"
import { printJson, printResult, table } from "../../output/terminal.ts"
import * as Words from "./describe.ts"
import { Invocation, shortId } from "./open.ts"

interface Standing {
  readonly batch: Batch
  readonly entries: ReadonlyArray<BatchEntry>
}

const NAMES_OF_A_REASON = 3

/** With `only`, the table has no others. */
export const report = Effect.fnUntraced(
  function*({ batch, entries }: Standing, json: boolean, only?: Standing["entries"]) {
    const shown = only ?? entries
    const [{ once }, { command, lines }] = [yield* Database, yield* Invocation]
    if (json) printJson(shown.map((entry) => asJson(batch, entry)))
    else printResult([tableOf(shown), ...reasonsOf(shown)].join("\n"))
    const next = nextSteps({ batch, entries }).map(([verb, rest, what]) => [`  ${command(verb, batch, rest)}`, what])
    const totals = `Batch ${shortId(batch)}, on the branch ${batch.branch}: ${Words.describeTotals(batch, entries)}.`
    const where = entries.some(({ pending }) => pending.length > 0) ? `${Words.WHERE_TO_ANSWER}\n` : ""
    lines.say(`\n${totals}\n${where}${table(next)}`.trimEnd())
    if (!Words.hasUnfinished(entries)) yield* Effect.ignore(once(markReported(batch.id)))
  }
)

export const endWith = (entries: ReadonlyArray<BatchEntry>) =>
  entries.every(({ outcome }) => outcome === "completed") ? Effect.void : new Reported({ status: ExitStatus.failed })

const asJson = (batch: Batch, entry: BatchEntry) => {
  const { added, branch, commit, cost, denied, files, outcome, pushed, reason, ref, removed, repo, session } = entry
  const change = { commit, pushed, files, added, removed }
  return { repo, outcome, branch, ref, reason, ...change, cost, denied, batch: batch.id, session }
}

const tableOf = (entries: ReadonlyArray<BatchEntry>) => {
  const rows = entries.map((entry) => [
    Words.shownName(entry),
    Words.phaseOf(entry),
    Words.costOf(entry),
    Words.diffOf(entry),
    Words.remarksOf(entry).join(", ")
  ])
  return table([["Repository", "Outcome", "Cost", "Diff", ""], ...rows], width)
}

/** Repositories that failed alike, as at the limit on cost, share a paragraph. */
const reasonsOf = (entries: ReadonlyArray<BatchEntry>) => {
  const byReason = new Map<string, Array<string>>()
  for (const entry of entries) {
    if (entry.reason === null) continue
    const names = byReason.get(entry.reason) ?? []
    names.push(Words.shownName(entry))
    byReason.set(entry.reason, names)
  }
  const failures = Array.from(byReason, ([reason, names]) => {
    const others = names.length > NAMES_OF_A_REASON ? ` and ${names.length - NAMES_OF_A_REASON} more` : ""
    return `${names.slice(0, NAMES_OF_A_REASON).join(", ")}${others}:\n${clean(reason).replace(/^/gm, "  ")}\n`
  })
  return [
    ...failures,
    ...entries.filter(({ pending }) => pending.length > 0).map((it) => `${Words.describeWait(it)}\n`)
  ]
}

const nextSteps = ({ batch, entries }: Standing) => {
  const steps: Array<[verb: string, rest: string, what: string]> = []
  const some = (test: (entry: BatchEntry) => boolean) => entries.some(test)
  if (Words.hasUnfinished(entries)) {
    steps.push(["status", "--wait", "Go on with it, and wait for its end"], ["cancel", "", "Stop it"])
  }
  if (some(({ commit }) => commit !== null)) steps.push(["diff", "[REPO]", "See the changes"])
  if (some(({ commit, outcome, pushed }) => outcome === "completed" && commit !== null && !pushed)) {
    steps.push(["push", "", "Push the completed branches"])
  }
  if (some(({ reason }) => reason?.includes("the batch's cost limit") ?? false)) {
    steps.push(["retry", "--max-cost DOLLARS", `Go on, with a limit above $${batch.budget}`])
  } else if (some(({ outcome }) => outcome === "failed" || outcome === "interrupted")) {
    steps.push(["retry", "", "Go on with those that did not complete"])
  }
  if (some(({ denied }) => denied > 0)) steps.push(["show", "REPO", "See which calls nobody was there to approve"])
  else if (some(({ hasBegun }) => hasBegun)) steps.push(["show", "REPO", "Read a conversation"])
  return steps
}
