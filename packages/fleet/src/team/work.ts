/**
 * Prompts, answers and the rest that sets a run going or stops it. They are judged by what the database has, and done
 * once they are stored: no worker need be there.
 */
import { checkAnswer, checkImages, type InputOf, NOTHING_WAITS, type Problem, refuse } from "@mortise/remote"
import type { Accepted, Prompt } from "@mortise/remote/sessions"
import { History } from "@mortise/sdk"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import { Database, type Fault } from "../database/Database.ts"
import { type Message, post } from "../sessions/mail.ts"
import { request } from "../sessions/request.ts"
import { titleOf } from "../sessions/rows.ts"
import { Caller } from "../users/Caller.ts"
import { digestOf } from "./keys.ts"
import { activityOf, isActive } from "./placement.ts"
import { refresh, View } from "./View.ts"

const MAX_QUEUED = 20
/** A worker logs an event first and brings the row up to date a moment later. A client may act in between. */
const ROW_LAG = { looks: 40, pauseMs: 50 }

type Row = NonNullable<View["row"]>

interface Verdict<A> {
  readonly result: A
  /** Without it, nothing is posted. */
  readonly mail?: { readonly id: string; readonly message: Message }
}

/** Posts only if no other mail has come since `judge` saw the session. So of two that race, the second sees the first. */
const decide = Effect.fnUntraced(function*<A>(
  view: View,
  isRowBehind: (view: View, row: Row) => boolean,
  judge: (view: View, row: Row) => Effect.Effect<Verdict<A>, Problem>
): Effect.fn.Return<A, Problem | Fault, Database> {
  const { sql } = yield* Database
  const { id } = view
  for (let looks = 1;; looks++) {
    const row = yield* refresh(view)
    if (looks < ROW_LAG.looks && row.worker !== null && isRowBehind(view, row)) {
      yield* Effect.sleep(ROW_LAG.pauseMs)
      continue
    }
    const { mail, result } = yield* judge(view, row)
    if (!mail) return result
    const isPosted = yield* sql.withTransaction(Effect.gen(function*() {
      const { message } = mail
      const title = message.type === "operation" && message.name === "prompt" ? titleOf(message.input.text) : ""
      const unchanged = yield* sql`
        UPDATE mortise_sessions SET title = CASE WHEN title = '' THEN ${title} ELSE title END
        WHERE id = ${id} AND mail = ${row.mail} RETURNING id`
      if (unchanged.length > 0) yield* post(id, mail)
      return unchanged.length > 0
    }))
    if (isPosted) return result
  }
})

const hasJustEnded = (view: View, row: Row) =>
  activityOf(row, view.live) === "run" && view.queued().length === 0 &&
  view.marked.findLast(({ type }) => type === "user" || type === "resume" || type === "done")?.type === "done"

const busy = (activity: string) =>
  refuse("busy", `The session is busy (${activity}). Wait for that to end, or interrupt it.`)

export const prompt = Effect.fnUntraced(function*(id: string, sent: Prompt) {
  yield* checkImages(sent)
  const input = { ...sent, key: sent.key ?? randomUUID(), user: (yield* Caller).name }
  const isRowBehind = (view: View, row: Row) =>
    !sent.steer && view.markOf(input.key) === undefined && hasJustEnded(view, row)

  return yield* decide<Accepted>(new View(id, "marks"), isRowBehind, (view, row) => {
    const logged = view.markOf(input.key)
    if (logged !== undefined) {
      return Effect.succeed({ result: { steered: logged.event.type === "steer", position: logged.position } })
    }
    const [activity, queued, position] = [activityOf(row, view.live), view.queued(), view.length]
    const place = queued.findIndex(({ key }) => key === input.key)
    if (place !== -1) {
      const isRunOpen = History.unfinishedRun(view.marked) !== undefined
      return Effect.succeed({ result: { steered: activity === "run" && (place > 0 || isRunOpen), position } })
    }
    if (row.state === "pending") return busy("its batch has not let it begin")
    if (activity !== "idle" && !(activity === "run" && sent.steer)) return busy(activity)
    if (queued.length >= MAX_QUEUED) return busy(`${MAX_QUEUED} prompts wait for a worker`)
    return Effect.succeed({
      result: { steered: activity === "run", position },
      mail: { id: digestOf(`prompt ${input.key}`), message: { type: "operation", name: "prompt", input } }
    })
  })
})

export const answer = Effect.fnUntraced(function*(id: string, given: InputOf<"answer">) {
  const input = { id: given.id, answer: given.answer, user: (yield* Caller).name }
  const isRowBehind = ({ events, live }: View) =>
    !live.pending.some((pending) => pending.id === given.id) &&
    History.unfinishedRun(events)?.approvals.some(({ request }) => request === given.id) === true

  // Only the log can tell of an approval that the row does not have yet.
  const brief = new View(id, "marks")
  yield* refresh(brief)
  const isInRow = brief.live.pending.some((pending) => pending.id === given.id)

  return yield* decide<void>(isInRow ? brief : new View(id, "whole"), isRowBehind, (view) => {
    const pending = view.pending().find((each) => each.id === given.id)
    return Effect.as(pending ? checkAnswer(pending, given.answer) : Effect.fail(NOTHING_WAITS), {
      result: undefined,
      mail: { id: digestOf(`answer ${given.id}`), message: { type: "operation", name: "answer", input } }
    })
  })
})

/** A retry is also for what failed outside any run, such as the clone, the set-up or a batch's push. */
export const goOn = (id: string, name: "resume" | "retry") =>
  decide<Accepted>(new View(id, "whole"), hasJustEnded, (view, row) => {
    if (name === "resume" && !view.isUnfinished()) {
      return refuse("nothing_to_resume", "No run of this session was cut off. Send a prompt.")
    }
    const activity = activityOf(row, view.live)
    if (activity !== "idle") return busy(activity)
    const hasWork = view.isUnfinished() || view.queued().length > 0 || History.failedRun(view.events)
    if (!hasWork && !(row.state === "failed" && row.batch !== null)) {
      return refuse("nothing_to_retry", "The last run of this session did not fail. Send a prompt.")
    }
    return Effect.succeed({
      result: { steered: false, position: view.events.length },
      mail: { id: randomUUID(), message: { type: "operation", name, input: {} } }
    })
  })

const INTERRUPT: Message = { type: "operation", name: "interrupt", input: {} }

/** It waits for the work to end only if a worker is at it. */
export const interrupt = Effect.fnUntraced(function*(id: string) {
  const [{ once }, view] = [yield* Database, new View(id, "marks")]
  const row = yield* once(refresh(view))
  if (activityOf(row, view.live) === "idle") return { interrupted: false }
  if (row.worker !== null) {
    const ended = (yield* request(id, INTERRUPT)) as { readonly interrupted: boolean }
    return { interrupted: ended.interrupted || isActive(row.state) }
  }
  yield* once(post(id, { id: randomUUID(), message: INTERRUPT }))
  return { interrupted: true }
})
