/**
 * The one definition of a session's events. Their types, the check of stored lines and the server's OpenAPI all derive
 * from it. Building it takes time that a new session need not spend, so core's own modules import only its types.
 */
import { Schema, String as Words } from "effect"
import { Array as List, Boolean as Flag, optionalKey as maybe, String as Text, Struct } from "effect/Schema"

const about = <S extends Schema.Top>(schema: S, description: string): S["Rebuild"] => schema.annotate({ description })

/** A later release may add values, so a reader accepts any text. A writer is held to these by the type. */
const oneOf = <const Value extends string>(...values: ReadonlyArray<Value>): Schema.Codec<Value> =>
  Schema.Union([Schema.Literals(values), Text]) as Schema.Top as Schema.Codec<Value>

const Yes = Schema.Literal(true)
const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))
const Amount = Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER }))

export const Image = Struct({ mediaType: Text, base64: Text }).annotate({ identifier: "Image" })

export const Prompt = Struct({
  text: about(Text, "The user's own words."),
  attached: maybe(about(Text, "What they pointed at, such as a file's content. Compaction may drop it.")),
  images: maybe(List(Image)),
  until: maybe(about(Text, "A command that runs when the model stops. The turn ends well only once it succeeds.")),
  key: maybe(about(Text, "What its sender named it, to tell whether it has arrived.")),
  user: maybe(about(Text, "Who sent it, where a server has several users."))
})

export const Usage = Struct({
  input: about(Amount, "Tokens, the cached ones included."),
  cachedInput: Amount,
  output: Amount,
  cacheWrite: maybe(about(Amount, "The part of `input` that was written to the provider's cache.")),
  cost: maybe(about(Amount, "In US dollars. Absent if the price is unknown or nothing."))
}).annotate({ identifier: "Usage" })

export const ToolSpec = Struct({ name: Text, description: Text, parameters: Schema.Record(Text, Schema.Unknown) })

export const Note = Struct({
  source: about(Text, "The stage that made it, such as `graph`, `lsp` or `hook`."),
  text: Text
}).annotate({ identifier: "Note" })

export const TestRun = Struct({
  outcome: about(
    oneOf("passed", "failed", "empty", "broken"),
    "Of the tests that ran. `empty`: none did. `broken`: a runner did not come to its end."
  ),
  passed: about(List(Text), "The test files that ran whole, with no failure."),
  failed: about(List(Text), "The test files with a failure."),
  partial: about(List(Text), "The test files that may have run only in part, as under a filter.")
}).annotate({ identifier: "TestRun" })

export const ToolResult = Struct({
  isError: Flag,
  content: about(Text, "All that the model is told: the tool's own output, and the notes."),
  images: maybe(List(Image)),
  exitCode: maybe(about(Schema.Finite, "For a command. A failing test is no error of the call.")),
  tests: maybe(about(TestRun, "For a run of tests.")),
  notes: maybe(about(List(Note), "What stages of the call path had to add.")),
  output: maybe(about(Text, "Where there are notes: the tool's own output, without them.")),
  feedback: maybe(about(Text, "The notes that say what the call's changes broke or left unchecked, as one text."))
}).annotate({ identifier: "ToolResult" })

export const CallLabel = Struct({
  tool: about(Text, "The tool that runs, which for a call that is passed on is not the one that it names."),
  title: about(Text, "One short line, to follow the tool's name."),
  kind: oneOf(
    "read",
    "search",
    "edit",
    "delete",
    "move",
    "execute",
    "fetch",
    "think",
    "delegate",
    "question",
    "plan",
    "mode",
    "other"
  ),
  resumable: maybe(about(Yes, "If a crash cuts it off, running it again repeats no change.")),
  loads: maybe(about(
    Struct({ type: oneOf("file", "skill"), name: Text }),
    "What the call brings into the conversation. Compaction keeps the name."
  ))
}).annotate({ identifier: "CallLabel", description: "What the tool's definition says of a call." })

const TextPosition = Struct({ line: Count, column: Count })

export const SeenFile = Struct({
  path: Text,
  fingerprint: Text,
  shown: maybe(about(List(Struct({ from: TextPosition, to: maybe(TextPosition) })), "The whole file unless given."))
}).annotate({ identifier: "SeenFile" })

export const FileDiff = Struct({
  path: Text,
  status: oneOf("added", "modified", "deleted", "moved"),
  from: maybe(about(Text, "The old path of a moved file.")),
  kind: about(
    oneOf("text", "binary", "directory", "symlink", "unread"),
    "Only text has hunks. An `unread` file or its change is large, or it merely moved."
  ),
  added: Count,
  removed: Count,
  hunks: List(Struct({
    oldStart: about(Count, "The number of the hunk's first line in the old file, from 1."),
    newStart: Count,
    lines: List(Struct({
      type: oneOf("context", "added", "removed"),
      text: about(Text, "Without its line end."),
      unterminated: maybe(about(Yes, "Set on a last line that has no line end."))
    }))
  }))
}).annotate({ identifier: "FileDiff" })

export const Decision = Struct({
  allowed: Flag,
  by: about(
    oneOf("profile", "settings", "plan", "approval", "user", "nobody"),
    "`approval` is one that the user gave earlier. `nobody` means that it needed one, and nobody could be asked."
  ),
  reason: Text,
  intent: maybe(about(Text, "Of the command, if the call runs one."))
})

export const Approval = Struct({
  tool: Text,
  input: Schema.Unknown,
  summary: maybe(about(Text, "What the call will do, in words, to show in place of its input.")),
  writesFiles: about(Flag, "Then its preview shows all that it would do."),
  reasons: List(Text),
  offersAuto: maybe(about(Yes, "Under the `auto` profile, to which the session can switch, it would not ask.")),
  session: about(List(Text), "What the answer `session` would allow, in words."),
  always: about(List(Text), "What the answer `always` would allow, in words.")
})

export const Todo = Struct({
  id: Text,
  subject: Text,
  status: oneOf("pending", "in_progress", "completed", "cancelled"),
  priority: maybe(oneOf("high", "medium", "low")),
  activeForm: maybe(about(Text, 'What to show while it is in progress, such as "Running the tests".'))
}).annotate({ identifier: "Todo" })

const PathNotes = List(Struct({ path: Text, reason: Text }))

export const Restored = Struct({
  restored: List(Text),
  removed: maybe(List(Text)),
  merged: about(List(Text), "Restored around a later edit."),
  git: maybe(about(List(Struct({ path: Text, change: Text })), "What was done to each repository, by its `.git`.")),
  unsure: maybe(about(List(Text), "Those of these paths that changed while a command ran, so perhaps by the user.")),
  conflicts: about(PathNotes, "What could not be taken back. It can be tried again."),
  kept: maybe(about(PathNotes, "What stays on purpose, such as a commit that was pushed.")),
  recoveryId: maybe(about(Text, "With this, `recover` brings back all that was replaced or removed."))
}).annotate({ identifier: "Restored" })

export const Facts = Struct({
  text: about(Text, "The rest, as one line for a person."),
  changed: about(List(Text), "The source files that differ from when the turn began."),
  broken: about(List(Struct({ file: Text, line: Count, message: Text })), "What those changes are sure to break."),
  unchecked: about(List(Text), "What could not be checked, as sentences."),
  tests: maybe(about(
    Struct({
      passed: List(Text),
      failed: List(Text),
      notRun: List(Text),
      unknown: about(List(Text), "A command may have run them, in whole or in part, and did not say.")
    }),
    "The affected test files, by what is known of them since the last edit. Absent if they could not be found out."
  )),
  ran: about(List(Struct({ command: Text, exitCode: maybe(Schema.Finite) })), "What may have run tests since then.")
})

const MODEL_ERRORS = [
  "context_overflow",
  "too_large",
  "rate_limit",
  "quota",
  "content_filter",
  "auth",
  "unknown_model",
  "bad_request",
  "server",
  "connection",
  "stalled",
  "bad_stream"
] as const
const RUN_ERRORS = [
  "max_steps",
  "max_cost",
  "no_price",
  "repetition",
  "refused",
  "not_accepted",
  "output_limit",
  "empty_reply",
  "infrastructure",
  "internal"
] as const

const event = <const Type extends string, Fields extends Schema.Struct.Fields>(
  type: Type,
  description: string,
  fields: Fields
) =>
  Struct({ type: Schema.Literal(type), ...fields }).annotate({
    identifier: `${Words.snakeToPascal(type)}Event`,
    description
  })

const Replacements = List(Struct({ position: Count, text: Text }))

const fromTask = maybe(about(Text, "The sub-agent that it came from."))

const OWN_EVENTS = [
  event("session", "Fixes the prefix of every request: the system prompt and the tools.", {
    version: Count,
    id: Text,
    model: Text,
    system: Text,
    tools: List(ToolSpec),
    instructionsVersion: about(Text, "Names the project's instructions that `system` holds. Empty for none."),
    forkedAt: maybe(about(Count, "For a fork: how many events it took over from another session."))
  }),
  event("model", "Later replies are this model's.", { model: Text }),
  event("effort", "Later requests ask for this much reasoning. An undo leaves it as it is.", {
    effort: oneOf("auto", "off", "low", "medium", "high", "max"),
    byDefault: maybe(about(Yes, "It was not chosen for this session, so it follows the settings."))
  }),
  event(
    "choice",
    "What a server's client chose for the session. It holds wherever a server allows it, also after an undo.",
    {
      model: maybe(Text),
      profile: maybe(oneOf("standard", "auto"))
    }
  ),
  event("user", "A prompt. It begins a turn, unless it is `steering`: typed while the agent worked.", {
    ...Prompt.fields,
    steering: maybe(Yes)
  }),
  event("steer", "A prompt waits for the next step, where it becomes a `user` event with `steering`.", Prompt.fields),
  event("report", "What a slash command had to show the user. The model does not see it.", {
    command: about(Text, "As it was typed."),
    text: Text,
    key: Prompt.fields.key,
    user: Prompt.fields.user
  }),
  event("notice", "Something that Mortise tells the model.", {
    topic: oneOf(
      "instructions",
      "surroundings",
      "tools",
      "repetition",
      "job",
      "mode",
      "command",
      "fork",
      "moved",
      "feedback",
      "restart",
      "retry",
      "start",
      "context",
      "sent_back"
    ),
    text: Text,
    version: maybe(about(Text, "With this, it amends the prefix until the next notice on its topic and folder.")),
    folder: maybe(about(Text, "The folder that these instructions are for, if the prefix does not cover it."))
  }),
  event("warning", "Something that Mortise tells the user.", {
    message: Text,
    damaged: maybe(about(Yes, "It stands in for an event that could not be read back.")),
    steering: maybe(about(Yes, "It says why the oldest waiting `steer` does not reach the model.")),
    task: fromTask
  }),
  event("text", "A piece of the reply.", { delta: Text }),
  event("reasoning", "A piece of the model's reasoning.", { delta: Text }),
  event("usage", "Of one request.", {
    ...Usage.fields,
    source: maybe(about(oneOf("compaction", "subagent", "tool"), "Absent for a step of the conversation itself.")),
    task: fromTask
  }),
  event("reply", "A reply has ended properly. The text before it and the calls straight after it are one message.", {
    finishReason: about(
      oneOf("stop", "tool_calls", "length", "paused", "content_filter"),
      "After a `paused` reply the model is asked to go on."
    ),
    providerData: maybe(Schema.Json)
  }),
  event("tool_call", "It gets exactly one `tool_result`.", {
    id: Text,
    name: Text,
    arguments: about(Schema.Unknown, "Parsed where they parse, and otherwise the model's own text."),
    label: maybe(CallLabel),
    direct: maybe(about(Yes, "The call is not the model's, and no part of its conversation.")),
    until: maybe(about(Yes, "It runs the command of the prompt's `until`."))
  }),
  event("retry", "A request failed and will be sent again. Its text and reasoning so far are void.", {
    kind: oneOf(...MODEL_ERRORS),
    message: Text,
    attempt: Count,
    delayMs: Amount,
    dueAt: maybe(about(Amount, "When the wait ends, in milliseconds since 1970."))
  }),
  event("preview", "What a call would change.", { id: Text, files: List(FileDiff) }),
  event("approval", "A call waits for the user's word, until its next `decision` or its result.", {
    id: Text,
    request: about(Text, "Names the question. It is the same when the same question is put again after a restart."),
    ...Approval.fields
  }),
  event("answer", "Who answered an approval, a question or a plan, where a server has several users.", {
    request: about(Text, "The id under which it waited."),
    user: Text
  }),
  event("decision", "Whether policy let a call run or go on, and on whose word. A call may have several.", {
    id: Text,
    tool: Text,
    ...Decision.fields
  }),
  event("tool_result", "The end of a call.", {
    id: Text,
    ...ToolResult.fields,
    applied: maybe(about(Yes, "It is an error, but its change was written: a later stage, such as a hook, failed.")),
    seen: maybe(about(List(SeenFile), "The files that the agent has read or written since the result before."))
  }),
  event("edited", "A call or a job has changed source files.", { paths: List(Text) }),
  event("facts", "Ends a run whose turn has changed source. The model has no part in it, and does not see it.", {
    ...Facts.fields
  }),
  event("plan", "The whole todo list.", { todos: List(Todo) }),
  event("mode", "Plan mode went on or off.", {
    planning: Flag,
    carried: maybe(about(Yes, "It is nobody's choice: it takes the mode across an undo or a redo."))
  }),
  event("checkpoint", "A named place to undo to.", { name: Text }),
  event("page", "A page for the user to look at. Its scheme is http or https.", { url: Text }),
  event("job", "A call has started work that goes on in the background.", { job: Text, label: Text }),
  event("task", "A sub-agent is about to start. Its events follow as `subagent` events.", {
    task: Text,
    role: maybe(Text),
    description: Text
  }),
  event("compaction", "From here on, requests hold `text` in place of the messages before position `keepFrom`.", {
    reason: about(oneOf("window", "price", "overflow", "size", "asked"), "`size` is for a request of too many bytes."),
    text: Text,
    keepFrom: Count,
    maxMessageBytes: maybe(about(Amount, "What the messages that are kept are cut to, if they have to be.")),
    imagesFrom: maybe(about(Count, "The messages that are kept lose their images, if they lie before this position.")),
    summary: about(Text, "The part of `text` that the model wrote."),
    tokensBefore: Amount,
    tokensAfter: Amount
  }),
  event("pruning", "From here on, requests hold a line in place of some earlier results or images.", {
    reason: oneOf("cost", "window", "images"),
    results: about(Replacements, "Each `text` replaces the whole result at that position."),
    images: about(Replacements, "Each `text` replaces the images of the result or prompt at that position."),
    tokensBefore: Amount,
    tokensAfter: Amount
  }),
  event("undo", "The events from position `to` up to this one are void.", { to: Count, files: Restored }),
  event("redo", "Reverses the latest `undo`.", { to: Count, files: Restored }),
  event("revert", "The user has taken a file back to before the session changed it. An undo leaves it as it is.", {
    restored: List(Text),
    removed: List(Text),
    takenBack: maybe(about(Yes, "It reverses an earlier one."))
  }),
  event("resume", "A run that was cut off goes on. The text and reasoning of a reply that had not ended are void.", {
    retry: maybe(about(Yes, "It begins a new run, which goes on with the turn of one that failed or was interrupted."))
  }),
  event("error", "Why the run failed. Its `done` follows.", {
    kind: oneOf(...MODEL_ERRORS, ...RUN_ERRORS),
    message: Text,
    advice: maybe(about(Text, "What the user can do next, in words that fit any front end.")),
    remedies: maybe(about(
      List(oneOf("retry", "model", "key", "undo", "doctor", "max_steps", "max_cost", "output_limit", "stall_timeout")),
      "What a front end can offer: a retry, another model or key, an undo, a check of the set-up, or a higher limit."
    )),
    retryAfterMs: maybe(about(Amount, "How long the provider asked to wait.")),
    withdrawn: maybe(about(Yes, "Its turn is left out of later requests, unless it is retried."))
  }),
  event("done", "Closes a run, however it ended.", {
    outcome: oneOf("completed", "failed", "interrupted"),
    steps: Count,
    usage: Usage
  })
] as const

export type Event =
  | (typeof OWN_EVENTS)[number]["Type"]
  // TypeScript cannot infer a type that holds itself.
  | { readonly type: "subagent"; readonly task: string; readonly role?: string; readonly event: Event }

const holding = <Inner extends Schema.Top>(inner: Inner) =>
  event("subagent", "An event of a sub-agent's, at any depth. Its `user` event opens the task, and `done` closes it.", {
    task: Text,
    role: maybe(Text),
    event: inner
  })

export const Event: Schema.Codec<Event> = Schema.Union([
  ...OWN_EVENTS,
  holding(Schema.suspend((): Schema.Codec<Event> => Event))
]).annotate({ identifier: "Event" })

const CHECKS = new Map<unknown, (value: unknown) => boolean>(
  [...OWN_EVENTS, holding(Schema.Unknown)].map((schema) => [schema.fields.type.literal, Schema.is(schema)])
)

/** For what a store has read back. It passes types and fields that it does not know, which a later release may add. */
export const isEvent = (value: unknown): value is Event => {
  if (typeof value !== "object" || value === null) return false
  if (!("type" in value) || typeof value.type !== "string") return false
  const fits = CHECKS.get(value.type)
  if (!fits) return true
  if (!fits(value) && !fits(asMeant(value))) return false
  return value.type !== "subagent" || ("event" in value && isEvent(value.event))
}

/** A program in JavaScript may give null for a field that it leaves out, and JSON drops a call's undefined arguments. */
const asMeant = (value: object) => ({
  arguments: undefined,
  ...Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null))
})
