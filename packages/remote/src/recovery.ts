/** Lists what the project's undos replaced, and brings that back. */
import { Snapshots } from "@mortise/core"
import { AT_PROMPT, describeRecovered } from "@mortise/frontend"
import { Effect } from "effect"
import type { Holder } from "./Hold.ts"
import { logReport } from "./logReport.ts"
import { asProblem } from "./refusals.ts"
import { reviewing } from "./review/Change.ts"
import type { Recovery } from "./schemas/sessions.ts"
import { resultOf } from "./work.ts"

export const listRecoverable = ({ limit = 100 }: { readonly limit?: number }) =>
  reviewing(Effect.gen(function*() {
    const all = yield* asProblem((yield* Snapshots).recoverable())
    return { items: all.slice(0, limit), total: all.length }
  }))

/** The undo may be any session's. This one's log tells what came of it. */
export const recover = (session: Holder, { force, id }: typeof Recovery.Type) =>
  resultOf(session, "redo", ({ services }) =>
    Effect.gen(function*() {
      const restored = yield* asProblem((yield* Snapshots).recover(id, { force }))
      const command = `${AT_PROMPT.recover} ${id}${force ? " --force" : ""}`
      yield* logReport({ command, text: describeRecovered(restored, AT_PROMPT).trimEnd() })
      return restored
    }).pipe(Effect.provideContext(services), Effect.uninterruptible))
