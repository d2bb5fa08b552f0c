/** A fleet's sessions as its users reach them. Each function first finds the session among those that the caller can see. */
import type { InfrastructureError } from "@mortise/core"
import {
  type AnswerOf,
  type InputOf,
  type Operation,
  type Problem,
  type Query,
  type QuestionOf,
  refuse,
  type ResultOf
} from "@mortise/remote"
import type { Access, Prompt, SessionSummary } from "@mortise/remote/sessions"
import type { NewSession, Published } from "@mortise/remote/team"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import { sourceProblem } from "../copy/Source.ts"
import { Database } from "../database/Database.ts"
import { readDefaults } from "../sessions/defaults.ts"
import { readLog } from "../sessions/log.ts"
import type { Message } from "../sessions/mail.ts"
import { request } from "../sessions/request.ts"
import { IDLE, insertSession, type Live, readSession, type StoredRow, TEAM_POOL, titleOf } from "../sessions/rows.ts"
import { Caller, needRole } from "../users/Caller.ts"
import { listWaiting } from "./inbox.ts"
import { makeOnce } from "./keys.ts"
import { activityOf, type Placed, PLACED_COLUMNS, placementOf } from "./placement.ts"
import { needRepository } from "./repositories.ts"
import { isVisible, reach, sharedWith } from "./sharing.ts"
import { deleted, refresh, View } from "./View.ts"
import { answer, goOn, interrupt, prompt } from "./work.ts"

const USUAL_LIMIT = 500

export const createSession = Effect.fnUntraced(function*(given: NewSession, key?: string) {
  const { name: owner } = yield* needRole("member")
  const { credential, ref: refInText, repository } = yield* needRepository(given.repository)
  const id = randomUUID()
  const [branch, ref] = [`mortise/${id.slice(0, 8)}`, given.ref?.trim() ?? refInText]
  const mistake = sourceProblem({ repository, branch, ref: ref ?? undefined })
  if (mistake !== undefined) return yield* refuse("invalid", mistake)
  const row = { id, owner, title: "", batch: null, place: null, pool: TEAM_POOL, repository, credential, ref, branch }
  const insert = insertSession({ ...row, settings: { setUp: given.setUp }, state: "new" })
  return yield* makeOnce("session", key, Effect.as(insert, id))
})

export const readStatus = Effect.fnUntraced(function*(given: string) {
  const view = new View(yield* reach("session", given, "read"), "marks")
  yield* refresh(view)
  const status = view.statusFor(yield* Caller)
  return status ? { id: view.id, ...status } : yield* deleted(view.id)
})

export const readEvents = Effect.fnUntraced(function*(given: string) {
  return (yield* readLog(yield* reach("session", given, "read"))).flatMap(({ events }) => events)
})

/** What a worker would say of the session's project, as far as that is known without one. */
export const describeProject = Effect.fnUntraced(function*(given: string | undefined) {
  const { batchProfile, ...defaults } = yield* readDefaults
  const row = given === undefined ? undefined : yield* readSession(yield* reach("session", given, "read"))
  if (!row) return { name: "", root: "", ...defaults }
  const { model = defaults.model, permissions } = row.settings.agent ?? {}
  return {
    name: /([^/:]+?)(\.git)?\/*$/.exec(row.repository)?.[1] ?? "",
    root: row.repository,
    model,
    effort: defaults.effort,
    profile: permissions?.profile ?? (row.batch === null ? defaults.profile : batchProfile)
  }
})

type Listed = Placed & Pick<StoredRow, "id" | "title" | "created" | "updated" | "live"> & { readonly sees: number }

/** Without `withBatches`, a batch's session is listed only while it asks, or if it is shared by itself. */
export const listSessions = Effect.fnUntraced(function*(withBatches: boolean, limit = USUAL_LIMIT) {
  const [{ sql }, caller] = [yield* Database, yield* Caller]
  const isAlone = withBatches ? sql`1 = 1` : sql`(batch IS NULL OR asking = 1 OR id IN ${sharedWith(sql, caller)})`
  const wanted = sql`FROM mortise_sessions WHERE ${isVisible(sql, "session", caller)} AND ${isAlone}`
  const rows = yield* sql<Listed>`
    SELECT id, title, created, updated, live, ${sql.literal(PLACED_COLUMNS.join(", "))},
      CASE WHEN batch IN ${sharedWith(sql, caller)} THEN 1 ELSE 0 END AS sees
    ${wanted} ORDER BY updated DESC, id LIMIT ${limit}`
  const [all] = rows.length < limit ? [] : yield* sql<{ n: number }>`SELECT CAST(COUNT(*) AS INTEGER) AS n ${wanted}`
  const oldest = new Map((yield* listWaiting).toReversed().map(({ pending, session }) => [session, pending.id]))

  const items = rows.map((row): SessionSummary => {
    const waitingFor = oldest.get(row.id)
    const seesBatch = caller.role === "admin" || row.owner === caller.name || row.sees === 1
    return {
      id: row.id,
      title: row.title,
      createdAt: new Date(row.created).toISOString(),
      updatedAt: new Date(row.updated).toISOString(),
      holder: row.worker === null ? "nobody" : "server",
      activity: activityOf(row, row.live === null ? IDLE : JSON.parse(row.live) as Live),
      waiting: waitingFor !== undefined,
      ...(waitingFor !== undefined && { waitingFor }),
      fleet: placementOf(row, caller, { seesBatch, isWaiting: waitingFor !== undefined })
    }
  })
  return { items, total: all?.n ?? items.length }
})

/** It changes with each save of the working copy, so a view can follow the files and wake no worker. */
export const filesVersion = Effect.fnUntraced(function*(given: string) {
  const [{ sql }, id] = [yield* Database, yield* reach("session", given, "read")]
  const [latest] = yield* sql<{ sequence: number }>`
    SELECT sequence FROM mortise_log WHERE session = ${id} AND save IS NOT NULL ORDER BY sequence DESC LIMIT 1`
  return { version: `${id.slice(0, 8)}.${(latest?.sequence ?? -1) + 1}` }
})

/** These wait for a worker, for longer than `once` would. So they need none around them. */
type Waited<A> = Effect.Effect<A, Problem | InfrastructureError, Database>

const send = Effect.fnUntraced(function*<A>(given: string, needed: Access, message: Message) {
  const { once } = yield* Database
  return (yield* request(yield* once(reach("session", given, needed)), message)) as A
})

export const ask = <Name extends Query>(given: string, name: Name, input: QuestionOf<Name>): Waited<AnswerOf<Name>> =>
  send(given, "read", { type: "query", name, input } as Message)

export const publishSession = (given: string, push: boolean): Waited<typeof Published.Type> =>
  send(given, "work", { type: "publish", push })

/** No secret in it is masked, so it is not for viewers. */
export const patchOf = (given: string): Waited<string> => send(given, "work", { type: "diff" })

/** Any other operation changes something. */
const READING: ReadonlyArray<Operation> = ["diff", "facts"]

export const operate = <Name extends Operation>(given: string, name: Name, input: InputOf<Name>) =>
  carryOut(given, name, input) as Waited<ResultOf<Name>>

const carryOut = Effect.fnUntraced(
  function*(given: string, name: Operation, input: object): Effect.fn.Return<
    unknown,
    Problem | InfrastructureError,
    Database
  > {
    const { once } = yield* Database
    const id = yield* once(reach("session", given, READING.includes(name) ? "read" : "work"))
    if (name === "prompt") return yield* once(prompt(id, input as Prompt))
    if (name === "answer") return yield* once(answer(id, input as InputOf<"answer">))
    if (name === "resume" || name === "retry") return yield* once(goOn(id, name))
    if (name === "interrupt") return yield* interrupt(id)
    if (name === "rename") return yield* rename(id, input as InputOf<"rename">)
    return yield* request(id, { type: "operation", name, input } as Message)
  }
)

/** It is a turn, so it names its user, and the session is named after it. */
const rename = Effect.fnUntraced(function*(id: string, input: InputOf<"rename">) {
  const [{ once, sql }, { name: user }] = [yield* Database, yield* Caller]
  const result = yield* request(id, { type: "operation", name: "rename", input: { ...input, user } })
  const title = titleOf(`Rename to ${input.newName}`)
  yield* once(sql`UPDATE mortise_sessions SET title = ${title} WHERE id = ${id} AND title = ''`)
  return result
})
