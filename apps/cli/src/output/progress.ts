/** What a person watching a run sees on standard error: each call, its diff, and how it went. */
import { clip, type Event, type FileDiff, formatDiff, plural } from "@mortise/core"
import { feedbackIn, remarksOn, titleOf, withoutFeedback } from "@mortise/frontend"
import { type Color, printProgress } from "./terminal.ts"

const MAX_DIFF_LINES = 2000
const DIFF_COLORS: Readonly<Record<string, Color>> = { "+": "green", "-": "red", "@": "cyan" }

export const showWarning = (event: Event): void => {
  if (event.type === "warning") printProgress(`warning: ${event.message}\n`, () => "yellow")
}

export const makeProgress = (): (event: Event) => void => {
  /** Calls are logged together, but each is announced when its turn comes, so that its diff and result follow it. */
  const waiting: Array<string> = []
  let running = false
  let replyBegan = false
  const writes = new Set<string>()
  const announce = () => {
    const line = running ? undefined : waiting.shift()
    if (line === undefined) return
    running = true
    printProgress(`> ${line}\n`)
  }

  return (event) => {
    showWarning(event)
    showRemarks(feedbackIn(event))
    switch (event.type) {
      case "text":
      case "reply":
        replyBegan = event.type === "text"
        return
      case "tool_call":
        waiting.push(titleOf(event.name, event.arguments))
        return announce()
      case "preview":
        writes.add(event.id)
        return showDiff(event.files)
      case "subagent": {
        const inner = event.event
        if (inner.type === "tool_call") {
          printProgress(`  ${event.task}> ${titleOf(inner.name, inner.arguments)}\n`, () => "dim")
        }
        return inner.type === "preview" ? showDiff(inner.files) : undefined
      }
      case "compaction":
        return printProgress(
          `Compacted from about ${event.tokensBefore} tokens to ${event.tokensAfter}.\n`,
          () => "dim"
        )
      case "tool_result": {
        const lines = withoutFeedback(event).split("\n")
        const summary = event.exitCode !== undefined
          ? `exit code ${event.exitCode}`
          : lines.at(event.isError && lines.at(-1)?.startsWith("[") ? -1 : 0)
        printProgress(`  ${clip(summary ?? "", event.isError ? 400 : 120)}\n`, () => (event.isError ? "red" : "dim"))
        showRemarks(remarksOn(event, writes.delete(event.id)))
        running = false
        return announce()
      }
      case "retry":
        // A brief failure to connect passes unremarked. If it lasts, the error says so once.
        if (event.kind === "connection" && !replyBegan && event.delayMs <= 2000) return
        replyBegan = false
        return printProgress(
          `${event.message} Trying again in ${(event.delayMs / 1000).toFixed(1)} s.\n`,
          () => "yellow"
        )
      case "done": {
        const { cachedInput, cost, input, output } = event.usage
        if (event.outcome !== "completed") return
        return printProgress(
          `${plural(event.steps, "step")}, ${input} tokens in (${cachedInput} cached), ${output} out${
            cost ? `, $${cost.toFixed(4)}` : ""
          }\n`,
          () => "dim"
        )
      }
      default:
    }
  }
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
