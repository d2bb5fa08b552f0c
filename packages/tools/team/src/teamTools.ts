/** The two tools. What reads notes and what answers from them loads on first use. */
import { type SessionLog, Tool, type Workspace } from "@mortise/core"
import { Effect, Schema } from "effect"
import type { TeamStore } from "./TeamStore.ts"

const text = (description: string) => Schema.optionalKey(Schema.String.annotate({ description }))
const RANGES = 'A day, "2026-03-02..2026-03-06", "2026-03", "last week" or "last 14 days"'

const StandupInput = Schema.Struct({
  operation: Schema.Literals(["ingest", "my_tasks", "blockers", "history", "forget"]),
  notes: text("For ingest: the notes, word for word"),
  path: text("For ingest: a file of notes, in place of notes"),
  person: text("Everyone unless given. For ingest: who wrote notes that name nobody"),
  date_range: text(`${RANGES}. For ingest: the day of notes that have no date`),
  date_order: Schema.optionalKey(
    Schema.Literals(["month_first", "day_first"]).annotate({ description: "For ingest: how to read 03/04" })
  ),
  replace: Schema.optionalKey(
    Schema.Boolean.annotate({ description: "For ingest: drop what is stored for these notes' people on their days" })
  )
})
export type StandupInput = typeof StandupInput.Type

const GraphInput = Schema.Struct({
  operation: Schema.Literals([
    "person_profile",
    "top_collaborators",
    "recurring_blockers",
    "completion_trends",
    "ticket_history",
    "team_health",
    "team_summary"
  ]),
  person: Schema.optionalKey(Schema.String),
  ticket: text("Such as PROJ-12 or #34"),
  limit: Schema.optionalKey(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))),
  date_range: text(RANGES)
})
export type GraphInput = typeof GraphInput.Type

const ask = (input: StandupInput | GraphInput) =>
  Effect.flatMap(Effect.promise(() => import("./answer/answer.ts")), ({ answer }) => answer(input))

const standupIntelligence = Tool.make({
  name: "standup_intelligence",
  readOnly: false,
  description: "Store a team's stand-up notes as tasks, blockers and action items (ingest), and answer from them: " +
    "open tasks, blockers, or the history day by day. Ingesting the same notes again adds nothing. " +
    "forget removes the notes of date_range.",
  input: StandupInput,
  paths: ({ operation, path }) => operation === "ingest" ? [path] : [],
  access: ({ operation }) => ({ harmless: operation !== "ingest" && operation !== "forget" }),
  run: Effect.fnUntraced(function*(input) {
    if (input.operation === "ingest") {
      const { ingest } = yield* Effect.promise(() => import("./read/ingest.ts"))
      return yield* ingest(input)
    }
    if (input.operation === "forget") {
      const { forget } = yield* Effect.promise(() => import("./forget.ts"))
      return yield* forget(input)
    }
    return yield* ask(input)
  })
})

const teamGraph = Tool.make({
  name: "team_graph",
  readOnly: true,
  description: "Figures about a team, computed from the stand-up notes that standup_intelligence has stored: people, " +
    "who works with whom, blockers that recur, tasks completed by week, and a ticket's history.",
  input: GraphInput,
  run: ask
})

export const teamTools: ReadonlyArray<Tool.Tool<TeamStore | SessionLog | Workspace>> = [standupIntelligence, teamGraph]
