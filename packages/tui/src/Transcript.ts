/** Draws the changes of a session's timeline. What is final is printed once, and what is under way is redrawn. */
import { type EventOf, plural, type Prompt, type Remedy, type Todo } from "@mortise/core"
import {
  adviceLines,
  type CallItem,
  type Change,
  describePruning,
  describeRetry,
  describeRevert,
  formatWait,
  isWorrying,
  type Item,
  outcomeOf,
  reasonOf,
  type ShownResult,
  type TaskItem,
  waitLeftMs
} from "@mortise/core/display"
import { AT_PROMPT, describeRewound, looseRemarks, titleOf } from "@mortise/frontend"
import type { Rewound } from "@mortise/sdk"
import { elapsed, makeCalls, spinner } from "./Calls.ts"
import { makeDiffs } from "./Diffs.ts"
import { makeOutput } from "./Output.ts"
import type { Highlighter } from "./render/highlight.ts"
import { clean, oneLine, truncate, wrap } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"
import { makeReply } from "./Reply.ts"
import { makeTasks, taskTitle } from "./Tasks.ts"
import type { Ui } from "./Ui.ts"

export type Transcript = ReturnType<typeof makeTranscript>

export interface Working {
  readonly label: string
  readonly sinceMs: number
}

const MAX_PROMPT_LINES = 12
const REMEDIES: Record<Remedy, string> = {
  model: "/model lists the models, and changes to another.",
  key: "/model can set up the provider with another key.",
  undo: "/undo takes the turn back.",
  doctor: '"mortise doctor" checks the set-up.',
  max_steps: "The setting maxSteps raises the limit.",
  max_cost: "To raise the limit, start Mortise again with --continue and --max-cost.",
  output_limit: "The setting maxOutputTokens raises the limit.",
  stall_timeout: "To raise that, start Mortise again with --continue and --stall-timeout.",
  retry: "/retry goes on from here."
}

export const makeTranscript = (ui: Ui, highlighter: () => Highlighter | undefined) => {
  const output = makeOutput(ui)
  const reply = makeReply(output, highlighter)
  const diffs = makeDiffs(output, highlighter)
  const calls = makeCalls()
  const tasks = makeTasks()
  let todos: ReadonlyArray<Todo> = []
  /** The call that has last asked for approval, by the sub-agent that made it. */
  const asking = new Map<string, CallItem>()
  /** The latest, of the agent or of a sub-agent. */
  let retry: EventOf<"retry"> | undefined
  let openQuestions = 0
  const heldBack: Array<Change> = []

  const drawItem = (item: Item) => {
    switch (item.type) {
      case "user":
        return output.block(promptLines(item, output.canvas()))
      case "call":
        if (!isQuiet(item)) calls.begin(item)
        return
      case "task":
        return tasks.update(item)
      case "plan":
        todos = item.todos
        return output.block(todos.map((todo) => todoLine(todo, output.canvas())))
      case "retry":
        return output.say(describeRetry(item), "warn")
      case "warning":
        return output.say(item.message, "warn")
      case "error":
        output.say(item.message, "bad")
        return item.advice ? output.say(adviceLines(item, REMEDIES).join("\n")) : undefined
      case "compaction":
        return output.say(
          `Compacted the conversation from about ${item.tokensBefore} tokens to ${item.tokensAfter}.`,
          "dim"
        )
      case "pruning":
        return output.say(describePruning(item), "dim")
      case "revert":
        return output.say(`${describeRevert(item)}.`)
      case "facts":
        return output.say(item.text, isWorrying(item) ? "warn" : "dim")
      case "done":
        if (item.outcome === "interrupted") output.say("Interrupted.", "warn")
        return
      default:
    }
  }

  const drawResult = (call: CallItem, result: ShownResult) => {
    if (isQuiet(call)) return
    const hasDiff = call.files !== undefined
    if (!hasDiff) output.foldText(result.content)
    output.entry(calls.end(call, result, output.canvas()), { isAttached: hasDiff })
  }

  const drawOwn = (change: Change) => {
    switch (change.type) {
      case "added":
        return drawItem(change.item)
      case "piece":
        return reply.add(change.item, change.delta)
      case "ended":
        return reply.end()
      case "decided":
        return isQuiet(change.item) ? undefined : calls.start(change.item)
      case "finished":
        return drawResult(change.item, change.result)
      case "task_ended":
        return output.entry([tasks.end(change.item, output.canvas())])
      default:
    }
  }

  const sayNotApplied = (call: CallItem) =>
    output.say(`${titleOf(call.label)}: ${outcomeOf(call)}. ${reasonOf(call).slice(0, 300)}`.trimEnd(), "bad")

  /** Of a sub-agent's work, only what it changes is printed. */
  const drawInTask = (change: Change, task: TaskItem) => {
    tasks.update(task)
    if (change.item.type === "retry") output.say(`${taskTitle(task)}: ${describeRetry(change.item)}`, "warn")
    if (change.type === "finished" && change.item.files && change.item.state !== "done") sayNotApplied(change.item)
  }

  const draw = (change: Change) => {
    if (change.item.type === "retry") retry = change.item
    if (change.item.type === "done") retry = undefined
    const remarks = looseRemarks(change)
    if (remarks.length > 0) output.say(remarks.join("\n"), "warn")
    if (change.type === "previewed") diffs.show(change.item, change.files, change.task)
    if (change.type === "decided" || change.type === "finished") diffs.settle(change.item, change.task)
    if (change.task) drawInTask(change, change.task)
    else drawOwn(change)
  }

  const workingLine = ({ label, sinceMs }: Working, { theme }: Canvas) => {
    const todo = todos.find(({ status }) => status === "in_progress")
    let doing = label
    const leftMs = retry ? waitLeftMs(retry, Date.now()) : 0
    if (leftMs > 0) doing = `Trying again in ${formatWait(leftMs)}`
    else if (reply.isThinking()) doing = "Thinking"
    else if (label === "Working" && todo) doing = oneLine(todo.activeForm ?? todo.subject)
    const mark = calls.isBusy() ? " " : theme.accent(spinner())
    return `${mark} ${theme.dim(`${doing} · ${elapsed(sinceMs)} · esc interrupts`)}`
  }

  return {
    see(change: Change) {
      if (change.type === "asked") asking.set(change.task?.task ?? "", change.item)
      if (openQuestions > 0) heldBack.push(change)
      else draw(change)
    },

    /** Nothing of the past is still at work, even if a crash kept its end out of the log. */
    replay(changes: ReadonlyArray<Change>) {
      const unsettled = new Map<number, CallItem>()
      for (const change of changes) {
        draw(change)
        const { item } = change
        const isShown = item.type === "call" && (change.task ? item.files !== undefined : !isQuiet(item))
        if (isShown && !item.result) unsettled.set(item.position, item)
        else unsettled.delete(item.position)
      }
      reply.end()
      for (const call of unsettled.values()) sayNotApplied({ ...call, state: "cut_off" })
      calls.clear()
      tasks.clear()
    },

    /** What other agents do meanwhile must not come between a question and what it is about. */
    async holding<A>(ask: () => Promise<A> | A): Promise<A> {
      openQuestions++
      try {
        return await ask()
      } finally {
        openQuestions--
        if (openQuestions === 0) heldBack.splice(0).forEach(draw)
      }
    },

    /** Says whose question it is, if several agents are at work. */
    asker(task: string | undefined): string {
      const name = tasks.nameOf(task)
      const call = asking.get(task ?? "")
      return name && call ? `${name} · ${truncate(oneLine(titleOf(call.label)), 60)}` : ""
    },

    rewound: (verb: "undo" | "redo", rewound: Rewound) =>
      output.say(describeRewound(verb, rewound, AT_PROMPT), rewound.conflicts.length > 0 ? "warn" : undefined),
    write: calls.write,
    showWhole: diffs.showWhole,
    unfold: output.unfold,

    live(canvas: Canvas, working: Working | undefined): Array<string> {
      const lines = [...calls.live(canvas), ...tasks.live(canvas)]
      if (working) lines.push(workingLine(working, canvas))
      return [...reply.live(canvas), ...lines.length > 0 ? ["", ...lines] : []]
    }
  }
}

/** A direct call reads what a prompt mentions, or else applies a sub-agent's work or runs the command of `until`. */
const isQuiet = ({ direct, label, until }: CallItem) => direct && label.kind !== "edit" && !until

const promptLines = ({ images, text }: Prompt, { columns, theme }: Canvas) => {
  const rows = clean(text).trim().split("\n")
  const lines = rows.slice(0, MAX_PROMPT_LINES).flatMap((row) => wrap(theme.bold(row.slice(0, 4000)), columns - 3))
  if (rows.length > MAX_PROMPT_LINES) lines.push(theme.dim(`… ${plural(rows.length - MAX_PROMPT_LINES, "more line")}`))
  if (images) lines.push(theme.dim(`with ${plural(images.length, "image")}`))
  return lines.map((line, index) => `${index === 0 ? theme.accent("›") : " "} ${line}`)
}

const todoLine = ({ status, subject }: Todo, { columns, theme }: Canvas) => {
  const text = truncate(oneLine(subject), columns - 5)
  if (status === "in_progress") return `  ${theme.accent("▶")} ${theme.bold(text)}`
  if (status === "pending") return `  ○ ${text}`
  return `  ${status === "completed" ? theme.good("✓") : theme.dim("–")} ${theme.dim(text)}`
}
