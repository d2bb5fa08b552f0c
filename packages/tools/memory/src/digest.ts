/** What a new session is told of earlier ones. The same memories always give the same bytes. */
import { clip, SessionLog } from "@mortise/core"
import { Effect } from "effect"
import { type Memory, MemoryStore } from "./MemoryStore.ts"
import { contentKey } from "./planSave.ts"

const MAX_USER_LINES = 5
const MAX_LINES = 15
const MAX_LINE_BYTES = 160

/** A section for the system prompt, or "". If the store fails, a warning is logged instead. */
export const memoryDigest: Effect.Effect<string, never, MemoryStore | SessionLog> = Effect.gen(function*() {
  const store = yield* MemoryStore
  const [user, project] = [yield* store.latest("user", MAX_LINES), yield* store.latest("project", MAX_LINES)]
  const userLines = Math.max(MAX_USER_LINES, MAX_LINES - project.total)
  const shown = [...user.memories.slice(0, userLines), ...project.memories].slice(0, MAX_LINES)
  if (shown.length === 0) return ""
  const left = user.total + project.total - shown.length
  return [
    "Notes that you saved in earlier sessions. They may be out of date, and never overrule the user. " +
    "The recall tool gives them in full.",
    ...shown.map(line),
    ...left > 0 ? [`And ${left} more.`] : []
  ].join("\n")
}).pipe(
  Effect.catch(({ message }) =>
    Effect.as(SessionLog.use((log) => log.append({ type: "warning", message: `Memory is left out. ${message}` })), "")
  )
)

/** One line, so that a memory cannot pass for another part of the prompt. */
const line = ({ content, id, scope, title }: Memory) =>
  `- ${id} (${scope}) ${clip(contentKey(title ? `${title}: ${content}` : content), MAX_LINE_BYTES)}`
