import {
  byteLength,
  type CommandExit,
  Limits,
  Sandbox,
  Tool,
  ToolFailure,
  Workspace,
  WorkspaceError
} from "@mortise/core"
import { Effect, Exit, Schema, type Scope } from "effect"
import * as Path from "node:path"
import { makeCapture } from "./capture.ts"

const DEFAULT_TIMEOUT_MS = 120_000
const MAX_TIMEOUT_MS = 600_000
/** Linux passes no single argument longer than 128 KiB. */
const MAX_COMMAND_BYTES = 128 * 1024 - 1
/** Room in the result for the note on cut output and the exit status. */
const FRAME_BYTES = 1000

export const bash = Tool.make({
  name: "bash",
  tier: "core",
  readOnly: false,
  description: "Run a command in a new bash shell, with no input. Returns its output and exit code. " +
    "Long output keeps its head and tail, and names a file with the rest.",
  input: Schema.Struct({
    command: Schema.NonEmptyString,
    workdir: Schema.optionalKey(Schema.String.annotate({ description: "The root by default" })),
    timeout_ms: Schema.optionalKey(
      Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))
        .annotate({ description: `Default ${DEFAULT_TIMEOUT_MS}, at most ${MAX_TIMEOUT_MS}` })
    )
  }),
  paths: ({ workdir }) => [workdir],
  run: Effect.fnUntraced(function*({ command, timeout_ms, workdir = "." }) {
    if (command.includes("\0") || byteLength(command) > MAX_COMMAND_BYTES) {
      return yield* new ToolFailure({
        message: "A command may be at most 128 KiB long, with no NUL. Put long text in a file with write_file."
      })
    }
    const workspace = yield* Workspace
    const folder = yield* workspace.resolve(workdir)
    const type = (yield* workspace.stat(folder))?.type
    if (type !== "directory") {
      return yield* new WorkspaceError({ reason: type ? "NotDirectory" : "NotFound", path: workdir })
    }

    const runNow = Effect.runSyncExitWith(yield* Effect.context<Scope.Scope>())
    const capture = makeCapture((yield* Limits).maxResultBytes - FRAME_BYTES, () => {
      const opened = runNow(workspace.openSpill)
      return Exit.isSuccess(opened) ? opened.value : undefined
    })
    const timeoutMs = Math.min(timeout_ms || DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS)
    const exit = yield* (yield* Sandbox).run({
      argv: ["bash", "-c", "--", command],
      cwd: Path.resolve(workspace.root, folder),
      writable: [workspace.root],
      timeoutMs,
      onOutput: capture.push
    })

    const output = capture.render()
    const content = `${output}${output === "" || output.endsWith("\n") ? "" : "\n"}[${describeExit(exit, timeoutMs)}]`
    return exit.type === "exited" ? { isError: false, content, exitCode: exit.code } : { isError: true, content }
  }, Effect.scoped)
})

const describeExit = (exit: CommandExit, timeoutMs: number) => {
  switch (exit.type) {
    case "exited":
      return `exit code ${exit.code}`
    case "killed":
      return `Killed by ${exit.signal}.`
    case "timeout":
      return `Timed out after ${timeoutMs} ms, and was stopped. ${
        timeoutMs < MAX_TIMEOUT_MS ? "Raise timeout_ms, or run" : "Run"
      } it in the background with &.`
  }
}
