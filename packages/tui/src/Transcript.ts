/** Turns the session's log into what the user sees. It knows nothing but events. */
import { type ErrorKind, type Event, type FileDiff, plural, type Todo } from "@mortise/core"
import { AT_PROMPT, describeRewound, feedbackIn, titleOf } from "@mortise/frontend"
import type { Rewound } from "@mortise/sdk"
import { elapsed, makeCalls, spinner } from "./Calls.ts"
import { diffCard } from "./render/diffCard.ts"
import type { Highlighter } from "./render/highlight.ts"
import { makeMarkdownStream } from "./render/markdown.ts"
import { splitDiff } from "./render/splitDiff.ts"
import { clean, oneLine, truncate, wrap } from "./render/text.ts"
import type { Canvas } from "./render/theme.ts"
import type { Ui } from "./Ui.ts"

export type Transcript = ReturnType<typeof makeTranscript>

const MAX_DIFF_LINES = 2000
const MAX_PROMPT_LINES = 12
const ADVICE: Partial<Record<ErrorKind, string>> = {
  auth: "\n/model can set up the provider with another key.",
  unknown_model: "\n/model lists the models."
}

export const makeTranscript = (ui: Ui, highlighter: () => Highlighter | undefined) => {
  const { canvas, print } = ui.screen
  const calls = makeCalls()
  const tasks = new Map<string, { readonly title: string; readonly startedMs: number; doing: string; count: number }>()
  /** By call: diffs that were cut short, and results that a diff or a list has shown already. */
  const [cut, shown] = [new Map<string, ReadonlyArray<FileDiff>>(), new Set<string>()]
  /** Diffs whose calls have yet to be decided. One is shown again for approval if another has come since. */
  const previews = new Map<string, ReadonlyArray<FileDiff>>()
  /** Calls that read what a prompt mentions. They come before it, or in the middle of a reply. */
  const direct = new Set<string>()
  let lastCard = ""
  let reply: ReturnType<typeof makeMarkdownStream> | undefined
  let thought: { text: string; readonly startedMs: number } | undefined
  let todos: ReadonlyArray<Todo> = []
  let isListing = false
  /** What ctrl+o shows, the latest last. */
  let folded: Array<() => Iterable<string>> = []

  const fold = (show: () => Iterable<string>) => void (folded = [...folded.slice(-19), show])
  const plain = (text: string) => () => ["", ...clean(text).trimEnd().split("\n").map(canvas().theme.dim)]
  /** Calls follow one another closely. Anything else stands apart. */
  const block = (lines: ReadonlyArray<string>, isListed = false) => {
    print(isListed && isListing ? lines : ["", ...lines])
    isListing = isListed
  }
  const say: Ui["say"] = (...args) => {
    ui.say(...args)
    isListing = false
  }

  const endThought = () => {
    if (!thought) return
    const took = Date.now() - thought.startedMs >= 100 ? ` for ${elapsed(thought.startedMs)}` : ""
    block([canvas().theme.dim(`▸ Thought${took} (ctrl+o)`)])
    fold(plain(thought.text))
    thought = undefined
  }
  const endReply = () => {
    endThought()
    if (reply) print(reply.end(prose(canvas())))
    reply = undefined
  }

  const heading = (task: string) => {
    const title = tasks.get(task)?.title
    block(title === undefined ? [] : [canvas().theme.dim(truncate(`◇ ${title}`, canvas().columns - 1))])
  }
  const showDiff = (id: string, files: ReadonlyArray<FileDiff>, task = "") => {
    const key = lastCard = task + id
    const { head, rest } = splitDiff(files, MAX_DIFF_LINES)
    previews.set(key, files)
    heading(task)
    print(diffCard(head, canvas(), highlighter()))
    if (rest.length > 0) cut.set(key, rest)
    shown.add(key)
  }
  const foldDiff = (key: string) => {
    const rest = cut.get(key)
    previews.delete(key)
    if (!rest) return
    cut.delete(key)
    const lines = rest.flatMap(({ hunks }) => hunks).reduce((sum, hunk) => sum + hunk.lines.length, 0)
    print([canvas().theme.warn(`… ${plural(lines, "more line")} of this change (ctrl+o)`)])
    fold(() => diffCard(rest, canvas(), highlighter()))
  }

  const seeTask = (task: string, role: string | undefined, event: Event) => {
    const { theme } = canvas()
    if (event.type === "user" && !tasks.has(task)) {
      tasks.set(task, {
        title: `${role ?? "task"}: ${truncate(oneLine(event.text.slice(0, 200)), 40)}`,
        startedMs: Date.now(),
        doing: "",
        count: 0
      })
    }
    const known = tasks.get(task)
    if (event.type === "preview") showDiff(event.id, event.files, task)
    if (event.type === "decision") foldDiff(task + event.id)
    if (event.type === "tool_result" && shown.delete(task + event.id) && event.isError) {
      say(`Not applied: ${event.content.slice(0, 300)}`, "bad")
    }
    if (known && event.type === "tool_call") {
      ;[known.doing, known.count] = [oneLine(titleOf(event.name, event.arguments)), known.count + 1]
    }
    if (!known || event.type !== "done") return
    tasks.delete(task)
    const mark = event.outcome === "completed" ? theme.good("◆") : theme.bad("✗")
    block([
      `${mark} ${known.title}${
        theme.dim(` · ${event.outcome} · ${plural(known.count, "call")} · ${elapsed(known.startedMs)}`)
      }`
    ], true)
  }

  const see = (event: Event): void => {
    const { columns, theme } = canvas()
    const feedback = feedbackIn(event)
    if (feedback.length > 0) say(feedback.join("\n"), "warn")
    switch (event.type) {
      case "user": {
        endReply()
        const rows = clean(event.text).trim().split("\n")
        const kept = rows.slice(0, MAX_PROMPT_LINES).flatMap((row) => wrap(theme.bold(row.slice(0, 4000)), columns - 3))
        const more = rows.length > MAX_PROMPT_LINES
          ? [theme.dim(`… ${plural(rows.length - MAX_PROMPT_LINES, "more line")}`)]
          : []
        const images = event.images ? [theme.dim(`with ${plural(event.images.length, "image")}`)] : []
        return block(
          [...kept, ...more, ...images].map((row, index) => `${index === 0 ? theme.accent("›") : " "} ${row}`)
        )
      }
      case "reasoning":
        thought ??= { text: "", startedMs: Date.now() }
        thought.text += event.delta
        return
      case "text":
        if (!reply && event.delta.trim() === "") return
        endThought()
        if (!reply) block([])
        return print((reply ??= makeMarkdownStream(highlighter())).push(event.delta, prose(canvas())))
      case "reply":
        return endReply()
      case "tool_call":
        return event.direct ? void direct.add(event.id) : calls.begin(event.id, event.name, event.arguments)
      case "preview":
        return showDiff(event.id, event.files)
      case "decision":
        calls.start(event.id)
        return foldDiff(event.id)
      case "tool_result":
        if (direct.delete(event.id)) return
        foldDiff(event.id)
        if (!shown.has(event.id)) fold(plain(event.content))
        isListing ||= shown.has(event.id)
        return block(calls.end(event.id, event, shown.delete(event.id), canvas()), true)
      case "plan":
        todos = event.todos
        return block(todos.map((todo) => todoLine(todo, canvas())))
      case "subagent":
        return seeTask(event.task, event.role, event.event)
      case "retry":
        endReply()
        return say(
          `${event.message} Trying again${event.delayMs > 0 ? ` in ${(event.delayMs / 1000).toFixed(1)} s` : ""}.`,
          "warn"
        )
      case "warning":
        return say(event.message, "warn")
      case "error":
        endReply()
        return say(event.message + (ADVICE[event.kind] ?? ""), "bad")
      case "compaction":
        return say(`Compacted the conversation from about ${event.tokensBefore} tokens to ${event.tokensAfter}.`, "dim")
      case "done":
        endReply()
        return event.outcome === "interrupted" ? say("Interrupted.", "warn") : undefined
      default:
    }
  }

  let questions = 0
  const held: Array<Event> = []

  return {
    see: (event: Event) => (questions > 0 ? void held.push(event) : see(event)),
    /** What other agents do meanwhile must not come between a question and what it is about. */
    holding: async <A>(ask: () => Promise<A> | A) => {
      questions++
      try {
        return await ask()
      } finally {
        if (--questions === 0) held.splice(0).forEach(see)
      }
    },
    write: calls.write,
    rewound: (verb: "undo" | "redo", rewound: Rewound) =>
      say(describeRewound(verb, rewound, AT_PROMPT), rewound.conflicts.length > 0 ? "warn" : undefined),
    /** Nobody is asked to approve what they have not been shown. */
    showWhole(id: string, task = "") {
      const key = task + id
      const rest = key === lastCard ? cut.get(key) : previews.get(key)
      if (rest && key !== lastCard) heading(task)
      if (rest) print(diffCard(rest, canvas(), highlighter()))
      cut.delete(key)
      lastCard = key
    },
    /** Says whose question it is, if several agents are at work. */
    asker: (task: string | undefined, name: string, input: unknown) =>
      tasks.size === 0 ?
        "" :
        `${tasks.get(task ?? "")?.title ?? "The agent"} · ${truncate(oneLine(titleOf(name, input)), 60)}`,
    /** Nothing of the past is still at work, even if a crash kept its end out of the log. */
    replay(events: ReadonlyArray<Event>) {
      events.forEach(see)
      endReply()
      tasks.clear()
    },
    unfold: () => print(folded.pop()?.() ?? []),

    live(now: Canvas, working: { readonly label: string; readonly sinceMs: number } | undefined): Array<string> {
      const { theme } = now
      const doing = todos.find(({ status }) => status === "in_progress")
      const label = thought
        ? "Thinking"
        : working?.label === "Working" && doing
        ? oneLine(doing.activeForm ?? doing.subject)
        : working?.label
      const lines = [
        ...calls.live(now),
        ...[...tasks.values()].map(({ count, doing: call, title }) =>
          `  ${theme.accent("◇")} ${title}${theme.dim(` · ${plural(count, "call")} · ${call}`)}`
        ),
        ...working
          ? [
            `${calls.isBusy() ? " " : theme.accent(spinner())} ${
              theme.dim(`${label} · ${elapsed(working.sinceMs)} · esc interrupts`)
            }`
          ]
          : []
      ]
      return [...reply?.pending(prose(now)) ?? [], ...lines.length > 0 ? ["", ...lines] : []]
    }
  }
}

/** The live region leaves the last column free, and a line must not change when it leaves that region. */
const prose = (canvas: Canvas): Canvas => ({ ...canvas, columns: canvas.columns - 1 })

const todoLine = ({ status, subject }: Todo, { columns, theme }: Canvas) => {
  const text = truncate(oneLine(subject), columns - 5)
  if (status === "in_progress") return `  ${theme.accent("▶")} ${theme.bold(text)}`
  return status === "pending"
    ? `  ○ ${text}`
    : `  ${status === "completed" ? theme.good("✓") : theme.dim("–")} ${theme.dim(text)}`
}
