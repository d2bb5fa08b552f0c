/** Node's own inspector, made to answer as a debug adapter does, so that debugging Node needs nothing installed. */
import { type Sandbox, startPeer, ToolFailure, Workspace } from "@mortise/core"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import type { Protocol as Cdp } from "devtools-protocol"
import { Effect, type Scope } from "effect"
import type { Link, Listener, Place } from "../Link.ts"
import { makeBreakpoints } from "./breakpoints.ts"
import { RELAY } from "./relay.ts"
import { makeSourceMaps, pathOf } from "./sourceMaps.ts"
import { type Call, makeValues, show } from "./values.ts"

interface Message {
  readonly id?: number
  readonly method?: string
  readonly params?: unknown
  readonly result?: unknown
  readonly error?: { readonly message: string }
}

interface LaunchArguments {
  readonly program: string
  readonly args: ReadonlyArray<string>
  readonly stopOnEntry: boolean
  readonly runtimeArgs?: ReadonlyArray<string>
  readonly env?: object
}

const CAPABILITIES: Dap.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  exceptionBreakpointFilters: [
    { filter: "all", label: "All" },
    { filter: "uncaught", label: "Uncaught", default: true }
  ]
}
const EVALUATION_MS = 10_000
/**
 * Otherwise each process that the program forks would wait for a debugger of its own. It is the condition of a breakpoint
 * that never stops, because a Node that was built without a snapshot has no `process` yet while it waits for us.
 */
const HIDE_FLAGS = {
  urlRegex: "^node:internal/main/",
  lineNumber: 0,
  condition: 'void (process.env.NODE_OPTIONS = process.env.NODE_OPTIONS.replace(/^(--inspect[^ ]* )+/, ""))'
}

export const linkToNode = Effect.fnUntraced(function*(
  node: string,
  { cwd, root }: Place,
  emit: Listener
): Effect.fn.Return<Link, never, Sandbox | Workspace | Scope.Scope> {
  const scripts = new Map<string, string>()
  /** By id. No id is used twice, so that a stale one cannot name another frame. */
  let frames = new Map<number, Cdp.Debugger.CallFrame>()
  let lastFrame = 0
  let stopOnEntry = false
  /** The reason for the next stop, unless it has one of its own. */
  let expected = "debugger statement"

  const paused = ({ callFrames, data, hitBreakpoints = [], reason }: Cdp.Debugger.PausedEvent) => {
    const isEntry = String(reason) === "Break on start"
    if (isEntry && !stopOnEntry) return peer.send({ id: 0, method: "Debugger.resume" })
    const isThrown = reason === "exception" || reason === "promiseRejection"
    const why = isThrown ? "exception" : hitBreakpoints.length > 0 ? "breakpoint" : isEntry ? "entry" : expected
    expected = "debugger statement"
    frames = new Map(callFrames.map((frame) => [++lastFrame, frame]))
    values.forget()
    emit("stopped", { reason: why, threadId: 1, text: isThrown ? withoutStack(show(data)) : undefined })
  }
  const onMessage = ({ method, params }: Message): void => {
    if (method === "Debugger.paused") paused(params as Cdp.Debugger.PausedEvent)
    else if (method === "Relay.output") emit("output", { ...params as object, category: "stdout" })
    else if (method === "Relay.exit") { for (const event of ["exited", "terminated"]) emit(event, params) }
    else if (method === "Debugger.scriptParsed") {
      const { scriptId, url } = params as Cdp.Debugger.ScriptParsedEvent
      if (url !== "") scripts.set(scriptId, url)
    } else if (method === "Debugger.breakpointResolved") {
      const breakpoint = breakpoints.resolved(params as Cdp.Debugger.BreakpointResolvedEvent)
      if (breakpoint) emit("breakpoint", { breakpoint })
    }
  }
  const peer = yield* startPeer<Message>({
    name: "The debugger for Node",
    argv: [node, "--input-type=commonjs", "--eval", RELAY],
    cwd,
    writable: [root],
    lasting: true,
    answers: ({ id }) => id,
    onMessage
  })
  const call: Call = <A>(method: string, params = {}) =>
    Effect.flatMap(
      peer.ask((id) => ({ id, method, params })),
      ({ error, result }) => (error ? new ToolFailure({ message: error.message }) : Effect.succeed(result as A))
    )
  const maps = makeSourceMaps(yield* Workspace)
  const values = makeValues(call)
  const breakpoints = makeBreakpoints(call, maps)
  const go = (method: string, reason: string) => () => Effect.suspend(() => (expected = reason, call(method)))

  const handlers: Record<string, (args: never) => Effect.Effect<unknown, ToolFailure>> = {
    initialize: () => Effect.succeed(CAPABILITIES),
    launch: Effect.fnUntraced(function*({ args, env, program, runtimeArgs = [], ...rest }: LaunchArguments) {
      stopOnEntry = rest.stopOnEntry
      yield* call("Relay.launch", { argv: [...runtimeArgs, program, ...args], env, stopOnEntry })
      yield* call("Runtime.enable")
      yield* call("Debugger.enable")
      yield* call("Debugger.setBlackboxPatterns", { patterns: ["^node:"] })
      yield* call("Debugger.setBreakpointByUrl", HIDE_FLAGS)
      emit("initialized", {})
      yield* call("NodeRuntime.notifyWhenWaitingForDisconnect", { enabled: true })
    }),
    setBreakpoints: (args) => Effect.map(breakpoints.set(args), (answers) => ({ breakpoints: answers })),
    setExceptionBreakpoints: ({ filters }: Dap.SetExceptionBreakpointsArguments) =>
      call("Debugger.setPauseOnExceptions", { state: filters[0] }),
    configurationDone: () => call("Runtime.runIfWaitingForDebugger"),
    continue: go("Debugger.resume", "debugger statement"),
    next: go("Debugger.stepOver", "step"),
    stepIn: go("Debugger.stepInto", "step"),
    stepOut: go("Debugger.stepOut", "step"),
    pause: go("Debugger.pause", "pause"),
    threads: () => Effect.succeed({ threads: [{ id: 1, name: "main" }] }),

    stackTrace: Effect.fnUntraced(function*({ levels = 0, startFrame = 0, threadId }: Dap.StackTraceArguments) {
      if (threadId !== 1) return yield* new ToolFailure({ message: "A Node program has only thread 1." })
      const urlOf = ({ location }: Cdp.Debugger.CallFrame) => scripts.get(location.scriptId) ?? "<eval>"
      const own = [...frames].filter(([, frame]) => !urlOf(frame).startsWith("node:"))
      const stackFrames = []
      for (const [id, frame] of own.slice(startFrame, startFrame + levels)) {
        const { columnNumber: column = 0, lineNumber } = frame.location
        const { line, path } = yield* maps.original({ path: pathOf(urlOf(frame)), line: lineNumber + 1, column })
        stackFrames.push({ id, name: frame.functionName || "(anonymous)", line, source: { path } })
      }
      return { stackFrames }
    }),

    scopes: ({ frameId }: Dap.ScopesArguments) =>
      Effect.sync(() => ({
        scopes: frames.get(frameId)?.scopeChain.map(({ object, type }) => ({
          name: type.replace(/./, (first) => first.toUpperCase()),
          variablesReference: values.refer(object.objectId, type === "local" ? frames.get(frameId)?.this : undefined),
          expensive: type === "global",
          presentationHint: ["local", "block", "catch"].includes(type) ? "locals" : undefined
        })) ?? []
      })),
    variables: (args) => Effect.map(values.partsOf(args), (variables) => ({ variables })),

    evaluate: Effect.fnUntraced(function*({ expression, frameId = 0 }: Dap.EvaluateArguments) {
      const { exceptionDetails, result } = yield* call<Cdp.Debugger.EvaluateOnCallFrameResponse>(
        "Debugger.evaluateOnCallFrame",
        {
          callFrameId: frames.get(frameId)?.callFrameId,
          // As in a console, braces make an object rather than a block.
          expression: /^\s*\{[^;]*\}\s*$/.test(expression) ? `(${expression})` : expression,
          generatePreview: true,
          timeout: EVALUATION_MS
        }
      )
      if (exceptionDetails) return yield* new ToolFailure({ message: withoutStack(show(result)) })
      const { value, ...rest } = values.variable(expression, result)
      return { ...rest, result: value }
    })
  }

  return {
    // What has no handler, such as a disconnect, needs nothing done.
    request: (command, args) => handlers[command]?.(args as never) ?? Effect.void,
    until: peer.until,
    ended: peer.ended
  }
})

const withoutStack = (error: string) => error.replace(/\n {4}at [^]*/, "")
