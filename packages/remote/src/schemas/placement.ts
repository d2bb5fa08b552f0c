/** What a fleet tells of a session besides: what it works on, whose it is, and where it stands. */
import { Int, Literals, optionalKey as maybe, String as Text, Struct } from "effect/Schema"

export const STATES = ["new", "pending", "working", "waiting", "completed", "failed", "interrupted"] as const

export const State = Literals(STATES).annotate({
  identifier: "State",
  description: "`new`: it has had no prompt. `pending`: its batch has not let it begin. `working`: it has work, " +
    "whether or not a worker has taken that yet. `waiting`: it needs an answer. The rest say how its last run ended."
})

export const Access = Literals(["read", "work", "own"]).annotate({
  identifier: "Access",
  description: "What the caller may do: `work` is all but to share and to delete, which `own` adds."
})
export type Access = typeof Access.Type

export const Published = Struct({
  commit: maybe(Text.annotate({ description: "Absent if nothing has changed." })),
  pushed: maybe(Text.annotate({ description: "The commit that was last pushed." })),
  files: Int,
  added: Int,
  removed: Int
}).annotate({ identifier: "Published" })

export const Placement = Struct({
  repository: Text,
  ref: maybe(Text.annotate({ description: "Where it began, unless that is the default branch." })),
  branch: Text.annotate({ description: "Where its changes are committed." }),
  owner: maybe(Text),
  batch: maybe(Text.annotate({ description: "The id of its batch, if the caller may see that." })),
  access: Access,
  state: State,
  problem: maybe(Text.annotate({ description: "Why it failed." })),
  published: maybe(Published)
}).annotate({ identifier: "Placement", description: "Only a fleet's sessions have it." })
export type Placement = typeof Placement.Type
