import { formatTodos, SessionLog, type Todo, Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"

const MAX_TODOS = 200
const line = Schema.String.check(Schema.isMaxLength(1000))

export const todoWrite = Tool.make({
  name: "todo_write",
  kind: "think",
  description:
    "Keep a todo list for work of several steps. Replaces the list, or with merge adds and updates items by id. " +
    "The user sees it, and it outlasts compaction.",
  input: Schema.Struct({
    todos: Schema.Array(Schema.Struct({
      id: Schema.optionalKey(Schema.Union([line, Schema.Int])),
      subject: Schema.optionalKey(line.annotate({ description: "Needed, unless merge updates an item" })),
      status: Schema.Literals(["pending", "in_progress", "completed", "cancelled"]),
      priority: Schema.optionalKey(Schema.Literals(["high", "medium", "low"])),
      active_form: Schema.optionalKey(
        line.annotate({ description: 'Shown while in progress, such as "Running tests"' })
      )
    })),
    merge: Schema.optionalKey(Schema.Boolean)
  }),
  // It changes only the session.
  readOnly: true,
  run: Effect.fnUntraced(function*({ merge, todos: given }) {
    const log = yield* SessionLog
    const todos = new Map((merge ? log.state().todos : []).map((todo) => [todo.id, todo]))
    const taken = new Set([...todos.keys(), ...given.map(({ id }) => String(id ?? "").trim())])
    const seen = new Set<string>()
    const refuse = (problem: string) => new ToolFailure({ message: `${problem} The list is as it was.` })
    if (given.length > MAX_TODOS) return yield* refuse(`A list may have ${MAX_TODOS} items.`)

    for (const { active_form: activeForm, id: wanted, priority, status, subject: written } of given) {
      const text = written?.replace(/\s+/g, " ").trim()
      let id = String(wanted ?? "").trim() ||
        [...todos.values()].find((todo) => todo.subject === text && !seen.has(todo.id))?.id
      for (let number = 1; id === undefined; number++) if (!taken.has(`${number}`)) id = `${number}`
      const subject = text || todos.get(id)?.subject
      if (subject === undefined) return yield* refuse(`Item ${id} is new, and needs a subject.`)
      if (seen.has(id)) return yield* refuse(`Two items have the id ${id}.`)
      for (const set of [seen, taken]) set.add(id)
      todos.set(
        id,
        {
          ...todos.get(id),
          id,
          subject,
          status,
          ...(priority && { priority }),
          ...(activeForm && { activeForm })
        } satisfies Todo
      )
    }
    if (todos.size > MAX_TODOS) return yield* refuse(`A list may have ${MAX_TODOS} items.`)
    yield* log.append({ type: "plan", todos: [...todos.values()] })
    return formatTodos([...todos.values()]) || "The list is empty."
  })
})
