/** Logs what a slash command had to show. */
import { clip, type EventOf, Secrets, SessionLog, Workspace } from "@mortise/core"
import { Effect } from "effect"
import { asProblem } from "./refusals.ts"

const MAX_BYTES = 50_000

export const reportMask = Effect.gen(function*() {
  const { learn, mask } = yield* Secrets
  yield* learn((yield* Workspace).root, "usual")
  return (text: string) => mask(text, { evenIfShown: true })
})

/** Gives its position, once it is stored. */
export const logReport = Effect.fnUntraced(function*(report: Omit<EventOf<"report">, "type">) {
  const [log, mask] = [yield* SessionLog, yield* reportMask]
  const position = log.state().length
  yield* log.append({ type: "report", ...report, text: clip(mask(report.text), MAX_BYTES) })
  yield* asProblem(log.flush)
  return position
})
