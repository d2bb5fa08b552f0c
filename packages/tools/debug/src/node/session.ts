/** One program under a debugger, from its launch to the end of all its processes. */
import { type CallError, type Sandbox, ToolFailure, Workspace } from "@mortise/core"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import { Effect, Exit, Fiber, Scope } from "effect"
import type { Breakpoint, DebugSession, DebugStatus, Launch, Motion } from "../Debuggers.ts"
import type { Adapter } from "./adapters.ts"
import { type Known, makeKnown } from "./events.ts"
import { makeInspection } from "./inspect.ts"
import type { Link } from "./Link.ts"

const COMMANDS: Record<Motion, string> = {
  step_over: "next",
  step_into: "stepIn",
  step_out: "stepOut",
  continue: "continue",
  pause: "pause"
}

const REQUEST_MS = 30_000
/** How long a debugger has to end the program itself, before all are killed. */
const FAREWELL_MS = 2000

export const startSession = Effect.fnUntraced(function*(
  adapter: Adapter,
  launch: Launch,
  timeoutMs: number
): Effect.fn.Return<DebugSession, CallError, Sandbox | Workspace | Scope.Scope> {
  const outer = yield* Effect.scope
  const scope = yield* Scope.fork(outer)
  const known = makeKnown()
  const inTime = (what: string, limitMs: number, advice: string) => <A, E, R>(effect: Effect.Effect<A, E, R>) =>
    Effect.timeoutOrElse(effect, {
      duration: limitMs,
      orElse: () =>
        new ToolFailure({ message: `${adapter.name} did not ${what} within ${limitMs / 1000} s. ${advice}` })
    })

  const { capabilities, link: untimed } = yield* begin(adapter, launch, known).pipe(
    inTime("launch the program", timeoutMs, "The limit is the setting debug.timeoutMs."),
    Effect.catchTag("ToolFailure", ({ message }) => {
      const advice = /too old for Go/.test(message)
        ? "Update it: go install github.com/go-delve/delve/cmd/dlv@latest"
        : ""
      return new ToolFailure({ message: [message, known.takeOutput().trim(), advice].filter(Boolean).join("\n") })
    }),
    Scope.provide(scope),
    Effect.onError(() => Scope.close(scope, Exit.void))
  )
  const answered = inTime("answer", Math.min(timeoutMs, REQUEST_MS), "If it stays so, stop it with debug_control.")
  const link: Link = { ...untimed, request: (command, args) => answered(untimed.request(command, args)) }

  const close = yield* link.request("disconnect", { terminateDebuggee: true }).pipe(
    Effect.timeout(FAREWELL_MS),
    Effect.ignore,
    Effect.andThen(Scope.close(scope, Exit.void)),
    Effect.cached
  )
  // Nothing lingers once the program has ended, even if nobody looks again.
  const ending = yield* link.until(() => known.status.type === "ended").pipe(
    Effect.catch(({ message }) => Effect.sync(() => known.become({ type: "ended", how: `was lost. ${message}` }))),
    Effect.andThen(close),
    Effect.forkIn(outer)
  )
  let isStoppedByUs = false
  const status = (): DebugStatus =>
    isStoppedByUs
      ? { type: "ended", how: "was stopped." }
      : known.status.type === "ended" && known.exitCode !== undefined
      ? { type: "ended", how: `exited with code ${known.exitCode}.` }
      : known.status
  const alive = Effect.suspend(() => {
    const now = status()
    return now.type === "ended"
      ? new ToolFailure({ message: `The program ${now.how} Run it again with debug_start.` })
      : Effect.succeed(now)
  })
  const stopped = Effect.flatMap(alive, (now) =>
    now.type === "stopped" ? Effect.succeed(now) : new ToolFailure({
      message: "The program is running. Pause it with debug_control, or wait for a breakpoint with debug_get_state."
    }))
  const inspection = makeInspection({ link, known, capabilities, stopped })

  const move = Effect.fnUntraced(function*(motion: Motion, threadId: number | undefined) {
    const now = yield* alive
    if (now.type === (motion === "pause" ? "stopped" : "running") && !motion.startsWith("step")) return
    if (motion === "pause") {
      yield* link.request("pause", { threadId: threadId ?? (yield* inspection.threads)[0]?.id ?? 1 })
      return
    }
    const from = yield* stopped
    // The next stop may be told before the request is answered.
    known.become({ type: "running" })
    yield* link.request(COMMANDS[motion], { threadId: threadId ?? from.threadId }).pipe(
      Effect.tapError(() => Effect.sync(() => known.status.type === "running" && known.become(from)))
    )
  })

  return {
    ...inspection,
    program: launch.program,
    status,
    breakpoints: known.breakpointStates,
    takeOutput: () => known.takeOutput(),
    move,
    setBreakpoints: (all) => Effect.andThen(alive, sendBreakpoints({ link, known, capabilities }, all)),
    wait: Effect.fnUntraced(function*(ms) {
      yield* Effect.ignore(Effect.timeout(link.until(() => known.status.type !== "running"), ms))
      if (known.status.type === "ended" || link.ended() !== undefined) yield* Fiber.await(ending)
    }),
    stop: Effect.uninterruptible(Effect.suspend(() => {
      isStoppedByUs ||= known.status.type !== "ended"
      return close
    }))
  }
})

interface Connected {
  readonly link: Link
  readonly known: Known
  readonly capabilities: Dap.Capabilities
}

const begin = Effect.fnUntraced(function*(adapter: Adapter, launch: Launch, known: Known) {
  const { args, cwd, program, stopOnCaught } = launch
  const entry = launch.stopOnEntry ? adapter.entryFunction : undefined
  const stopOnEntry = launch.stopOnEntry && !entry
  const { link, request } = yield* adapter.open(launch, { cwd, root: (yield* Workspace).root }, known.listen)
  const capabilities = (yield* link.request<Dap.InitializeResponse>(
    "initialize",
    {
      clientID: "mortise",
      adapterID: adapter.name,
      pathFormat: "path",
      linesStartAt1: true,
      columnsStartAt1: true,
      supportsVariableType: true,
      supportsVariablePaging: true
    } satisfies Dap.InitializeRequestArguments
  )) ?? {}

  const configure = Effect.gen(function*() {
    yield* link.until(() => known.isInitialized)
    yield* sendBreakpoints({ link, known, capabilities }, launch.breakpoints)
    if (entry) yield* link.request("setFunctionBreakpoints", { breakpoints: [{ name: entry }] })
    const filters = (capabilities.exceptionBreakpointFilters ?? [])
      .filter((it) => it.default === true || (stopOnCaught && /^(raised|all)$|throw/.test(it.filter)))
    if (filters.length > 0) yield* link.request("setExceptionBreakpoints", { filters: filters.map((it) => it.filter) })
    if (capabilities.supportsConfigurationDoneRequest) yield* link.request("configurationDone", {})
  })
  // Some answer the launch before they take breakpoints, and some only after.
  const launched = link.request("launch", {
    request: "launch",
    program,
    args,
    cwd,
    stopOnEntry,
    ...request,
    ...adapter.launch
  })
  yield* Effect.all([launched, configure], { concurrency: 2 })
  return { link, capabilities }
})

const sendBreakpoints = Effect.fnUntraced(function*(
  { capabilities, known, link }: Connected,
  all: ReadonlyArray<Breakpoint>
) {
  if (!capabilities.supportsConditionalBreakpoints && all.some(({ condition }) => condition)) {
    return yield* new ToolFailure({
      message: "This debugger has no conditional breakpoints. Leave the conditions out."
    })
  }
  for (const path of new Set([...known.breakpoints.map(({ asked }) => asked.path), ...all.map((it) => it.path)])) {
    const wanted = all.filter((it) => it.path === path)
    const { breakpoints: answers } = yield* link.request<Dap.SetBreakpointsResponse>("setBreakpoints", {
      source: { path },
      breakpoints: wanted.map(({ condition, line }) => ({ line, condition }))
    })
    known.breakpoints = [
      ...known.breakpoints.filter(({ asked }) => asked.path !== path),
      ...wanted.map((asked, index) => ({ asked, answer: answers[index] }))
    ]
  }
})
