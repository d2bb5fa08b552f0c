/** What the tools that take a shell command have in common: its arguments, its checks and its result. */
import {
  type Advice,
  byteLength,
  type CommandExit,
  describeExit,
  type Tool,
  ToolFailure,
  type ToolResult,
  Unsandboxed,
  WantedSecrets,
  Workspace,
  WorkspaceError
} from "@mortise/core"
import { Effect, Schema } from "effect"
import * as Path from "node:path"

const DEFAULT_TIMEOUT_MS = 120_000
export const MAX_TIMEOUT_MS = 600_000
/** Linux passes no single argument longer than 128 KiB. */
const MAX_COMMAND_BYTES = 128 * 1024 - 1

export const milliseconds = (description: string) =>
  Schema.optionalKey(Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)).annotate({ description }))

export const commandFields = {
  command: Schema.NonEmptyString,
  workdir: Schema.optionalKey(Schema.String.annotate({ description: "The root by default" })),
  timeout_ms: milliseconds(`Default ${DEFAULT_TIMEOUT_MS}, at most ${MAX_TIMEOUT_MS}`),
  unsandboxed: Unsandboxed,
  secrets: WantedSecrets
}

type CommandInput = Schema.Struct.Type<typeof commandFields>

/** What policy is told about such a call. */
export const judgedAsCommand = {
  readOnly: false,
  paths: ({ workdir }: CommandInput) => [workdir],
  access: ({ command, secrets, unsandboxed, workdir = "." }: CommandInput): Tool.Access => ({
    command: { text: command, workdir },
    secrets,
    unsandboxed
  })
}

export const timeoutOf = ({ timeout_ms }: CommandInput): number =>
  Math.min(timeout_ms || DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS)

export const checkLength = (command: string): Effect.Effect<void, ToolFailure> =>
  command.includes("\0") || byteLength(command) > MAX_COMMAND_BYTES
    ? Effect.fail(
      new ToolFailure({
        message: "A command may be at most 128 KiB long, with no NUL. Put long text in a file with write_file."
      })
    )
    : Effect.void

/** The parts of a `Command` that say what runs, and where. */
export const placeCommand = Effect.fnUntraced(function*({ command, unsandboxed, workdir = "." }: CommandInput) {
  yield* checkLength(command)
  const workspace = yield* Workspace
  const folder = yield* workspace.resolve(workdir)
  const type = (yield* workspace.stat(folder))?.type
  if (type !== "directory") {
    return yield* new WorkspaceError({ reason: type ? "NotDirectory" : "NotFound", path: workdir })
  }
  return {
    argv: ["bash", "-c", "--", command],
    cwd: Path.resolve(workspace.root, folder),
    writable: [workspace.root],
    unsandboxed
  }
})

export const endLine = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`)

export const resultOf = (output: string, exit: CommandExit, advice: Advice): ToolResult => {
  const tip = exit.type === "timeout" ? "[For work that takes long or never ends, use background_bash.]\n" : ""
  const content = endLine(output) + tip + describeExit(exit, advice)
  return exit.type === "exited" ? { isError: false, content, exitCode: exit.code } : { isError: true, content }
}
