/** Shows how a batch gets on. A terminal gets the repositories that are at work; anything else, a line for each change. */
import { formatWait } from "@mortise/core/display"
import { type Batch, type BatchEntry, isUnfinished } from "@mortise/fleet"
import { graphemes } from "@mortise/tui/text"
import { costOf, describeEnd, describeTotals, describeWait, phaseOf, shownName, WHERE_TO_ANSWER } from "./describe.ts"
import type { LiveLines } from "./liveLines.ts"

const MAX_ROWS = 12
const BAR_CELLS = 20
const MAX_NAME = 50

export const makeProgress = (batch: Batch, lines: LiveLines) => {
  /** By session: the last thing that was said of it, and since when it has been seen at work. */
  const seen = new Map<string, { step: string; sinceMs: number }>()
  let isFirstLook = true
  let hasSaidWhere = false

  const announce = (entry: BatchEntry, step: string, count: string) => {
    if (entry.pending.length > 0) {
      lines.say(describeWait(entry))
      if (!hasSaidWhere) lines.say(WHERE_TO_ANSWER)
      hasSaidWhere = true
    } else if (step === "working") {
      if (!lines.isLive) lines.say(`${count} ${shownName(entry)}: working`)
    } else if (hasEnded(entry) && !isFirstLook && (!lines.isLive || entry.outcome === "failed")) {
      lines.say(`${count} ${describeEnd(entry)}`)
    }
  }

  const rowOf = (entry: BatchEntry) => {
    const name = graphemes(shownName(entry))
    const tail = name.length > MAX_NAME ? `…${name.slice(1 - MAX_NAME).join("")}` : name.join("")
    const time = formatWait(Date.now() - (seen.get(entry.session)?.sinceMs ?? Date.now()))
    return `  ${phaseOf(entry).padEnd(10)} ${time.padStart(10)} ${costOf(entry).padStart(8)}  ${tail}`
  }

  return (entries: ReadonlyArray<BatchEntry>) => {
    const ended = entries.filter(hasEnded).length
    const count = `[${ended}/${entries.length}]`
    for (const entry of entries) {
      const [step, before] = [stepOf(entry), seen.get(entry.session)]
      // One that is tried again is at work all the while.
      if (step === before?.step || (step === "queued" && before?.step === "working")) continue
      seen.set(entry.session, { step, sinceMs: Date.now() })
      announce(entry, step, count)
    }
    isFirstLook = false

    const active = entries.filter(({ outcome }) => outcome === "working" || outcome === "waiting")
      .toSorted((a, b) => Number(b.worker !== null) - Number(a.worker !== null))
    const room = Math.max(0, Math.min(MAX_ROWS, (process.stderr.rows || 24) - 4))
    const filled = Math.floor(BAR_CELLS * ended / entries.length)
    lines.show([
      ...active.slice(0, room).map(rowOf),
      ...active.length > room ? [`  and ${active.length - room} more`] : [],
      `${"█".repeat(filled)}${"░".repeat(BAR_CELLS - filled)} ${describeTotals(batch, entries)}`
    ])
  }
}

const hasEnded = ({ outcome }: BatchEntry) => !isUnfinished(outcome)

const stepOf = ({ outcome, pending, worker }: BatchEntry) =>
  pending[0]?.id ?? (outcome === "working" && worker === null ? "queued" : outcome)
