/** The one path for every tool call, whoever makes it. */
import { Cause, Context, Effect, Exit, Fiber, Layer, Option, Result, Semaphore } from "effect"
import { ReadTracker } from "../changes/ReadTracker.ts"
import { UNFINISHED } from "../display/callState.ts"
import type { InfrastructureError } from "../errors.ts"
import { Limits } from "../Limits.ts"
import { Advice } from "../parts/Advice.ts"
import { SessionLog } from "../session/SessionLog.ts"
import { decodeCall, decodeStage } from "./decode.ts"
import { labelOf } from "./label.ts"
import type { Handler, Middleware, PreparedCall, ToolCall } from "./Middleware.ts"
import { Registry, ToolMissing } from "./Registry.ts"
import { boundStage, failureStage, prepareStage, previewStage } from "./stages.ts"
import type { CallError, ToolResult } from "./Tool.ts"

export class Dispatcher extends Context.Service<Dispatcher, {
  /**
   * Runs calls in order, with neighbouring read-only ones side by side. It logs a `tool_call` for each, and
   * then exactly one `tool_result` for each, in call order, even if it fails or is interrupted. Their ids must differ.
   */
  run(calls: ReadonlyArray<ToolCall>): Effect.Effect<ReadonlyArray<CallOutcome>, InfrastructureError>
  /** `run` for calls whose `tool_call` is in the log already, since a crash came before they could begin. */
  resume(calls: ReadonlyArray<ToolCall>): Effect.Effect<ReadonlyArray<CallOutcome>, InfrastructureError>
  /** `run` for a single call that is not the model's, and so no part of its conversation. */
  call(call: ToolCall): Effect.Effect<ToolResult, InfrastructureError>
}>()("@mortise/core/Dispatcher") {
  /** `middleware` runs after the preview and before execution, the first of them outermost. */
  static readonly layer = (
    middleware: ReadonlyArray<Middleware> = []
  ): Layer.Layer<Dispatcher, never, Registry | SessionLog> => Layer.effect(Dispatcher, make(middleware))
}

export interface CallOutcome {
  readonly call: ToolCall
  /** Whether the call could not have changed anything. */
  readonly readOnly: boolean
  readonly result: ToolResult
}

type Origin = "model" | "direct" | "log"
type Decoded = ReturnType<typeof decodeCall>

const MAX_PARALLEL_CALLS = 8

const through = <In, Out>(stage: Middleware<In, Out>, next: Handler<Out>): Handler<In> => (call) =>
  Effect.suspend(() => stage(call, next))

const make = Effect.fnUntraced(function*(middleware: ReadonlyArray<Middleware>) {
  const registry = yield* Registry
  const log = yield* SessionLog
  const { maxResultBytes } = yield* Limits
  const advice = yield* Advice
  const tracker = Option.getOrUndefined(yield* Effect.serviceOption(ReadTracker))
  const permits = Semaphore.makeUnsafe(MAX_PARALLEL_CALLS)

  /** `settled` receives each result as soon as it is certain, so that an interruption cannot hide a finished write. */
  const callPath = (settled: Map<string, ToolResult>, written: Set<string>) => {
    const settle = (id: string, effect: Effect.Effect<ToolResult, CallError>) =>
      Effect.tap(effect, (result) => Effect.sync(() => settled.set(id, result)))
    const write = (call: PreparedCall) =>
      Effect.tap(settle(call.id, call.execute), ({ isError }) => Effect.sync(() => isError || written.add(call.id)))
    const execute: Handler<PreparedCall> = (call) =>
      call.tool.readOnly
        ? call.execute
        // A call that the stored log knows nothing of must not change anything.
        : Effect.andThen(log.flush, call.changes ? Effect.uninterruptible(write(call)) : call.execute)
    const guarded = [previewStage(log), ...middleware].reduceRight<Handler<PreparedCall>>(
      (next, stage) => through(stage, next),
      execute
    )
    const decoded = through(decodeStage(registry, log), through(prepareStage(registry.workspace, advice), guarded))
    const bounded = through(boundStage(registry.workspace, maxResultBytes, advice), through(failureStage, decoded))
    return (call: ToolCall) =>
      settle(call.id, bounded(call)).pipe(
        // A call may make one of its own, as a task does to apply a sub-agent's work.
        Effect.provideService(Dispatcher, self),
        Effect.catchTag(["ToolFailure", "WorkspaceError"], Effect.die),
        Effect.tap(({ isError }) => (isError ? Effect.annotateCurrentSpan("error.type", "tool_error") : Effect.void)),
        Effect.withSpan("Dispatcher.call", { attributes: spanAttributes(call) }, { captureStackTrace: false })
      )
  }

  const announce = (call: ToolCall, decoded: Decoded, origin: Origin) =>
    log.append({
      type: "tool_call",
      ...call,
      ...(Result.isSuccess(decoded) && { label: labelOf(decoded.success.tool, decoded.success.input) }),
      ...(origin === "direct" && { direct: true })
    })

  const emit = (call: ToolCall, result: ToolResult, isWritten: boolean) => {
    const seen = tracker?.takeNews(registry.workspace.root) ?? []
    return log.append({
      type: "tool_result",
      id: call.id,
      ...result,
      ...(isWritten && result.isError && { applied: true }),
      ...(seen.length > 0 && { seen })
    })
  }

  const run = (calls: ReadonlyArray<ToolCall>, origin: Origin) =>
    Effect.uninterruptibleMask((restore) => {
      const found = calls.map((call) => ({ call, decoded: decodeCall(registry, call) }))
      const settled = new Map<string, ToolResult>()
      const written = new Set<string>()
      const handle = callPath(settled, written)
      const outcomes: Array<CallOutcome> = []
      let started = 0

      const runBatch = Effect.fnUntraced(function*({ calls: batch, readOnly }: Batch) {
        started += batch.length
        const fibers = yield* Effect.forEach(
          batch,
          (call) =>
            Effect.map(Effect.forkChild(Semaphore.withPermit(permits, handle(call))), (fiber) => ({ call, fiber }))
        )
        const collect = Effect.forEach(fibers, ({ call, fiber }) =>
          Effect.flatMap(Fiber.join(fiber), (result) => {
            outcomes.push({ call, readOnly, result })
            return Effect.uninterruptible(emit(call, result, written.has(call.id)))
          }))
        yield* Effect.onError(collect, () => Fiber.interruptAll(fibers.map(({ fiber }) => fiber)))
      })

      const unlogged = origin === "log" ? [] : found
      return Effect.forEach(unlogged, ({ call, decoded }) => announce(call, decoded, origin), { discard: true })
        .pipe(
          Effect.andThen(() =>
            restore(Effect.flatMap(schedule(registry, found), Effect.forEach(runBatch, { discard: true })))
          ),
          Effect.onExit((exit) =>
            Exit.isSuccess(exit) ?
              Effect.void :
              Effect.forEach(
                calls.slice(outcomes.length),
                (call, index) =>
                  emit(
                    call,
                    settled.get(call.id) ?? unfinished(exit.cause, outcomes.length + index < started),
                    written.has(call.id)
                  ),
                { discard: true }
              )
          ),
          Effect.as(outcomes)
        )
    })

  const call = (only: ToolCall) =>
    Effect.flatMap(
      run([only], "direct"),
      ([outcome]) => (outcome ? Effect.succeed(outcome.result) : Effect.die("A call had no outcome."))
    )

  const self: Dispatcher["Service"] = {
    run: (calls) => run(calls, "model"),
    resume: (calls) => run(calls, "log"),
    call
  }
  return self
})

const spanAttributes = ({ id, name }: ToolCall) => ({
  "gen_ai.operation.name": "execute_tool",
  "gen_ai.tool.name": name,
  "gen_ai.tool.call.id": id
})

interface Batch {
  readonly readOnly: boolean
  readonly calls: Array<ToolCall>
}

/** A tool that is still on its way is waited for first, since only it can tell whether it may run beside others. */
const schedule = Effect.fnUntraced(function*(
  registry: Registry["Service"],
  calls: ReadonlyArray<{ readonly call: ToolCall; readonly decoded: Decoded }>
) {
  const batches: Array<Batch> = []
  for (const { call, decoded: atFirst } of calls) {
    let decoded = atFirst
    let mayCome = false
    if (Result.isFailure(decoded) && decoded.failure instanceof ToolMissing) {
      mayCome = registry.isAttached(decoded.failure.tool)
      yield* registry.ready(decoded.failure.tool)
      decoded = decodeCall(registry, call)
    }
    const readOnly = Result.isFailure(decoded) ? !mayCome : decoded.success.tool.readOnly
    const last = batches.at(-1)
    if (readOnly && last?.readOnly) last.calls.push(call)
    else batches.push({ readOnly, calls: [call] })
  }
  return batches
})

const unfinished = (cause: Cause.Cause<unknown>, started: boolean): ToolResult => {
  const error = Cause.hasInterruptsOnly(cause) ? undefined : Cause.squash(cause)
  const why = error === undefined
    ? "The run was interrupted."
    : error instanceof Error
    ? error.message
    : "The run failed."
  return { isError: true, content: `${started ? UNFINISHED.stopped : UNFINISHED.notRun} ${why}` }
}
