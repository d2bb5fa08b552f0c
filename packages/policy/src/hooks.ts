/** The user's own commands around a tool call. Only trusted settings may supply them: nothing here asks first. */
import {
  addNotes,
  byteLength,
  Clearance,
  clip,
  describeExit,
  describeWithheld,
  headBytes,
  type Middleware,
  type PreparedCall,
  RecordCommand,
  Sandbox,
  SessionLog,
  tailBytes,
  ToolFailure,
  type ToolResult,
  UNASKED,
  Workspace
} from "@mortise/core"
import { Effect } from "effect"
import { nameMatcher } from "./permissions.ts"

export interface Hook {
  /** Runs in bash, in the root. The call arrives as JSON on its standard input. */
  readonly command: string
  /** Name patterns. Every tool unless given. */
  readonly tools?: ReadonlyArray<string> | undefined
  /** 60 seconds unless given. */
  readonly timeoutMs?: number | undefined
  readonly unsandboxed?: boolean | undefined
}

const DEFAULT_TIMEOUT_MS = 60_000
/** Kept from each end of a hook's output. */
const END_BYTES = 2000

export const makeHooks = Effect.fnUntraced(function*(
  hooks: { readonly before?: ReadonlyArray<Hook> | undefined; readonly after?: ReadonlyArray<Hook> | undefined }
): Effect.fn.Return<
  { readonly before: Middleware; readonly after: Middleware },
  never,
  Sandbox | SessionLog | Workspace
> {
  const [sandbox, log, { root }] = [yield* Sandbox, yield* SessionLog, yield* Workspace]

  const run = Effect.fnUntraced(function*(hook: Hook, call: PreparedCall, result?: ToolResult) {
    const output = boundedOutput()
    const failure = yield* sandbox.run({
      argv: ["bash", "-c", "--", hook.command],
      cwd: root,
      writable: [root],
      timeoutMs: hook.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      unsandboxed: hook.unsandboxed,
      avoidsProject: hook.unsandboxed,
      stdin: describeCall(call, result),
      onOutput: output.push
    }).pipe(
      Effect.provideService(Clearance, UNASKED),
      Effect.match({
        onFailure: ({ message }) => `[It could not start. ${message}]`,
        // The usual advice on a block is for the model's own commands. Only the user can let a hook out.
        onSuccess: ({ blocked, withheld, ...exit }) =>
          exit.type === "exited" && exit.code === 0
            ? undefined
            : lines(
              blocked && `[The sandbox seems to have blocked ${blocked}. ${LET_OUT}]`,
              withheld && `[${describeWithheld(withheld)} The user can name them in sandbox.secrets.]`,
              describeExit(exit)
            )
      })
    )
    return {
      name: `hook \`${clip(hook.command, 80)}\``,
      failed: failure !== undefined,
      output: lines(output.text(), failure)
    }
  })

  const before = stage(hooks.before, (matching) =>
    Effect.fnUntraced(function*(call, next) {
      for (const hook of matching) {
        const { failed, name, output } = yield* run(hook, call)
        if (!failed) continue
        const reason = `The user's ${name} refused this call:\n${output}`
        const tool = call.tool.name
        yield* log.append({ type: "decision", id: call.id, tool, allowed: false, by: "settings", reason })
        return yield* new ToolFailure({ message: `Denied. ${reason}` })
      }
      return yield* next(call)
    }))

  const after = stage(hooks.after, (matching) =>
    Effect.fnUntraced(function*(call, next) {
      const result = yield* next(call)
      // Such a hook is often a formatter, which may change any file.
      const record = yield* RecordCommand
      const ran = yield* Effect.forEach(matching, (hook) => record(hook.command, run(hook, call, result)))
      const failures = ran.filter(({ failed }) => failed)
        .map(({ name, output }) => `The call did run, but then the user's ${name} failed:\n${output}`)
      const remarks = ran.filter(({ failed, output }) => !failed && output !== "")
        .map(({ name, output }) => `From the user's ${name}:\n${output}`)
      // Failures go first, because a result that is too long loses its end.
      const parts = failures.length > 0 ? [...failures, `The call's own result:\n${result.content}`] : [result.content]
      const notes = [...failures, ...remarks].map((text) => ({ source: "hook", text }))
      const noted = addNotes(result, notes, [...parts, ...remarks].join("\n\n"))
      return { ...noted, isError: result.isError || failures.length > 0 }
    }))

  return { before, after }
})

const LET_OUT = "The user can set unsandboxed on this hook."

/** A call that no hook matches passes straight on. */
const stage = (hooks: ReadonlyArray<Hook> = [], around: (matching: ReadonlyArray<Hook>) => Middleware): Middleware => {
  const entries = hooks.map((hook) => ({ hook, fits: nameMatcher(hook.tools ?? ["*"]) }))
  return (call, next) => {
    const matching = entries.filter(({ fits }) => fits(call.tool.name)).map(({ hook }) => hook)
    return matching.length === 0 ? next(call) : around(matching)(call, next)
  }
}

const describeCall = ({ input, paths, tool }: PreparedCall, result: ToolResult | undefined) => {
  const outcome = result && { isError: result.isError, content: result.content, exitCode: result.exitCode }
  return `${JSON.stringify({ tool: tool.name, input, paths, result: outcome })}\n`
}

const lines = (...parts: ReadonlyArray<string | undefined>) => parts.filter(Boolean).join("\n")

/** Keeps both ends of output of any length, in bounded memory. */
const boundedOutput = () => {
  let [head, tail, totalBytes] = ["", "", 0]
  return {
    push: (text: string) => {
      if (totalBytes <= 2 * END_BYTES) head += text
      tail = tailBytes(tail + text, END_BYTES)
      totalBytes += byteLength(text)
    },
    text: () => {
      const kept = totalBytes <= 2 * END_BYTES
        ? head
        : `${headBytes(head, END_BYTES)}\n[The middle of ${totalBytes} bytes is left out.]\n${tail}`
      // Some providers reject a NUL.
      return kept.replaceAll("\0", " ").trim()
    }
  }
}
