/** Tool calls on the screen: live while they run, and then one line each. */
import { makeTailBuffer, plural } from "@mortise/core"
import { type CallItem, countLines, outcomeOf, plainOutput, reasonOf, type ShownResult } from "@mortise/core/display"
import { remarksOf, titleOf } from "@mortise/frontend"
import { clean, oneLine, truncate, width, wrap } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"

interface Call {
  readonly label: string
  /** Since policy let it run. */
  startedMs: number | undefined
  output: ReturnType<typeof makeTailBuffer> | undefined
}

const LIVE_LINES = 5
const KEPT_LINES = 4
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"

export const spinner = (): string => SPINNER.charAt(Math.floor(Date.now() / 100) % SPINNER.length)

export const elapsed = (sinceMs: number): string => {
  const seconds = (Date.now() - sinceMs) / 1000
  return seconds < 60
    ? `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`
    : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`
}

const outputLines = (text: string) => plainOutput(text).split("\n").filter((line) => line.trim() !== "")

/** The notes stay, however long the label is. */
const headline = (mark: string, label: string, notes: string, { columns, theme }: Canvas) => {
  const [name = "", ...rest] = label.split(" ")
  const tail = notes === "" ? "" : theme.dim(` · ${notes}`)
  return `${mark} ${truncate([theme.bold(name), ...rest].join(" "), Math.max(8, columns - 3 - width(tail)))}${tail}`
}

export const makeCalls = () => {
  const calls = new Map<string, Call>()
  const begin = ({ id, label }: CallItem) => {
    const call: Call = { label: oneLine(titleOf(label)), startedMs: undefined, output: undefined }
    calls.set(id, call)
    return call
  }
  return {
    begin,
    /** One that a crash cut off may go on. */
    start(item: CallItem) {
      const call = calls.get(item.id) ?? begin(item)
      call.startedMs = Date.now()
    },
    clear: () => calls.clear(),
    write: (id: string, text: string) => {
      const call = calls.get(id)
      if (call) (call.output ??= makeTailBuffer(8192)).push(text)
    },
    isBusy: () => calls.size > 0,

    end(call: CallItem, result: ShownResult, canvas: Canvas): Array<string> {
      const { exitCode, isError, output: content } = result
      // Its diff has shown what it did.
      const isShown = call.files !== undefined
      const { columns, theme } = canvas
      const startedMs = calls.get(call.id)?.startedMs
      calls.delete(call.id)
      const count = countLines(call)
      const isCommand = exitCode !== undefined || /\n\[(Timed out|Killed).*\]$/.test(content)
      const outcome = outcomeOf(call)
      const notes = [
        // The mark says these.
        ["applied", "failed"].includes(outcome) ? "" : outcome,
        isError || isCommand || isShown || count < 2 ? "" : plural(count, "line"),
        startedMs !== undefined && Date.now() - startedMs >= 100 ? elapsed(startedMs) : ""
      ].filter(Boolean).join(" · ")
      const mark = call.state === "done" ? theme.good("●") : theme.bad("✗")
      // A result of one line, such as a value or "No matches", takes less room than a word about it would.
      const isBrief = !content.includes("\n") && !isShown && call.label.kind !== "plan"
      const output = isCommand || isBrief ? outputLines(content.replace(/\[exit code \d+\]$/, "")) : []
      const hidden = output.length > KEPT_LINES + 1 ? output.length - KEPT_LINES : 0
      const more = hidden > 0 ? [`… ${plural(hidden, "earlier line")} (ctrl+o)`] : []
      const body = isError && !isCommand
        ? clean(reasonOf(call)).split("\n").filter(Boolean).flatMap((line) => wrap(line, columns - 3)).slice(
          0,
          KEPT_LINES
        )
        : output.slice(hidden).map((line) => truncate(clean(line), columns - 3))
      const remarks = remarksOf(result.notes).map((line) => truncate(clean(line), columns - 3))
      return [
        headline(mark, oneLine(titleOf(call.label)), notes, canvas),
        ...[...more, ...body].map((line) => `  ${theme.dim(line)}`),
        ...remarks.map((line) => `  ${theme.warn(line)}`)
      ]
    },

    live: (canvas: Canvas): Array<string> =>
      [...calls.values()].slice(0, 8).flatMap(({ label, output, startedMs }) => [
        startedMs === undefined
          ? headline(canvas.theme.dim("○"), label, "", canvas)
          : headline(canvas.theme.accent(spinner()), label, elapsed(startedMs), canvas),
        ...outputLines(output?.text() ?? "").slice(-LIVE_LINES).map((line) => `  ${canvas.theme.dim(clean(line))}`)
      ])
  }
}
