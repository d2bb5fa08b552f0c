/** A rename from the Explorer: its preview, which needs no session, and the turn that makes it. */
import { diffChanges } from "@mortise/core"
import { causeOf } from "@mortise/core/display"
import { renameCaller } from "@mortise/frontend"
import { Graphs, loadChangesOfPlan } from "@mortise/tools-code"
import { Effect, Result } from "effect"
import { randomUUID } from "node:crypto"
import { Confirmed, digestOf, NOT_AS_PREVIEWED } from "./confirmed.ts"
import type { Holder } from "./Hold.ts"
import { asProblem, refuse } from "./refusals.ts"
import type * as E from "./schemas/explorer.ts"
import { Setup } from "./Setup.ts"
import { resultOf } from "./work.ts"

const RESTRICTED = "The server was started with the restricted profile, which changes no files."

const GONE = { status: "refused", reason: "There is no such symbol any more.", places: [] } as const

const isRestricted = Setup.useSync(({ options }) => options.profile === "restricted")

export const previewRename = Effect.fnUntraced(function*({ newName, symbol }: typeof E.RenameQuestion.Type) {
  const plan = yield* (yield* (yield* Graphs).current).rename(symbol, newName).pipe(
    Effect.catchIf(({ reason }) => reason === "unknown", () => Effect.succeed(GONE))
  )
  if (plan.status === "refused") return plan
  const changes = yield* (yield* loadChangesOfPlan)(plan)
  return {
    status: plan.status,
    // A plan tells of itself as done, and names the files that the diff shows.
    summary: plan.summary.replace(/^(Renam|Chang|Mov)ed /gm, "$1es ").replace(/(?<= in \d+ files?): .*/, "."),
    files: diffChanges(changes),
    unsure: plan.unsure,
    digest: digestOf(changes),
    ...(yield* isRestricted) && { obstacle: RESTRICTED }
  }
}, asProblem)

export const rename = Effect.fnUntraced(
  function*(session: Holder, { user, ...input }: typeof E.Rename.Type & { readonly user?: string }) {
    if (yield* isRestricted) return yield* refuse("invalid", RESTRICTED)
    const { model } = yield* Setup
    return yield* resultOf(
      session,
      "tool",
      Effect.fnUntraced(function*({ agent, asking, events }) {
        if (events.some(({ type }) => type === "user" || type === "choice")) {
          return yield* refuse("invalid", "A rename is a session of its own. Make a new one for it.")
        }
        const id = randomUUID()
        agent.setModel(renameCaller({ ...input, id }))
        asking.confirm(id)
        const text = `Rename ${input.symbol.replace(/^.*#|~\d+/g, "")} to ${input.newName}`
        const failure = yield* agent.run({ text, ...(user && { user }) }).pipe(
          Effect.provideService(Confirmed, input.digest),
          Effect.match({ onSuccess: () => "", onFailure: ({ message }) => message }),
          Effect.ensuring(Effect.sync(() => Result.map(model, (own) => agent.setModel(own))))
        )
        const result = events.find((event) => event.type === "tool_result")
        if (result && !result.isError) {
          return { outcome: "renamed" as const, position: events.findIndex(({ type }) => type === "user") }
        }
        const said = result?.content ?? failure
        if (said.includes(NOT_AS_PREVIEWED)) return { outcome: "outdated" as const }
        return { outcome: "failed" as const, reason: causeOf(said) }
      })
    )
  }
)
