export interface Todo {
  readonly id: string
  readonly subject: string
  readonly status: "pending" | "in_progress" | "completed" | "cancelled"
  readonly priority?: "high" | "medium" | "low"
  /** What to show while it is in progress, such as "Running the tests". */
  readonly activeForm?: string
}

export const formatTodos = (todos: ReadonlyArray<Todo>): string =>
  todos.map(({ id, priority, status, subject }) => `${id}. [${status}] ${subject}${priority ? ` (${priority})` : ""}`)
    .join("\n")
