/** The loop: ask the model, run its calls, and repeat. It writes events to the log and knows no user interface. */
import {
  type CallOutcome,
  Dispatcher,
  type Event,
  type FinishReason,
  LateFeedback,
  Model,
  ModelError,
  parseJson,
  plural,
  type Prompt,
  ReadTracker,
  SessionLog,
  type ToolCall
} from "@mortise/core"
import { Effect, Result } from "effect"
import { askModel } from "./askModel.ts"
import { compact, estimateTokens, FILL, tokensAtShare } from "./compaction/compact.ts"
import { conversationOf } from "./conversation.ts"
import { type Budget, makeCostCap } from "./costCap.ts"
import { type FailedRun, failedRun } from "./failedRun.ts"
import { makeInbox } from "./inbox.ts"
import { makeRoom } from "./makeRoom.ts"
import { makeFallback } from "./models/fallback.ts"
import type { Moments, RunEnd } from "./moments.ts"
import { noteMove } from "./noteMove.ts"
import { makePrefix, type PrefixOptions } from "./prefix.ts"
import { makeRepetitionGuard } from "./repetition.ts"
import { closeRun, noteLosses, reopenRun } from "./restart.ts"
import { RunFailed } from "./RunFailed.ts"
import type { UnfinishedRun } from "./unfinishedRun.ts"

export interface LoopOptions extends PrefixOptions {
  readonly maxSteps: number
  readonly maxRetries: number
  readonly contextWindow: number | undefined
  readonly maxCost: number | undefined
  readonly budgets: ReadonlyArray<Budget>
  readonly prunes: boolean
  readonly moments: Moments
  /** Logs the effort, if it has changed. */
  readonly noteEffort: Effect.Effect<void>
}

export interface Run {
  /** How many requests it has made. */
  steps: number
  /** Asked anew at each step, since the model may be changed while the agent works. */
  readonly model: () => Model["Service"]
  readonly ending: RunEnd | undefined
}

interface Step {
  readonly text: string
  readonly reason: FinishReason
  readonly outcomes: ReadonlyArray<CallOutcome>
}

const MAX_OVERFLOWS = 3
/** In a row. */
const MAX_EMPTY_REPLIES = 3
/** A reply that is cut off with this share of the window used has met the window, and not its output limit. */
const FULL = 0.99

export const makeLoop = Effect.fnUntraced(
  function*(options: LoopOptions) {
    const { budgets, contextWindow, maxCost, maxRetries, maxSteps, moments, noteEffort, prunes, ...prefix } = options
    const log = yield* SessionLog
    const dispatcher = yield* Dispatcher
    const inbox = yield* makeInbox(moments)
    const costCap = yield* makeCostCap(maxCost, budgets)
    const syncPrefix = yield* makePrefix(prefix)
    /** For each model, the size of a request that it refused. */
    const refused = new Map<string, number>()
    let folded = conversationOf([])
    let eventsRead = 0

    const conversation = Effect.gen(function*() {
      const fresh = yield* log.read(eventsRead)
      if (fresh.some(rewritesPast)) folded = conversationOf(yield* log.read())
      else fresh.forEach((event, index) => folded.add(event, eventsRead + index))
      eventsRead += fresh.length
      return folded
    })

    /** A look at a step that was cut off has closed that step in the fold, although its results are yet to be logged. */
    const forgetFold = () => {
      folded = conversationOf([])
      eventsRead = 0
    }

    const fallback = yield* makeFallback(Effect.map(conversation, (now) => now.model()))

    const window = Effect.gen(function*() {
      const model = yield* Model
      // A window that was given for the first model is only a ceiling for its fallback.
      const isGiven = contextWindow !== undefined && !fallback.isStandIn(model)
      const own = isGiven ? undefined : yield* model.contextWindow ?? Effect.undefined
      return Math.min(
        contextWindow ?? Infinity,
        own ?? Infinity,
        (yield* model.provenWindow ?? Effect.undefined) ?? Infinity,
        refused.get(model.id) ?? Infinity
      )
    })

    /** Most protocols have one stop reason for the output limit and for a full window. */
    const askWithinWindow = Effect.gen(function*() {
      const now = yield* conversation
      const beforeAttempt = costCap.checkRequest(estimateTokens(now))
      const reply = yield* askModel(now.request(), { maxRetries, beforeAttempt })
      const used = reply.reason === "length" && reply.usage ? reply.usage.input + reply.usage.output : 0
      if (used === 0 || used < (yield* window) * FULL) return reply
      const message = "The model's window was full before its reply ended."
      return yield* new ModelError({ kind: "context_overflow", message, retryable: false })
    })

    /** After a refusal for tokens or for bytes. Only the first says anything of the window. */
    const shrink = Effect.fnUntraced(function*(kind: "context_overflow" | "too_large", share: number) {
      const now = yield* conversation
      const tokens = estimateTokens(now)
      yield* costCap.checkRequest(tokens * share)
      if (kind === "too_large") {
        return yield* compact(now, { reason: "size", maxTokens: tokensAtShare(now, share), maxRetries, moments })
      }
      const didShrink = yield* compact(now, { reason: "overflow", maxTokens: tokens * share, maxRetries, moments })
      if (didShrink) refused.set((yield* Model).id, tokens)
      return didShrink
    })

    const ask = Effect.gen(function*() {
      const isWindowGiven = contextWindow !== undefined
      yield* makeRoom(conversation, { window, isWindowGiven, prunes, costCap, maxRetries, moments })
      for (let attempt = 1;; attempt++) {
        yield* log.flush
        const outcome = yield* Effect.result(askWithinWindow)
        if (Result.isSuccess(outcome)) return outcome.success
        const { kind, message } = outcome.failure
        if ((kind !== "context_overflow" && kind !== "too_large") || attempt > MAX_OVERFLOWS) {
          return yield* outcome.failure
        }
        if (!(yield* shrink(kind, FILL / attempt))) return yield* outcome.failure
        yield* log.append({ type: "retry", kind, message, attempt, delayMs: 0 })
      }
    })

    const step = Effect.gen(function*() {
      const { providerData, reason, text, toolCalls } = yield* Effect.andThen(noteEffort, fallback.around(ask))
      // No arguments at all are an empty object, unless the reply was cut off before they began.
      const absent = reason === "length" ? "{" : "{}"
      const calls = toolCalls.map((call): ToolCall => ({
        ...call,
        arguments: Result.getOrElse(
          parseJson(call.arguments.trim() || absent),
          () => call.arguments.trim() ? call.arguments : absent
        )
      }))
      yield* log.append({ type: "reply", finishReason: reason, ...(providerData !== undefined && { providerData }) })
      return {
        text,
        reason,
        outcomes: yield* Effect.provideService(dispatcher.run(calls), LateFeedback, inbox.feedback)
      }
    })

    let mayHaveMoved = log.resumedAt > 0
    const sync = Effect.fnUntraced(function*({ model }: Run, prompt?: Prompt) {
      if (mayHaveMoved) yield* noteMove
      mayHaveMoved = false
      yield* Effect.provideService(syncPrefix(yield* conversation, prompt), Model, model())
    })

    /** Takes steps until there is an answer. `taken` is a step that was taken before a restart, and not yet judged. */
    const takeSteps = Effect.fnUntraced(function*(run: Run, taken?: Step) {
      const judge = makeRepetitionGuard()
      const isSentBack = moments.makeRunEnd(run.ending)
      let emptyReplies = 0
      /** The same request would get the same nothing, so the model is told. */
      const isNudged = Effect.fnUntraced(function*() {
        if (++emptyReplies === MAX_EMPTY_REPLIES) {
          const message = `The model's reply was empty, ${MAX_EMPTY_REPLIES} times in a row.`
          return yield* new RunFailed({ kind: "empty_reply", message })
        }
        const text = "The reply was empty.\nGo on with the task. If it is done, give your answer."
        yield* log.append({ type: "notice", topic: "sent_back", text })
        return true
      })
      const isLast = Effect.fnUntraced(function*({ outcomes, reason, text }: Step) {
        const isEmpty = outcomes.length === 0 && text.trim() === ""
        if (!isEmpty) emptyReplies = 0
        if (outcomes.length === 0 && (isEmpty || reason !== "paused")) {
          yield* checkEnding(reason)
          // The user may have typed while a lifecycle judged the answer.
          const goesOn = (yield* inbox.expectsMore) || (yield* isEmpty ? isNudged() : isSentBack(text)) ||
            inbox.hasPrompts()
          if (!goesOn) return yield* Effect.as(log.flush, true)
        }
        const verdict = judge(outcomes)
        if (verdict?.action === "stop") return yield* new RunFailed({ kind: "repetition", message: verdict.message })
        if (verdict) yield* log.append({ type: "notice", topic: "repetition", text: verdict.message })
        yield* sync(run)
        yield* inbox.deliver
        return false
      })

      if (taken && (yield* isLast(taken))) return taken.text
      while (run.steps < maxSteps) {
        run.steps++
        const latest = yield* Effect.provideService(step, Model, run.model())
        if (yield* isLast(latest)) return latest.text
      }
      return yield* new RunFailed({
        kind: "max_steps",
        message: `Stopped at the limit of ${plural(maxSteps, "step")}, with the task unfinished.`
      })
    })

    const begin = Effect.fnUntraced(function*(run: Run, prompt: Prompt) {
      yield* sync(run, prompt)
      yield* Effect.provideService(costCap.checkModel, Model, run.model())
      yield* moments.sessionStart(yield* conversation)
      const context = yield* moments.admitPrompt(prompt)
      yield* noteWithdrawnWork
      yield* inbox.deliver
      for (const event of [{ type: "user", ...prompt } as const, ...context]) yield* log.append(event)
      return yield* takeSteps(run)
    })

    const retry = Effect.fnUntraced(function*(run: Run, { error }: FailedRun) {
      yield* log.append({ type: "resume", retry: true })
      yield* sync(run)
      yield* moments.sessionStart(yield* conversation)
      // A request that failed is sent as it was. A model that has had the last word must be told why it is asked again.
      if ((yield* conversation).entries().at(-1)?.message.role === "assistant") {
        const text = `${error?.message ?? "You were interrupted."}\nThe user asks you to go on from there.`
        yield* log.append({ type: "notice", topic: "retry", text })
      }
      yield* inbox.deliver
      return yield* takeSteps(run)
    })

    const resume = Effect.fnUntraced(function*(run: Run, unfinished: UnfinishedRun) {
      const { next, steers } = unfinished
      inbox.requeue(steers)
      forgetFold()
      const before = yield* Effect.provideService(reopenRun(unfinished), LateFeedback, inbox.feedback)
      const hasLosses = yield* noteLosses(unfinished, before)
      if (next.type === "answer" && !hasLosses) return yield* takeSteps(run, { ...next, outcomes: [] })
      yield* sync(run)
      yield* moments.sessionStart(yield* conversation)
      yield* inbox.deliver
      return yield* takeSteps(run)
    })

    /** Closes a run that was cut off. What the user had typed stays in the conversation, for the next run. */
    const abandon = ({ steers }: UnfinishedRun) =>
      Effect.suspend(() => {
        inbox.requeue(steers)
        forgetFold()
        return closeRun(inbox.abandon)
      })

    return { begin, retry, resume, abandon, conversation, window, inbox, fallback }
  }
)

/** After these, the conversation is no longer what it was with more added. */
const rewritesPast = (event: Event) =>
  event.type === "undo" || event.type === "redo" || (event.type === "error" && event.withdrawn === true) ||
  (event.type === "resume" && event.retry === true)

/** The model will not see a refused turn again, but what its calls did is still there. */
const noteWithdrawnWork = Effect.gen(function*() {
  const log = yield* SessionLog
  const failed = failedRun(yield* log.read())
  if (!failed?.error?.withdrawn || !failed.turn.some(({ type }) => type === "tool_call")) return
  const tracker = yield* ReadTracker
  tracker.forget()
  const text = "A turn was refused by the provider, and is left out here. Any changes that it made to files remain."
  yield* log.append({ type: "notice", topic: "context", text })
})

/** Only a log of release 0.1 holds a refusal as a reply. */
const checkEnding = (reason: FinishReason) => {
  if (reason === "length") {
    return new RunFailed({ kind: "output_limit", message: "The reply was cut off at the model's output limit." })
  }
  if (reason !== "content_filter") return Effect.void
  return new RunFailed({ kind: "content_filter", message: "The provider refused to answer." })
}
