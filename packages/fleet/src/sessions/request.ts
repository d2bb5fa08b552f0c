/** Asks a session for something, wherever it is, and waits for the reply. */
import { type Problem, refuse } from "@mortise/remote"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import { Database } from "../database/Database.ts"
import { collectReply, type Message, post, withdraw } from "./mail.ts"
import { readSession } from "./rows.ts"

const FIRST_LOOK_MS = 20
const LAST_LOOK_MS = 250
const WORKER_WAIT_MS = 30_000
/** A worker that has the session may be cloning it. Or it may be dead, with no other to take over. */
const HOLDER_WAIT_MS = 5 * 60_000

/**
 * For mail that is not work. It is withdrawn if the caller leaves or no worker comes, so that an undo does not happen
 * hours after it was given up.
 */
export const request = Effect.fnUntraced(function*(session: string, message: Message, waitMs = WORKER_WAIT_MS) {
  const { once, patiently } = yield* Database
  const id = randomUUID()
  const gone = refuse("not_found", `Session ${session} has been deleted.`)
  if ((yield* once(post(session, { id, message }))) === "gone") return yield* gone

  const wait = Effect.gen(function*() {
    const dueMs = Date.now() + waitMs
    for (let pauseMs = FIRST_LOOK_MS;; pauseMs = Math.min(LAST_LOOK_MS, pauseMs * 1.5)) {
      yield* Effect.sleep(pauseMs)
      const reply = yield* patiently(collectReply(session, id))
      if (reply) return "problem" in reply ? yield* Effect.fail<Problem>(reply.problem) : reply.result
      if (Date.now() < dueMs) continue
      const row = yield* patiently(readSession(session))
      if (!row) return yield* gone
      const isOverdue = row.worker === null || Date.now() >= dueMs + HOLDER_WAIT_MS
      if (isOverdue && (yield* patiently(withdraw(session, id)))) {
        return yield* refuse(
          "no_worker",
          "No worker is free to take this session, so nothing was done. Try again later."
        )
      }
    }
  })
  return yield* Effect.onInterrupt(wait, () => Effect.ignore(once(withdraw(session, id))))
})
