/** The one fold from a session's log to what a person sees. It looks at each event once. Front ends only draw its result. */
import type { Event, EventOf, Prompt } from "../session/Event.ts"
import type { Todo } from "../session/todos.ts"
import { asCutOff } from "./callState.ts"
import { makeContextSize } from "./contextSize.ts"
import type { Change, Item, TaskItem } from "./items.ts"
import { makeThread, type Thread } from "./thread.ts"

export interface Timeline {
  /** Takes the log's events in order. Gives what changed, for a front end that draws as it goes. */
  add(event: Event, position: number): ReadonlyArray<Change>
  /** It is the same object until one of its parts changes. */
  summary(): Summary
  /** For a front end that draws the whole. Later events leave it as it is. */
  snapshot(): Snapshot
}

export interface Summary {
  readonly sessionId: string | undefined
  /** Its first prompt, undone or not. */
  readonly firstPrompt?: string
  readonly model: string | undefined
  /** What the user has typed during a run, and the model has yet to be given. */
  readonly queued: ReadonlyArray<Prompt>
  /** Those of the prompts and commands that have arrived, undone or not. */
  readonly keys: ReadonlyArray<string>
  /** What the user has chosen for this session in place of the settings. */
  readonly chosen: Omit<EventOf<"choice">, "type"> & { readonly effort?: EventOf<"effort">["effort"] }
  readonly redoable: number
  /** Of every request, undone or not: it has been paid for. */
  readonly spent: { readonly input: number; readonly cached: number; readonly output: number; readonly cost: number }
  readonly contextTokens: number
}

export interface Snapshot extends Summary {
  /** What was undone lies within the `undo` item that took it back. */
  readonly items: ReadonlyArray<Item>
  readonly todos: ReadonlyArray<Todo>
  readonly planning: boolean
}

export const makeTimeline = (): Timeline => {
  const main = makeThread()
  const tasks = new Map<string, { readonly thread: Thread; item: TaskItem }>()
  const contextSize = makeContextSize()
  let summary = AT_FIRST

  const addToTask = ({ event, role, task }: EventOf<"subagent">, position: number): ReadonlyArray<Change> => {
    const known = tasks.get(task)
    if (!known) {
      if (event.type !== "user") return []
      const item: TaskItem = { type: "task", position, task, role, description: event.text, items: [] }
      tasks.set(task, { thread: makeThread(), item })
      return [main.push(item)]
    }
    if (event.type === "done") {
      tasks.delete(task)
      const items = known.item.items.map(asCutOff)
      return [{ type: "task_ended", item: main.replace({ ...known.item, items, outcome: event.outcome }) }]
    }
    const changes = known.thread.add(event, position)
    if (changes.length > 0) known.item = main.replace({ ...known.item, items: [...known.thread.items()] })
    return changes.map((change) => ({ ...change, task: known.item }))
  }

  return {
    add(event, position) {
      summary = summarize(summary, event)
      if ("key" in event && event.key) summary = { ...summary, keys: [...summary.keys, event.key] }
      const contextTokens = contextSize(event, position)
      if (contextTokens !== summary.contextTokens) summary = { ...summary, contextTokens }
      // One that goes on after all is drawn anew from `tasks`.
      if (endsTasks(event)) tasks.forEach(({ item }) => main.replace(asCutOff(item)))
      return event.type === "subagent" ? addToTask(event, position) : main.add(event, position)
    },
    summary: () => summary,
    snapshot() {
      const items = [...main.items()]
      const todos = items.findLast((item) => item.type === "plan")?.todos ?? []
      const planning = items.findLast((item) => item.type === "mode")?.planning ?? false
      return { ...summary, items, todos, planning }
    }
  }
}

const endsTasks = (event: Event) => event.type === "resume" || (event.type === "done" && event.outcome !== "completed")

const AT_FIRST: Summary = {
  sessionId: undefined,
  model: undefined,
  queued: [],
  keys: [],
  chosen: {},
  redoable: 0,
  spent: { input: 0, cached: 0, output: 0, cost: 0 },
  contextTokens: 0
}

const summarize = (before: Summary, event: Event): Summary => {
  switch (event.type) {
    case "session":
      return { ...before, sessionId: event.id, model: event.model }
    case "model":
      return { ...before, model: event.model }
    case "choice": {
      const { type: _type, ...choice } = event
      return { ...before, chosen: { ...before.chosen, ...choice } }
    }
    case "effort":
      return event.byDefault ? before : { ...before, chosen: { ...before.chosen, effort: event.effort } }
    case "steer":
      return { ...before, queued: [...before.queued, event] }
    case "user":
      return {
        firstPrompt: event.text,
        ...before,
        redoable: 0,
        queued: event.steering ? before.queued.slice(1) : before.queued
      }
    case "resume":
      return event.retry ? { ...before, redoable: 0 } : before
    case "warning":
      return event.steering ? { ...before, queued: before.queued.slice(1) } : before
    case "undo":
      return { ...before, redoable: before.redoable + 1 }
    case "redo":
      return { ...before, redoable: Math.max(0, before.redoable - 1) }
    case "usage":
      return {
        ...before,
        spent: {
          input: before.spent.input + event.input,
          cached: before.spent.cached + event.cachedInput,
          output: before.spent.output + event.output,
          cost: before.spent.cost + (event.cost ?? 0)
        }
      }
    default:
      return before
  }
}
