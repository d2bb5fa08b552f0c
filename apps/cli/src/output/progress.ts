/** What a person watching a run sees on standard error: each call, its diff, and how it went. */
import { clip, type Event, type EventOf, type FileDiff, formatDiff, plural } from "@mortise/core"
import {
  type CallItem,
  type Change,
  describePruning,
  describeRetry,
  isWorrying,
  type Item,
  outcomeOf,
  type ShownResult,
  type Timeline
} from "@mortise/core/display"
import { looseRemarks, remarksOf, titleOf } from "@mortise/frontend"
import { makeCountdown } from "./countdown.ts"
import { type Color, printProgress } from "./terminal.ts"

const MAX_DIFF_LINES = 2000
const DIFF_COLORS: Readonly<Record<string, Color>> = { "+": "green", "-": "red", "@": "cyan" }

export const showWarning = (event: Event): void => {
  if (event.type === "warning") printProgress(`warning: ${event.message}\n`, () => "yellow")
}

export const makeProgress = (timeline: Timeline): (change: Change) => void => {
  /** Calls are logged together, but each is announced when its turn comes, so that its diff and result follow it. */
  const queue: Array<CallItem> = []
  let hasLostText = false
  const countdown = makeCountdown()

  const announceFirst = () => {
    if (queue[0]) printProgress(`> ${titleOf(queue[0].label)}\n`)
  }

  const enqueue = (call: CallItem) => {
    queue.push(call)
    if (queue.length === 1) announceFirst()
  }

  const showRetry = (retry: EventOf<"retry">, prefix = "") => {
    // A brief failure to connect passes unremarked. If it lasts, the error says so once.
    if (retry.kind === "connection" && !hasLostText && retry.delayMs <= 2000) return
    hasLostText = false
    printProgress(`${prefix}${describeRetry(retry)}\n`, () => "yellow")
    countdown.start(retry)
  }

  const showItem = (item: Item) => {
    switch (item.type) {
      case "call":
        // It is made from within another call, or before the run, and waits for nothing.
        return item.direct ? printProgress(`> ${titleOf(item.label)}\n`) : enqueue(item)
      case "resume":
        hasLostText = false
        printProgress(`Going on with the ${item.retry ? "last run" : "run that was cut off"}.\n`, () => "dim")
        return timeline.snapshot().items.forEach((each) =>
          each.type === "call" && !each.result && !each.direct && enqueue(each)
        )
      case "warning":
        return showWarning(item)
      case "retry":
        return showRetry(item)
      case "compaction":
        return printProgress(`Compacted from about ${item.tokensBefore} tokens to ${item.tokensAfter}.\n`, () => "dim")
      case "pruning":
        return printProgress(`${describePruning(item)}\n`, () => "dim")
      case "facts":
        return printProgress(`${item.text}\n`, () => (isWorrying(item) ? "yellow" : undefined))
      case "done":
        return showTotals(item)
      default:
    }
  }

  return (change) => {
    countdown.stop()
    showRemarks(looseRemarks(change))
    if (change.type === "previewed") return showDiff(change.files)
    if (change.task) {
      if (change.type === "added" && change.item.type === "retry") showRetry(change.item, `  ${change.task.task}> `)
      if (change.type === "finished" && change.item.files && change.item.state !== "done") {
        printProgress(`  ${change.task.task}> ${titleOf(change.item.label)}: ${outcomeOf(change.item)}\n`, () => "red")
      }
      if (change.type !== "added" || change.item.type !== "call") return
      return printProgress(`  ${change.task.task}> ${titleOf(change.item.label)}\n`, () => "dim")
    }
    if (change.type === "added") return showItem(change.item)
    if (change.type === "ended" && change.item.type === "text") hasLostText = change.item.state === "void"
    if (change.type !== "finished") return
    showResult(change.result)
    if (change.item.direct) return
    queue.shift()
    announceFirst()
  }
}

const showResult = (result: ShownResult) => {
  const { isError, notes } = result
  printProgress(`  ${clip(gistOf(result), isError ? 400 : 120)}\n`, () => (isError ? "red" : "dim"))
  showRemarks(remarksOf(notes))
}

const gistOf = ({ exitCode, isError, output }: ShownResult) => {
  if (exitCode !== undefined) return `exit code ${exitCode}`
  const lines = output.split("\n")
  // A command that was stopped says why in brackets, after its output.
  const last = lines.at(-1) ?? ""
  return isError && last.startsWith("[") ? last : lines[0] ?? ""
}

const showTotals = ({ outcome, steps, usage: { cachedInput, cost, input, output } }: EventOf<"done">) => {
  if (outcome !== "completed") return
  const price = cost ? `, $${cost.toFixed(4)}` : ""
  printProgress(
    `${plural(steps, "step")}, ${input} tokens in (${cachedInput} cached), ${output} out${price}\n`,
    () => "dim"
  )
}

const showRemarks = (lines: ReadonlyArray<string>) => {
  for (const line of lines) printProgress(`  ${clip(line, 200)}\n`, () => "yellow")
}

const showDiff = (files: ReadonlyArray<FileDiff>) => {
  const lines = files.map(formatDiff).join("").split("\n")
  const rest = lines.length > MAX_DIFF_LINES
    ? [`[${plural(lines.length - 1 - MAX_DIFF_LINES, "more line")} of diff]`, ""]
    : []
  printProgress([...lines.slice(0, MAX_DIFF_LINES), ...rest].join("\n"), (line) => DIFF_COLORS[line.charAt(0)])
}
