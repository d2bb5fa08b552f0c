import type * as Schemas from "./schema.ts"

export type Todo = typeof Schemas.Todo.Type

export const formatTodos = (todos: ReadonlyArray<Todo>): string =>
  todos.map(({ id, priority, status, subject }) => `${id}. [${status}] ${subject}${priority ? ` (${priority})` : ""}`)
    .join("\n")
