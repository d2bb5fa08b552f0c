/** The session log's events, for the API's description. The compiler holds them to the type in core. */
import type { Event as Logged } from "@mortise/core"
import { Schema, String as Words } from "effect"
import {
  Array as List,
  Boolean as Flag,
  Int,
  Literals,
  optionalKey as maybe,
  String as Text,
  Struct
} from "effect/Schema"

const Yes = maybe(Schema.Literal(true))

export const Image = Struct({ mediaType: Text, base64: Text }).annotate({ identifier: "Image" })

export const Usage = Struct({
  input: Schema.Finite.annotate({ description: "Tokens, the cached ones included." }),
  cachedInput: Schema.Finite,
  output: Schema.Finite,
  cacheWrite: maybe(Schema.Finite),
  cost: maybe(Schema.Finite.annotate({ description: "In US dollars, where the price is known." }))
}).annotate({ identifier: "Usage" })

export const ToolSpec = Struct({ name: Text, description: Text, parameters: Schema.Record(Text, Schema.Unknown) })

export const ToolResult = Struct({
  isError: Flag,
  content: Text,
  images: maybe(List(Image)),
  exitCode: maybe(Int),
  feedback: maybe(Text.annotate({ description: "The part of `content` that says what the call's changes broke." }))
})
  .annotate({ identifier: "ToolResult" })

const PathNotes = List(Struct({ path: Text, reason: Text }))

export const Restored = Struct({
  restored: List(Text),
  removed: maybe(List(Text)),
  merged: List(Text).annotate({ description: "Restored around a later edit." }),
  git: maybe(List(Struct({ path: Text, change: Text })).annotate({ description: "What was done to each repository." })),
  unsure: maybe(List(Text).annotate({ description: "Changed while a command ran, so perhaps by the user." })),
  conflicts: PathNotes.annotate({ description: "Left alone. They can be tried again." }),
  kept: maybe(PathNotes.annotate({ description: "Left on purpose, as a pushed commit is." })),
  recoveryId: maybe(Text.annotate({ description: "For `mortise recover`." }))
}).annotate({ identifier: "Restored" })

const FileDiff = Struct({
  path: Text,
  status: Literals(["added", "modified", "deleted", "moved"]),
  from: maybe(Text),
  kind: Literals(["text", "binary", "directory", "symlink", "unread"]),
  added: Int,
  removed: Int,
  hunks: List(Struct({
    oldStart: Int,
    newStart: Int,
    lines: List(Struct({ type: Literals(["context", "added", "removed"]), text: Text, unterminated: Yes }))
  }))
}).annotate({ identifier: "FileDiff" })

const Todo = Struct({
  id: Text,
  subject: Text,
  status: Literals(["pending", "in_progress", "completed", "cancelled"]),
  priority: maybe(Literals(["high", "medium", "low"])),
  activeForm: maybe(Text)
}).annotate({ identifier: "Todo" })

const event = <const Type extends string, Fields extends Schema.Struct.Fields>(
  type: Type,
  description: string,
  fields: Fields
) =>
  Struct({ type: Schema.Literal(type), ...fields }).annotate({
    identifier: `${Words.snakeToPascal(type)}Event`,
    description
  })

const rewound = { to: Int, files: Restored }

const OWN = [
  event("session", "Fixes the system prompt and the tools.", {
    version: Int,
    id: Text,
    model: Text,
    system: Text,
    tools: List(ToolSpec),
    instructionsVersion: Text,
    forkedAt: maybe(Int)
  }),
  event("model", "Later replies are this model's.", { model: Text }),
  event("user", "A prompt. It begins a turn, unless it is `steering`.", {
    text: Text,
    attached: maybe(Text),
    images: maybe(List(Image)),
    steering: Yes
  }),
  event("notice", "Something that Mortise tells the model.", { topic: Text, text: Text, version: maybe(Text) }),
  event("warning", "Something that Mortise tells the user.", { message: Text, damaged: Yes }),
  event("text", "A piece of the reply.", { delta: Text }),
  event("reasoning", "A piece of the model's reasoning.", { delta: Text }),
  event("usage", "Of one request.", { ...Usage.fields, source: maybe(Text) }),
  event("reply", "A reply has ended properly. Its calls follow.", {
    finishReason: Literals(["stop", "tool_calls", "length", "content_filter"]),
    providerData: maybe(Schema.Unknown)
  }),
  event("tool_call", "It gets exactly one `tool_result`. A `direct` call is a client's, not the model's.", {
    id: Text,
    name: Text,
    arguments: Schema.Unknown,
    direct: Yes
  }),
  event("retry", "A request failed and will be sent again. Its text and reasoning so far are void.", {
    kind: Text,
    message: Text,
    attempt: Int,
    delayMs: Schema.Finite
  }),
  event("preview", "What a call would change.", { id: Text, files: List(FileDiff) }),
  event("decision", "Whether policy let a call run or go on, and on whose word. A call may have several.", {
    id: Text,
    tool: Text,
    allowed: Flag,
    by: Literals(["profile", "settings", "plan", "approval", "user", "nobody"]),
    reason: Text,
    intent: maybe(Text)
  }),
  event("tool_result", "The end of a call.", { id: Text, ...ToolResult.fields }),
  event("plan", "The whole todo list.", { todos: List(Todo) }),
  event("mode", "Plan mode went on or off.", { planning: Flag, carried: Yes }),
  event("checkpoint", "A named place to undo to.", { name: Text }),
  event("page", "A web page to show to the user.", { url: Text }),
  event("compaction", "From here on, requests hold `text` in place of the messages before `keepFrom`.", {
    reason: Literals(["window", "overflow", "asked"]),
    text: Text,
    keepFrom: Int,
    maxMessageBytes: maybe(Schema.Finite),
    summary: Text,
    tokensBefore: Schema.Finite,
    tokensAfter: Schema.Finite
  }),
  event("undo", "The events from position `to` up to this one are void.", rewound),
  event("redo", "Reverses the latest `undo`.", rewound),
  event("error", "Why the run failed. Its `done` follows.", { kind: Text, message: Text }),
  event("done", "Closes a run, however it ended.", {
    outcome: Literals(["completed", "failed", "interrupted"]),
    steps: Int,
    usage: Usage
  })
] as const

export type Event =
  | (typeof OWN)[number]["Type"]
  | { readonly type: "subagent"; readonly task: string; readonly role?: string; readonly event: Event }

export const Event: Schema.Codec<Event> = Schema.Union([
  ...OWN,
  event("subagent", "An event of a sub-agent's, at any depth.", {
    task: Text,
    role: maybe(Text),
    event: Schema.suspend((): Schema.Codec<Event> => Event)
  })
]).annotate({ identifier: "Event" })

/** Fails to compile when the log gains an event, or changes one, that is not described here. */
export type Described<Each extends Event = Logged> = Each
