/** What clients send to sessions, and what they learn of them beside the log. */
import { EFFORTS } from "@mortise/core"
import { Approval, Event, Image, Restored, Usage } from "@mortise/core/schema"
import { Schema } from "effect"
import {
  Array as List,
  Boolean as Flag,
  Int,
  Literal,
  Literals,
  optionalKey as maybe,
  String as Text,
  Struct
} from "effect/Schema"
import { Placement } from "./placement.ts"

export { type Access, type Placement, STATES } from "./placement.ts"

const Position = Int.check(Schema.isGreaterThanOrEqualTo(0))

const Question = Struct({
  question: Text,
  header: Text,
  options: List(Struct({ label: Text, description: maybe(Text) }).annotate({ identifier: "Choice" })),
  multiple: maybe(Flag)
}).annotate({ identifier: "Question" })

export const Pending = Schema.Union([
  Struct({
    type: Literal("approval"),
    id: Text,
    call: Text.annotate({ description: "The id of its `tool_call`. One call may ask several times." }),
    task: maybe(Text.annotate({ description: "The sub-agent that makes the call." })),
    ...Approval.fields
  }).annotate({ identifier: "PendingApproval" }),
  Struct({ type: Literal("question"), id: Text, questions: List(Question) }).annotate({
    identifier: "PendingQuestion"
  }),
  Struct({ type: Literal("plan"), id: Text, plan: Text }).annotate({ identifier: "PendingPlan" })
]).annotate({ identifier: "Pending", description: "Something that waits for the user's word." })
export type Pending = typeof Pending.Type

export const Answer = Schema.Union([
  Struct({ type: Literal("approval"), decision: Literals(["once", "session", "always", "deny"]), reason: maybe(Text) })
    .annotate({ title: "ApprovalAnswer" }),
  Struct({
    type: Literal("question"),
    answers: List(List(Text)).annotate({ description: "For each question, the labels chosen or the user's words." })
  }).annotate({ title: "QuestionAnswer" }),
  Struct({ type: Literal("plan"), accepted: Flag, feedback: maybe(Text) }).annotate({ title: "PlanAnswer" })
]).annotate({ identifier: "Answer", description: "Of the same `type` as what it answers." })
export type Answer = typeof Answer.Type

export const ProfileChoice = Struct({ profile: Literals(["standard", "auto"]) })
export const EffortChoice = Struct({ effort: Literals(EFFORTS) })
export const ModelChoice = Struct({
  model: Text.check(Schema.isMaxLength(300)).annotate({
    description: "PROVIDER/NAME, of a provider that the server has a key or an address for."
  })
})

const Choices = Struct({
  model: maybe(ModelChoice.fields.model),
  effort: maybe(EffortChoice.fields.effort),
  profile: maybe(ProfileChoice.fields.profile)
})
export type Choices = typeof Choices.Type

export const Key = Text.check(Schema.isMinLength(1), Schema.isMaxLength(100))

const Queued = Struct({
  key: Text,
  text: Text.annotate({ description: "Its start, if it is long." }),
  user: maybe(Text)
}).annotate({ identifier: "Queued" })
export type Queued = typeof Queued.Type

const Status = Struct({
  profile: maybe(ProfileChoice.fields.profile.annotate({ description: "If one was chosen in place of the server's." })),
  holder: Literals(["server", "other", "nobody"]).annotate({
    description: "While another process holds it, such as the terminal, it can only be read."
  }),
  activity: Literals(["idle", "run", "tool", "undo", "redo", "compact"]).annotate({
    description: "What the server is doing."
  }),
  pending: List(Pending),
  unfinished: maybe(
    Literal(true).annotate({ description: "Its last run was cut off by a crash, and can be resumed." })
  ),
  jobs: List(Struct({ id: Text, label: Text })).annotate({ description: "Those that run in the background." }),
  output: List(Struct({ call: Text, text: Text })).annotate({
    description: "The latest output of running calls. A sub-agent's comes under the call that started it."
  }),
  length: Int.annotate({ description: "How many events the log has." }),
  queued: maybe(List(Queued).annotate({ description: "In a fleet: the prompts that no worker has logged yet." })),
  fleet: maybe(Placement)
}).annotate({ identifier: "Status" })
export type Status = typeof Status.Type

export const SessionSummary = Struct({
  id: Text,
  title: Text.annotate({ description: "The start of its first prompt. Empty until it has one." }),
  createdAt: Text,
  updatedAt: Text,
  holder: Status.fields.holder,
  activity: Status.fields.activity,
  unfinished: Status.fields.unfinished,
  waiting: Flag.annotate({ description: "Whether something is pending, here or in the process that holds it." }),
  waitingFor: maybe(Text.annotate({ description: "The id of the oldest thing that is." })),
  fleet: maybe(Placement)
}).annotate({ identifier: "SessionSummary" })
export type SessionSummary = typeof SessionSummary.Type

export const Session = Struct({
  id: Text,
  ...Status.fields,
  resumeCommand: maybe(Text.annotate({ description: "A shell command that opens it in a terminal." }))
}).annotate({ identifier: "Session" })

export const StreamMessage = Schema.Union([
  Struct({
    event: Literal("message"),
    id: Text.annotate({ description: "The event's position in the log, from 0." }),
    data: Schema.fromJsonString(Event)
  }),
  Struct({
    event: Literal("status"),
    id: Schema.optional(Text),
    data: Schema.fromJsonString(Schema.toCodecJson(Status))
  })
])

export const Prompt = Struct({
  text: Text.check(Schema.isPattern(/\S/u, { message: "Expected a prompt that is not blank" })),
  images: maybe(
    List(Struct({
      ...Image.fields,
      mediaType: Literals(["image/png", "image/jpeg", "image/gif", "image/webp"]),
      base64: Text.check(Schema.isPattern(/^[A-Za-z0-9+/]+={0,2}$/u, { message: "Expected Base64" }))
    }))
  ),
  until: maybe(
    Text.check(Schema.isPattern(/\S/u, { message: "Expected a command that is not blank" })).annotate({
      description: "A command that runs when the model stops. The turn ends well only once it succeeds."
    })
  ),
  key: maybe(
    Key.annotate({
      description: "Any text that names this prompt alone. If it is sent again with that key, the model gets it once."
    })
  ),
  steer: maybe(Flag.annotate({ description: "If a run is under way, give it this at its next step." })),
  planning: maybe(Flag.annotate({ description: "Turn plan mode on or off first." })),
  expand: maybe(
    Flag.annotate({ description: "Run the `/command` that begins the text, and attach its `@` mentions." })
  ),
  ...Choices.fields
}).annotate({ identifier: "Prompt" })
export type Prompt = typeof Prompt.Type

export const Accepted = Struct({
  steered: Flag.annotate({ description: "Whether it joined a run, rather than began one." }),
  position: Int.annotate({ description: "What comes of it is logged from this position on." }),
  dropped: maybe(
    Literal(true).annotate({
      description: "The run ended before it took the prompt, as when a hook refuses it. The log says why."
    })
  )
})
export type Accepted = typeof Accepted.Type

export const ToolCall = Struct({ name: Text, arguments: maybe(Schema.Unknown) })

export const Seen = Struct({
  seen: maybe(Position.annotate({
    description: "How many events the client had. It is refused if a prompt, undo, redo or compaction has come since."
  }))
})

export const UndoTarget = Struct({
  ...Seen.fields,
  to: maybe(
    Schema.Union([Text, Position]).annotate({
      description: "A checkpoint's name, or the position of a turn's `user` event. The last turn unless given."
    })
  ),
  dryRun: maybe(Flag.annotate({ description: "Only say what it would do." })),
  keep: maybe(List(Text).annotate({ description: "Paths to leave as they are." })),
  force: maybe(List(Text).annotate({ description: "Conflicts to take back regardless." })),
  retry: maybe(Flag.annotate({ description: "Only try again what the last undo had to leave." }))
})

export const Rewound = Struct({ ...Restored.fields, prompts: List(Text), isRetry: maybe(Flag), wasCutOff: maybe(Flag) })
  .annotate({ identifier: "Rewound" })

export const Recovery = Struct({
  id: Key.annotate({ description: "An undo's `recoveryId`, or an id from `/recoverable`." }),
  force: maybe(Flag.annotate({ description: "Also replace later edits, which can be recovered in their turn." }))
})

export const Focus = Struct({
  ...Seen.fields,
  focus: maybe(Text.annotate({ description: "What the summary should keep." }))
})

export const Cost = Struct({
  total: Usage,
  requests: Int,
  bySource: Struct({ conversation: Usage, compaction: Usage, subagents: Usage, tools: Usage }),
  hitRate: maybe(Schema.Finite.annotate({ description: "The cached share of input, if the provider reports any." })),
  pruning: Struct({ batches: Int, results: Int, savedTokens: Schema.Finite }),
  misses: List(Struct({ request: Int, lostTokens: Schema.Finite, cause: Text, ours: Flag }))
}).annotate({ identifier: "Cost" })
export type Cost = typeof Cost.Type
