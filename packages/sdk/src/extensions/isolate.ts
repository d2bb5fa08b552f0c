/** Wraps a part so that a fault in it costs only itself: the session goes on, and a warning names the file. */
import {
  asEffect,
  type CallError,
  clip,
  describeCause,
  type Lifecycle,
  type Middleware,
  orUndefined,
  type Part,
  SessionLog,
  type Supplied,
  supply,
  type Tool,
  ToolFailure,
  type ToolResult,
  type Withhold
} from "@mortise/core"
import { Cause, Context, Effect, Exit, Layer, Predicate } from "effect"

const PASS: Middleware = (call, next) => next(call)
const CALL_ERRORS = ["ToolFailure", "WorkspaceError", "InfrastructureError"]

const isCallError = (cause: Cause.Cause<unknown>): cause is Cause.Cause<CallError> =>
  !Cause.hasDies(cause) &&
  (Cause.hasInterruptsOnly(cause) || CALL_ERRORS.some((tag) => Predicate.isTagged(Cause.squash(cause), tag)))

export const isolate = (part: Part, file: string): Part => {
  /** Set in a session in which its services could not be built. */
  const IsLeftOut = Context.Reference(`@mortise/sdk/IsLeftOut/${file}`, { defaultValue: () => false })

  const warn = (log: SessionLog["Service"], what: string, cause: Cause.Cause<unknown>) =>
    log.append({ type: "warning", message: `The extension ${file} ${what}: ${clip(describeCause(cause), 400)}` })

  const orElse = <A, R>(work: Effect.Effect<A, unknown, R>, log: SessionLog["Service"], what: string, otherwise: A) =>
    Effect.catchCause(
      work,
      (cause) => Cause.hasInterruptsOnly(cause) ? Effect.interrupt : Effect.as(warn(log, what, cause), otherwise)
    )

  const layer = (given: Part["layer"]) =>
    given &&
    Layer.unwrap(Effect.map(IsLeftOut, (isLeftOut) =>
      isLeftOut ?
        Layer.empty :
        Layer.catchCause(
          given,
          (cause) => Layer.effect(IsLeftOut, SessionLog.use((log) => Effect.as(warn(log, "is left out", cause), true)))
        )))

  /** `guard` wraps the value, and `otherwise` stands in for it. */
  const field = <A>(
    name: string,
    given: Supplied<A> | undefined,
    otherwise: A,
    guard: (value: A, log: SessionLog["Service"]) => A = (value) => value
  ) =>
    given === undefined ? undefined : Effect.gen(function*() {
      if (yield* IsLeftOut) return otherwise
      const log = yield* SessionLog
      return yield* orElse(Effect.map(supply(given), (value) => guard(value, log)), log, `gives no ${name}`, otherwise)
    })

  /** A stage that crashes is passed over from then on. The call that met the crash runs once all the same. */
  const guardStage = (stage: Middleware, log: SessionLog["Service"]): Middleware => {
    let isBroken = false
    return Effect.fnUntraced(function*(call, next) {
      if (isBroken) return yield* next(call)
      let rest: Exit.Exit<ToolResult, CallError> | undefined
      const watched: typeof next = (passed) =>
        Effect.onExit(next(passed), (exit) => Effect.sync(() => void (rest = exit)))
      const exit = yield* Effect.exit(Effect.map(Effect.suspend(() => stage(call, watched)), checkResult))
      if (Exit.isSuccess(exit) || isCallError(exit.cause)) return yield* exit
      if (rest && Exit.isFailure(rest) && Cause.hasDies(rest.cause)) return yield* rest
      isBroken = true
      yield* warn(log, "has a stage that failed, and is now passed over", exit.cause)
      return yield* rest ?? next(call)
    })
  }

  const guardLifecycle = (lifecycle: Lifecycle, log: SessionLog["Service"]): Lifecycle =>
    Object.fromEntries(
      Object.entries(lifecycle).map(([moment, value]: [string, unknown]) => [
        moment,
        Predicate.isFunction(value)
          ? (given: unknown) => orElse(asEffect(() => value(given)), log, `failed at ${moment}`, undefined)
          : value
      ])
    )

  const { start } = part
  const stages = Object.entries(part.stages ?? {}).map(([slot, stage]) =>
    [slot, field("stage", stage, PASS, guardStage)] as const
  )
  return {
    ...part,
    layer: layer(part.layer),
    agentLayer: layer(part.agentLayer),
    tools: field("tools", part.tools, [], (tools) => tools.map((tool) => guardTool(tool, part.name))),
    sources: field("sources", part.sources, []),
    withhold: field<Withhold>(
      "withhold",
      part.withhold,
      () => undefined,
      (rule) => (tool) => orUndefined(() => rule(tool))
    ),
    stages: Object.fromEntries(stages),
    prompt: field("prompt", part.prompt, "", String),
    lifecycle: field("lifecycle", part.lifecycle, {}, guardLifecycle),
    start: start && Effect.fnUntraced(function*(assembled) {
      if (!(yield* IsLeftOut)) {
        yield* orElse(asEffect(() => start(assembled)), yield* SessionLog, "failed to start", undefined)
      }
    })
  }
}

const checkResult = (result: ToolResult) => {
  if (!Predicate.isString(result?.content)) throw new TypeError("It gave no result with a content.")
  return result
}

/** A crash becomes a failed call. */
const guardTool = (tool: Tool.Tool<unknown>, owner: string): Tool.Tool<unknown> => {
  const asFailure = <A, R>(work: Effect.Effect<A, unknown, R>) =>
    Effect.catchCause(work, (cause) =>
      isCallError(cause)
        ? Effect.failCause(cause)
        : new ToolFailure({ message: `${tool.name}, of the extension ${owner}, failed: ${describeCause(cause)}` }))
  return {
    // This reads `parameters`, so a schema that no model can be told of is found now.
    ...tool,
    paths: (input) => orUndefined(() => tool.paths(input)) ?? [],
    access: (input) => orUndefined(() => tool.access(input)) ?? {},
    prepare: (input) =>
      asFailure(Effect.gen(function*() {
        // Policy could not judge the call if one of these throws, so then it must not run.
        tool.paths(input)
        tool.access(input)
        const prepared = yield* tool.prepare(input)
        return { ...prepared, execute: asFailure(Effect.map(prepared.execute, checkResult)) }
      }))
  }
}
