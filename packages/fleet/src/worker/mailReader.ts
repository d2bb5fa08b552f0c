/** Reads a held session's mail. Each piece is delivered beside the others, since it may wait for an answer that is later mail. */
import { clip } from "@mortise/core"
import { perform, problem } from "@mortise/remote"
import { Cause, Effect, Fiber, Result, Semaphore } from "effect"
import { Database, POLL_MS } from "../database/Database.ts"
import { beginMail, REPLY_MS, replyTo } from "../sessions/fence.ts"
import { isOperation, isWork, type Message, type Reply, type Unread, unreadMail } from "../sessions/mail.ts"
import { deliver } from "./deliver.ts"
import { LeaseLost } from "./errors.ts"
import type { HeldSession } from "./HeldSession.ts"
import type { Watch } from "./Lookout.ts"

const CUT_OFF = problem(
  "interrupted",
  "The session left its worker before this had a result. Its events say how far it came."
)

const TOO_LATE = problem("no_worker", "No worker came in time, so nothing was done. Try again.")

/** Whether more of the kind is likely to follow. */
const isFromPerson = (message: Message) =>
  message.type === "query" || (message.type === "operation" && message.name !== "interrupt" && !isWork(message))

export const makeMailReader = Effect.fnUntraced(function*(session: HeldSession, watch: Watch) {
  const { patiently } = yield* Database
  const { fence, hold, holder, log, services } = session
  const deliveries = new Map<string, { readonly message: Message; readonly fiber: Fiber.Fiber<unknown, unknown> }>()
  const isDelivering = (isMeant: (message: Message) => boolean) =>
    Array.from(deliveries.values()).some(({ fiber, message }) => !fiber.pollUnsafe() && isMeant(message))
  const inOrder = Semaphore.makeUnsafe(1)
  let seen = { ...watch.row(), mail: -1 }
  let wantedAtMs = 0
  let refusal: string | undefined
  // Some end only with the agent, which closes later.
  yield* Effect.addFinalizer(() => Effect.sync(() => deliveries.forEach(({ fiber }) => fiber.interruptUnsafe())))

  const replyOf = (mail: Unread) =>
    Effect.matchCauseEffect(deliver(session, mail), {
      onSuccess: (result) => Effect.succeed<Reply>({ result }),
      onFailure: (cause) => {
        const error = cause.reasons.find(Cause.isFailReason)?.error
        if (error instanceof LeaseLost) return Effect.fail(error)
        const bug = () => problem("internal", `The worker has a bug: ${clip(Cause.pretty(cause), 2000)}`)
        return Effect.succeed<Reply>({ problem: error ?? bug() })
      }
    })

  /** What could not be logged is for the next worker. */
  const isStored = Effect.map(Effect.ignore(hold.log.flush), () => !log.isSealed())

  const doWork = Effect.fnUntraced(function*(mail: Unread) {
    const reply = yield* replyOf(mail)
    if (!(yield* isStored)) return
    if ("problem" in reply && isOperation(mail.message, "prompt")) {
      refusal = reply.problem.message
      if (reply.problem.error === "no_model") return
    }
    // Whoever sees the reply must also see the run.
    yield* session.noteStatus
    yield* patiently(replyTo(fence, mail.id, reply))
  })

  /** What may change things is done at most once. */
  const doRequest = Effect.fnUntraced(function*(mail: Unread) {
    const { created, id, message, wasBegun } = mail
    if (wasBegun && message.type === "operation" && message.name !== "interrupt") {
      return yield* patiently(replyTo(fence, id, { problem: CUT_OFF }))
    }
    // A server that has died could not withdraw it.
    if (!wasBegun && Date.now() - created > REPLY_MS && !isOperation(message, "interrupt")) {
      return yield* patiently(replyTo(fence, id, { problem: TOO_LATE }))
    }
    if (!(yield* patiently(beginMail(fence, id)))) return
    const reply = yield* replyOf(mail)
    if (message.type === "operation" && !(yield* isStored)) return
    yield* session.noteStatus
    return yield* patiently(replyTo(fence, id, reply))
  })

  const start = Effect.fnUntraced(function*(mail: Unread) {
    const { id, message } = mail
    if (isFromPerson(message)) wantedAtMs = Date.now()
    const inTurn = isOperation(message, "answer") ? doWork(mail) : Semaphore.withPermit(inOrder, doWork(mail))
    const fiber = yield* Effect.forkDetach(isWork(message) ? inTurn : Effect.asVoid(doRequest(mail)))
    deliveries.set(id, { message, fiber })
    fiber.addObserver(() => watch.news.openUnsafe())
    // A prompt that follows must not steer the run that is ending.
    if (isOperation(message, "interrupt")) yield* Fiber.await(fiber)
  })

  /** False if the session is interrupted first. */
  const prepare = Effect.raceFirst(
    Effect.as(session.prepare, true),
    Effect.gen(function*() {
      while (watch.row().state === "working") yield* Effect.sleep(POLL_MS)
      return false
    })
  )

  const read = Effect.gen(function*() {
    seen = watch.row()
    // Before the reading, which may not yet show the reply to one that ends meanwhile.
    for (const [id, { fiber }] of deliveries) if (fiber.pollUnsafe()) deliveries.delete(id)
    const mail = (yield* patiently(unreadMail(fence.session))).filter(({ id }) => !deliveries.has(id))
    const hasWork = hold.agent.hasUnfinishedRun() || mail.some(({ message }) => isWork(message))
    const mayWork = seen.state === "working" && hasWork && (yield* prepare)
    let takesAnswers = true
    if (mayWork && hold.agent.hasUnfinishedRun()) {
      // Without a model it stays open, for a worker that has one or a prompt that chooses another.
      const resumed = yield* Effect.result(Effect.provideContext(perform(holder, "resume", {}), services))
      if (Result.isFailure(resumed)) refusal = resumed.failure.message
      takesAnswers = Result.isSuccess(resumed)
    }
    for (const each of mail) {
      if (isOperation(each.message, "answer") && !takesAnswers) continue
      if (mayWork || !isWork(each.message)) yield* start(each)
    }
  })

  return {
    readNew: Effect.suspend(() => watch.row().mail === seen.mail ? Effect.void : read),
    /** The session's row at the last reading. */
    seen: () => seen,
    isUpToDate: () => watch.row().mail === seen.mail,
    isDelivering: () => isDelivering(() => true),
    isDeliveringWork: () => isDelivering(isWork),
    /** Nothing would wake a session for an answer or a request that was left half done. A prompt can wait for its run. */
    owesReply: () => isDelivering((message) => !isOperation(message, "prompt")),
    /** When a person last asked for something other than work. */
    wantedAtMs: () => wantedAtMs,
    /** Why a prompt or a resumption was last refused. */
    refusal: () => refusal
  }
})
