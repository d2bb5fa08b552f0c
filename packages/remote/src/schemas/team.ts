/** What only a fleet's server takes and gives: users, sharing, batches and the inbox. */
import { FileDiff } from "@mortise/core/schema"
import { Schema } from "effect"
import {
  Array as List,
  Boolean as Flag,
  Int,
  Literals,
  optionalKey as maybe,
  String as Text,
  Struct
} from "effect/Schema"
import { Access } from "./placement.ts"
import { page } from "./project.ts"
import { Pending, Prompt } from "./sessions.ts"

export { Published } from "./placement.ts"

const within = (minimum: number, maximum: number) => Int.check(Schema.isBetween({ minimum, maximum }))
const words = (most: number, description: string) =>
  Text.annotate({ description }).check(
    Schema.isPattern(/^[^\0]*$/u, { message: "Expected text without NUL" }),
    Schema.isPattern(/\S/u, { message: "Expected text that is not blank" }),
    Schema.isMaxLength(most)
  )

export const Role = Literals(["viewer", "member", "admin"]).annotate({ identifier: "Role" })
export type Role = typeof Role.Type

export const User = Struct({ name: Text, role: Role }).annotate({ identifier: "User" })
export type User = typeof User.Type

export const Me = Struct({
  ...User.fields,
  expiresAt: Text.annotate({ description: "Of the token that asked." }),
  repositories: List(Text).annotate({ description: "A member may name the repositories under these prefixes." }),
  inbox: Struct({ total: Int, version: Text.annotate({ description: "It changes when anything comes or goes." }) })
})
export type Me = typeof Me.Type

export const MAX_TOKEN_DAYS = 3650
export const TokenRequest = Struct({ days: maybe(within(1, MAX_TOKEN_DAYS)) })

export const Token = Struct({ id: Text, user: Text, createdAt: Text, expiresAt: Text }).annotate({
  identifier: "Token"
})
export type Token = typeof Token.Type

export const IssuedToken = Struct({ ...Token.fields, token: Text.annotate({ description: "It is shown only once." }) })
export type IssuedToken = typeof IssuedToken.Type

export const Sharing = Struct({ everyone: Flag, users: List(Text).check(Schema.isMaxLength(1000)) }).annotate({
  identifier: "Sharing"
})
export type Sharing = typeof Sharing.Type

const repository = words(2000, "A git URL. Only an admin may give a path or a `file:` URL of the workers'.")
const setUp = maybe(words(10_000, "A command that each worker runs in the sandbox first, such as `npm ci`."))

export const NewSession = Struct({
  repository,
  ref: maybe(words(250, "A branch, a tag or a commit. The default branch unless given.")),
  setUp
}).annotate({ identifier: "NewSession" })
export type NewSession = typeof NewSession.Type

export const InboxItem = Struct({
  session: Text,
  title: Text,
  repository: Text,
  owner: maybe(Text),
  pending: Pending,
  files: maybe(List(FileDiff).annotate({ description: "What the call would change." }))
}).annotate({ identifier: "InboxItem" })
export type InboxItem = typeof InboxItem.Type

export const Inbox = Struct(page(InboxItem))
export type Inbox = typeof Inbox.Type

const maxCost = maybe(
  Schema.Finite.annotate({ description: "In US dollars, for all its sessions together." })
    .check(Schema.isGreaterThan(0))
)
const parallel = maybe(within(1, 10_000).annotate({ description: "How many sessions may work at once." }))

export const NewBatch = Struct({
  prompt: Prompt.fields.text,
  repositories: List(repository).annotate({ description: "Each may have a ref after a space or a `#`." })
    .check(Schema.isMaxLength(10_000)),
  until: Prompt.fields.until,
  expand: Prompt.fields.expand,
  setUp,
  push: maybe(Flag.annotate({ description: "Push each branch whose run has completed." })),
  unattended: maybe(Flag.annotate({ description: "Deny what needs an approval, rather than put it in the inbox." })),
  parallel,
  maxCost,
  model: Prompt.fields.model,
  effort: Prompt.fields.effort,
  profile: Prompt.fields.profile
}).annotate({ identifier: "NewBatch" })
export type NewBatch = typeof NewBatch.Type

const OUTCOMES = ["pending", "working", "waiting", "completed", "failed", "interrupted"] as const

export const BatchSummary = Struct({
  id: Text,
  title: Text,
  owner: maybe(Text),
  access: Access,
  createdAt: Text,
  branch: Text,
  parallel: Int,
  maxCost,
  cost: Schema.Finite,
  counts: Schema.Record(Literals(OUTCOMES), Int).annotate({ description: "Its sessions by outcome." })
}).annotate({ identifier: "BatchSummary" })
export type BatchSummary = typeof BatchSummary.Type

const BatchEntry = Struct({
  repo: Text,
  ref: Schema.NullOr(Text),
  session: Text,
  outcome: Literals(OUTCOMES),
  reason: Schema.NullOr(Text).annotate({ description: "Why it failed." }),
  isHeld: Flag.annotate({ description: "Whether a worker has it now." }),
  branch: Text,
  commit: Schema.NullOr(Text),
  pushed: Flag,
  cost: Schema.Finite,
  files: Int,
  added: Int,
  removed: Int,
  denied: Int.annotate({ description: "The calls that needed an approval when there was nobody to ask." })
}).annotate({ identifier: "BatchEntry" })
export type BatchEntry = typeof BatchEntry.Type

export const Batch = Struct({
  ...BatchSummary.fields,
  prompt: Text,
  until: maybe(Text),
  setUp: maybe(Text),
  push: Flag,
  entries: List(BatchEntry)
}).annotate({ identifier: "Batch" })
export type Batch = typeof Batch.Type

export const BatchPart = Struct({
  sessions: maybe(
    List(Text.check(Schema.isPattern(/^[\w-]+$/u, { message: "Expected a session's id" })))
      .annotate({ description: "Their whole ids. All unless given." })
  )
})
export type BatchPart = typeof BatchPart.Type

export const BatchRetry = Struct({ ...BatchPart.fields, maxCost, parallel })
export type BatchRetry = typeof BatchRetry.Type

export const Credentials = Struct({
  repositories: List(repository).annotate({ description: "Each URL with its new token, or with none." })
    .check(Schema.isMaxLength(10_000))
})
export type Credentials = typeof Credentials.Type

export const Counted = Struct({ count: Int.annotate({ description: "How many sessions it applied to." }) })
