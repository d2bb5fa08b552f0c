/** Does what one piece of mail asks for. */
import { clip } from "@mortise/core"
import { perform, type Problem, problem, query, refuse } from "@mortise/remote"
import { Effect, Fiber } from "effect"
import type { Database } from "../database/Database.ts"
import type { Mail } from "../sessions/mail.ts"
import type { LeaseLost } from "./errors.ts"
import type { HeldSession } from "./HeldSession.ts"
import { publish } from "./publish.ts"

export const deliver = (
  session: HeldSession,
  { id, message }: Mail
): Effect.Effect<unknown, Problem | LeaseLost, Database> => {
  const { answers, copy, hold, holder, services } = session
  const unavailable = ({ message }: { readonly message: string }) => Effect.fail(problem("unavailable", message))

  const carryOut = Effect.gen(function*() {
    if (message.type === "query") return yield* query(message.name, message.input)
    if (message.type === "diff") return yield* copy.diff
    if (message.type === "publish") {
      if (hold.work()) return yield* refuse("busy", "The session is at work. Wait for that to end, or interrupt it.")
      return yield* publish(session, message.push)
    }
    if (message.name === "answer") return yield* answers.give(message.input)
    if (message.name === "prompt") {
      const taken = yield* prompt(session, id, message)
      // A command such as `/memory forget` changes what is saved, and begins no run that would save it.
      if (message.input.expand && !hold.work()) yield* session.log.saveFiles
      return taken
    }
    if (message.name === "callTool") yield* session.prepare
    if (message.name === "interrupt" && hold.agent.hasUnfinishedRun()) {
      return yield* Effect.as(hold.agent.abandon, { interrupted: true })
    }
    const result = yield* perform(holder, message.name, message.input)
    // The second try of an undo has no event with which its files would be saved.
    if (message.name === "undo" && message.input.dryRun !== true) yield* session.log.saveFiles
    return result
  })
  return carryOut.pipe(
    Effect.provideContext(services),
    Effect.catchTag(["RepositoryError", "InfrastructureError", "CannotGoOn"], unavailable)
  )
}

/** Its sender was told that it is stored, so it waits its turn, and if it is refused the log says so. */
const prompt = Effect.fnUntraced(function*(
  { hold, holder }: HeldSession,
  id: string,
  { input }: Extract<Mail["message"], { readonly name: "prompt" }>
) {
  const work = hold.work()
  if (work && work.activity !== "run" && hold.asking.list().length === 0) yield* Fiber.await(work.fiber)
  return yield* Effect.tapError(
    perform(holder, "prompt", { key: id, ...input, steer: true }),
    ({ error, message }) => hold.log.append({
      type: "warning",
      message: error === "no_model"
        ? `${message} The prompt waits for a retry.`
        : `${message} This was not sent: ${clip(input.text, 2000)}`
    })
  )
})
