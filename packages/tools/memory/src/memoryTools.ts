import { clip, Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"
import { type Memory, MemoryStore } from "./MemoryStore.ts"
import { contentKey } from "./planSave.ts"

const MAX_CONTENT_LENGTH = 4000
const MAX_RESULTS = 10

const Label = Schema.optionalKey(Schema.String.check(Schema.isMaxLength(120)))

const remember = Tool.make({
  name: "remember",
  readOnly: false,
  description: "Save a fact to memory for later sessions: a decision, a preference, or something that was hard to " +
    "find out. One fact a call. No secrets, and nothing that the code already says.",
  input: Schema.Struct({
    content: Schema.String,
    title: Label,
    category: Label,
    scope: Schema.optionalKey(
      Schema.Literals(["project", "user"]).annotate({ description: "project by default; user is for every project" })
    ),
    id: Schema.optionalKey(Schema.String.annotate({ description: "The memory to update" }))
  }),
  // An update loses what was there, and a memory of the user's reaches the prompt in other projects.
  access: ({ id, scope }) => ({ harmless: id === undefined && scope !== "user" }),
  run: Effect.fnUntraced(function*(draft) {
    if (contentKey(draft.content) === "" || draft.content.length > MAX_CONTENT_LENGTH) {
      return yield* new ToolFailure({
        message: `A memory holds 1 to ${MAX_CONTENT_LENGTH} characters of text. Save one fact at a time.`
      })
    }
    const saved = yield* (yield* MemoryStore).save(draft)
    if (saved === undefined) return yield* unknownId(draft.id ?? "")
    const which = `${saved.memory.scope} memory ${saved.memory.id}`
    return saved.outcome === "known"
      ? `Nothing changed: ${which} already says that.`
      : `${saved.outcome === "added" ? "Saved" : "Updated"} ${which}.`
  })
})

const recall = Tool.make({
  name: "recall",
  kind: "search",
  readOnly: true,
  description: "Search the memory saved in this and earlier sessions, by words. An empty query gives the latest.",
  input: Schema.Struct({ query: Schema.String }),
  run: Effect.fnUntraced(function*({ query }) {
    const found = yield* (yield* MemoryStore).search(query.trim() === "*" ? "" : query, MAX_RESULTS + 1)
    if (found.length === 0) {
      return query.trim() ? "No memory matches. Try other words, or an empty query." : "There are no memories."
    }
    const more = found.length > MAX_RESULTS ? ["[There are more. Use rarer words to reach them.]"] : []
    return [...found.slice(0, MAX_RESULTS).map(describe), ...more].join("\n\n")
  })
})

const forget = Tool.make({
  name: "forget",
  readOnly: false,
  description: "Delete a memory that is wrong or out of date, by its id.",
  input: Schema.Struct({ id: Schema.String }),
  run: Effect.fnUntraced(function*({ id }) {
    const removed = yield* (yield* MemoryStore).remove(id)
    return removed ? `Forgot ${describe(removed)}` : yield* unknownId(id)
  })
})

export const memoryTools: ReadonlyArray<Tool.Tool<MemoryStore>> = [remember, recall, forget]

const describe = ({ category, content, id, scope, title }: Memory) =>
  `${id} (${category ? `${scope}, ${category}` : scope})${title && ` ${title}`}\n${content}`

const unknownId = (id: string) =>
  new ToolFailure({
    message: `No memory has the id "${clip(id, 60)}". Find its id with recall, or remember a new one without an id.`
  })
