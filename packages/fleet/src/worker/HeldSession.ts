/** A session on a worker: its working copy, its log and its agent, from opening them to parting with them. */
import { type InfrastructureError, totalUsage } from "@mortise/core"
import { type Hold, type Holder, LIMITS, makeSetup, type Reading, Setup, takeHold } from "@mortise/remote"
import { type Grant, History } from "@mortise/sdk"
import { Context, Effect, Exit, type Latch, Semaphore } from "effect"
import { Blobs } from "../Blobs.ts"
import { openCopy } from "../copy/WorkingCopy.ts"
import { openBlobs } from "../database/blobStore.ts"
import { Database } from "../database/Database.ts"
import { type Changes, type Fence, note } from "../sessions/fence.ts"
import { readLog, savesOf } from "../sessions/log.ts"
import { type Live, originOf, type SessionRow } from "../sessions/rows.ts"
import { agentOptions } from "./agentOptions.ts"
import { makeAnswers } from "./answers.ts"
import { budgetsOf } from "./budgets.ts"
import { CannotGoOn, LeaseLost } from "./errors.ts"
import { makeFencedLog } from "./FencedLog.ts"
import { runSetUp } from "./setUp.ts"
import { Worker } from "./Worker.ts"

export type HeldSession = Effect.Success<ReturnType<typeof openSession>>

const LAST_SAVE_MS = 5000
const NO_MODEL = "Neither this session nor its worker has a model. Choose one, or start the workers with one."

/**
 * Closing its scope ends the agent's commands and logs nothing, so a run stays open for the next worker. If that is an
 * interruption, a call that is under way may first finish.
 */
export const openSession = Effect.fnUntraced(function*(row: SessionRow, news: Latch.Latch) {
  const [database, { env, home, times }] = [yield* Database, yield* Worker]
  const fence: Fence = { session: row.id, epoch: row.epoch }
  const record = (changes: Changes): Effect.Effect<void, LeaseLost | InfrastructureError> =>
    database.patiently(note(fence, changes)).pipe(
      Effect.flatMap((isHeld) => isHeld ? Effect.void : new LeaseLost()),
      Effect.provideService(Database, database)
    )

  const writes = yield* database.patiently(readLog(row.id))
  const copy = yield* openCopy({ ...originOf(row), saves: savesOf(writes), home, env })
    .pipe(Effect.provideService(Blobs, yield* openBlobs(env, { isPatient: true })))
  if (row.base === null) yield* record({ base: copy.base })

  const { maxCost, ...options } = yield* agentOptions(yield* Worker, row, copy.root)
  const log = yield* makeFencedLog({ fence, writes, copy })
  const cost = () => totalUsage(log.events).cost ?? 0
  let grants = row.grants
  const keepGrants = (added: ReadonlyArray<Grant>) =>
    Effect.suspend(() => {
      grants = [...grants, ...added]
      return Effect.catchTag(record({ grants }), "LeaseLost", () => Effect.void)
    })
  const setup = yield* makeSetup(
    {
      ...options,
      budgets: yield* budgetsOf({ fence, batch: row.batch, maxCost, cost }),
      grantStore: { load: Effect.sync(() => grants), add: keepGrants, isSessions: true }
    },
    LIMITS,
    NO_MODEL
  )

  const take = takeHold({
    id: row.id,
    store: log.store,
    isUnattended: row.settings.isUnattended,
    asked: row.live.pending,
    onEvent: () => {},
    onStatus: () => news.openUnsafe()
  }).pipe(Effect.provideService(Setup, setup), Effect.mapError(({ message }) => new CannotGoOn({ message })))
  let isClosed = false
  const close = (hold: Hold, why: string) =>
    Effect.suspend(() => {
      if (isClosed) return Effect.void
      isClosed = true
      // Nothing else would end the agent's processes.
      return Effect.uninterruptible(hold.close(why))
    })
  const stop = Effect.fnUntraced(function*(hold: Hold, exit: Exit.Exit<unknown, unknown>) {
    if (isClosed) return
    const isHandOver = Exit.hasInterrupts(exit)
    if (isHandOver) yield* Effect.ignore(Effect.timeout(log.sealAtRest, times.drainMs))
    yield* log.seal
    yield* close(hold, "The worker stopped")
    if (isHandOver) yield* Effect.ignore(Effect.timeout(log.saveFiles, LAST_SAVE_MS))
  })
  const hold = yield* Effect.acquireRelease(take, stop)
  const answers = makeAnswers(hold, row.live.pending)

  const lock = Semaphore.makeUnsafe(1)
  const holder: Holder = {
    hold,
    events: hold.events,
    holding: (use) => Semaphore.withPermit(lock, Effect.andThen(hold.settle, () => use(hold))),
    unfinishedRun: () => hold.agent.hasUnfinishedRun() ? History.unfinishedRun(hold.events) : undefined
  }

  const lost = copy.unkept.map(({ path, reason }) => `${path} (${reason})`).join(", ")
  const untold = [
    ...log.events.length === 0 ? copy.notes : [],
    ...lost === "" ? [] : [`The session has moved to another machine, and these did not come with it: ${lost}.`]
  ]
  let setUp = row.settings.setUp
  let isSettingUp = false
  const prepare = Effect.gen(function*() {
    for (const text of untold.splice(0)) hold.agent.tell(text)
    if (setUp === undefined) return
    isSettingUp = true
    yield* noteStatus
    yield* Effect.provideContext(runSetUp(setUp), hold.services)
    setUp = undefined
  }).pipe(Effect.ensuring(Effect.sync(() => (isSettingUp = false))), (effect) => Semaphore.withPermit(lock, effect))

  const live = (): Live => ({
    activity: isSettingUp ? "run" : hold.work()?.activity ?? "idle",
    pending: hold.agent.hasUnfinishedRun() ? answers.unanswered() : answers.waiting(),
    jobs: isSettingUp ? [{ id: "set-up", label: setUp ?? "" }] : hold.jobs().map(({ id, label }) => ({ id, label })),
    output: hold.output()
  })

  let noted = JSON.stringify({ live: row.live, cost: row.cost, failures: row.failures })
  const lengthAtFirst = log.events.length
  const noteStatus = Semaphore.withPermit(
    Semaphore.makeUnsafe(1),
    Effect.suspend(() => {
      const hasReply = log.events.findLastIndex(({ type }) => type === "reply") >= lengthAtFirst
      const changes = { live: live(), cost: cost(), failures: hasReply ? 0 : row.failures }
      const text = JSON.stringify(changes)
      if (text === noted) return Effect.void
      noted = text
      return record(changes)
    })
  )

  return {
    row,
    fence,
    copy,
    log,
    hold,
    holder,
    answers,
    services: Context.add(hold.services, Setup, setup) as Context.Context<Reading>,
    /** Before the agent's first work on this worker. */
    prepare,
    live,
    cost,
    record,
    /** Brings the row up to date, if it is not. */
    noteStatus,
    /** Ends the work and the jobs. `why` begins a sentence of the log, unless that is sealed. */
    close: (why: string) => close(hold, why)
  }
})
