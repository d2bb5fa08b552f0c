/** Folds a session's events into what the page shows. It looks at each once, and replaces only the items that change. */
import type { Decision, Event, FileDiff, Todo, ToolResult } from "@mortise/core"

type Of<Type extends Event["type"]> = Event & { readonly type: Type }

export interface Call extends Of<"tool_call"> {
  readonly files?: ReadonlyArray<FileDiff>
  readonly decision?: Decision
  readonly result?: ToolResult
}

export interface Task {
  readonly type: "task"
  readonly task: string
  readonly role: string | undefined
  readonly description: string
  readonly items: ReadonlyArray<Item>
  readonly outcome?: Of<"done">["outcome"]
}

/** `position` is that of the event which began the item. */
export type Item =
  & { readonly position: number }
  & (
    | Call
    | Task
    /** A `cut` one never ended properly, so the model does not know of it. */
    | { readonly type: "text" | "reasoning"; readonly text: string; readonly state: "open" | "whole" | "cut" }
    | { readonly type: "undo"; readonly files: Of<"undo">["files"]; readonly items: ReadonlyArray<Item> }
    | { readonly type: "redo"; readonly files: Of<"undo">["files"] }
    | Of<
      "user" | "warning" | "error" | "retry" | "compaction" | "plan" | "mode" | "model" | "checkpoint" | "page" | "done"
    >
  )

export interface Transcript {
  readonly items: ReadonlyArray<Item>
  readonly model: string | undefined
  readonly todos: ReadonlyArray<Todo>
  readonly planning: boolean
  readonly redoable: number
  /** Of every request, undone or not: it has been paid for. */
  readonly spent: { readonly input: number; readonly cached: number; readonly output: number; readonly cost: number }
  readonly contextTokens: number
}

export const EMPTY: Transcript = {
  items: [],
  model: undefined,
  todos: [],
  planning: false,
  redoable: 0,
  spent: { input: 0, cached: 0, output: 0, cost: 0 },
  contextTokens: 0
}

export const advance = (
  before: Transcript,
  events: Iterable<readonly [position: number, event: Event]>
): Transcript => {
  const items = [...before.items]
  let { contextTokens, model, redoable, spent } = before
  for (const [position, event] of events) {
    add(items, event, position)
    if (event.type === "session" || event.type === "model") model = event.model
    if (event.type === "user") redoable = 0
    if (event.type === "undo" || event.type === "redo") redoable += event.type === "undo" ? 1 : -1
    if (event.type === "compaction") contextTokens = event.tokensAfter
    if (event.type !== "usage") continue
    if (event.source === undefined) contextTokens = event.input + event.output
    spent = {
      input: spent.input + event.input,
      cached: spent.cached + event.cachedInput,
      output: spent.output + event.output,
      cost: spent.cost + (event.cost ?? 0)
    }
  }
  const todos = items.findLast((item) => item.type === "plan")?.todos ?? []
  const planning = items.findLast((item) => item.type === "mode")?.planning ?? false
  return { items, model, todos, planning, redoable, spent, contextTokens }
}

export const findTask = (items: ReadonlyArray<Item>, task: string): Task | undefined =>
  items.findLast((item): item is Item & Task => item.type === "task" && item.task === task)

/** Servers reuse the ids of calls, so the latest is meant. */
export const findCall = (items: ReadonlyArray<Item>, id: string, task?: string): Call | undefined =>
  (task === undefined ? items : findTask(items, task)?.items)
    ?.findLast((item): item is Item & Call => item.type === "tool_call" && item.id === id)

const add = (items: Array<Item>, event: Event, position: number): void => {
  const amendCall = (id: string, change: Partial<Call>) => {
    const index = items.findLastIndex((item) => item.type === "tool_call" && item.id === id)
    const call = items[index]
    if (call?.type === "tool_call") items[index] = { ...call, ...change }
  }
  /** Other things, such as a background task's calls, may come in the middle of a reply. */
  const endReply = (state: "whole" | "cut" | "void") => {
    for (let index = items.length - 1; index >= 0 && items[index]?.type !== "user"; index--) {
      const item = items[index]
      if (item?.type !== "text" && item?.type !== "reasoning") continue
      if (item.state !== "open") return
      if (state === "void") items.splice(index, 1)
      else items[index] = { ...item, state }
    }
  }

  switch (event.type) {
    case "text":
    case "reasoning": {
      const index = items.findLastIndex(({ type }) => type === "text" || type === "reasoning" || type === "user")
      const last = items[index]
      if (last?.type === event.type && last.state === "open") items[index] = { ...last, text: last.text + event.delta }
      else if (event.delta.trim() !== "") items.push({ type: event.type, position, text: event.delta, state: "open" })
      return
    }
    case "reply":
      return endReply("whole")
    case "retry":
      endReply("void")
      // One line tells of a run of failures.
      if (items.at(-1)?.type === "retry") items.pop()
      return void items.push({ ...event, position })
    case "user":
    case "done":
      endReply("cut")
      return void items.push({ ...event, position })
    case "preview":
      return amendCall(event.id, { files: event.files })
    case "decision":
      return amendCall(event.id, { decision: event })
    case "tool_result":
      return amendCall(event.id, { result: event })
    case "subagent":
      return addToTask(items, event, position)
    case "undo": {
      const undone = items.splice(items.findLastIndex((item) => item.position < event.to) + 1)
      return void items.push({ type: "undo", position, files: event.files, items: undone })
    }
    case "redo": {
      const index = items.findLastIndex(({ type }) => type === "undo")
      const undo = items[index]
      if (undo?.type !== "undo") return
      const since = items.splice(index).slice(1)
      for (const item of [...undo.items, ...since]) items.push(item)
      return void items.push({ type: "redo", position, files: event.files })
    }
    case "notice":
      if (event.topic === "feedback") items.push({ type: "warning", position, message: event.text })
      return
    case "session":
    case "usage":
      return
    default:
      items.push({ ...event, position })
  }
}

const addToTask = (items: Array<Item>, { event, role, task }: Of<"subagent">, position: number) => {
  const index = items.findLastIndex((item) => item.type === "task" && item.task === task)
  const known = items[index]
  if (event.type === "user" && !event.steering) {
    return void items.push({ type: "task", position, task, role, description: event.text, items: [] })
  }
  if (known?.type !== "task") return
  const inner = [...known.items]
  if (event.type !== "done") add(inner, event, position)
  items[index] = { ...known, items: inner, ...(event.type === "done" && { outcome: event.outcome }) }
}
