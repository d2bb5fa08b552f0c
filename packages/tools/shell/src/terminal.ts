import {
  Advice,
  Clearance,
  clip,
  describeExit,
  ReportBackgroundWork,
  Sandbox,
  Tool,
  ToolFailure,
  type ToolResult,
  Unsandboxed
} from "@mortise/core"
import { Effect, Schema } from "effect"
import { openCapture } from "./capture.ts"
import { checkLength, commandFields, endLine, MAX_TIMEOUT_MS, milliseconds, placeCommand } from "./command.ts"
import { type Shell, Terminals } from "./Terminals.ts"

const EXECUTE_WAIT_MS = 10_000
const READ_WAIT_MS = 1000
const START_WAIT_MS = 30_000

const KEYS = new Map([["^C", "\x03"], ["^D", "\x04"], ["\x03", "\x03"], ["\x04", "\x04"]])

export const terminal = Tool.make({
  name: "terminal",
  kind: "execute",
  description: "A lasting shell that keeps its folder, variables and running program, such as a REPL. execute types " +
    "command as a line and waits until input is wanted again; ^C and ^D alone are those keys. read gives new output.",
  input: Schema.Struct({
    action: Schema.Literals(["start", "execute", "read", "terminate"]),
    session_id: Schema.NonEmptyString.annotate({ description: "A name of your choice" }),
    command: Schema.optionalKey(Schema.String),
    wait_ms: milliseconds(`At most this long. Default ${EXECUTE_WAIT_MS}, or ${READ_WAIT_MS} for read`),
    workdir: commandFields.workdir,
    unsandboxed: Unsandboxed,
    secrets: commandFields.secrets
  }),
  readOnly: false,
  paths: ({ workdir }) => [workdir],
  access: ({ action, command = "", secrets, unsandboxed }) =>
    action === "read" || action === "terminate" || KEYS.has(command) || (action === "start" && command === "")
      ? { harmless: true, unsandboxed: action === "start" && unsandboxed, secrets }
      : { command: { text: command }, unsandboxed, secrets },
  run: Effect.fnUntraced(function*({ action, command, session_id: name, wait_ms, ...place }) {
    const terminals = yield* Terminals
    const refuse = (message: string) => new ToolFailure({ message })
    const known = terminals.shells.get(name)
    const quoted = `"${clip(name, 100)}"`
    if (action === "start" && known) {
      return yield* refuse(`Terminal ${quoted} is open already. Use execute, or terminate it.`)
    }
    if (action !== "start" && !known) {
      return yield* refuse(
        `There is no terminal ${quoted}. Start it first. Open: ${[...terminals.shells.keys()].join(", ") || "none"}.`
      )
    }
    if (action === "terminate") return yield* Effect.as(terminals.close(name), `Terminal ${quoted} has ended.`)

    if (known && place.secrets?.length) {
      return yield* refuse("A terminal gets its secrets when it starts. Start another with them.")
    }
    const typed = action === "read" || (action === "start" && command === "") ? undefined : command
    if (action === "execute" && typed === undefined) return yield* refuse("execute needs a command.")
    if (typed !== undefined) yield* checkLine(typed)
    if (known && typed !== undefined && !KEYS.has(typed) && !known.place.unsandboxed !== !place.unsandboxed) {
      return yield* refuse(
        known.place.unsandboxed
          ? `Terminal ${quoted} runs outside the sandbox, so each command needs unsandboxed: true.`
          : "This terminal is in the sandbox. Start another with unsandboxed: true."
      )
    }

    const shell = known ?? (yield* terminals.open(name, yield* placeCommand({ ...place, command: ":" })))
    if (!known) {
      const first = yield* report(shell, name, START_WAIT_MS)
      if (first.isError) return first
      if (typed === undefined) return `Terminal ${quoted} is ready.`
    }
    // A terminal that has lost a protection ends here, before it gets another line.
    yield* (yield* Sandbox).vouchFor(Effect.void)
    if (typed !== undefined) shell.enter(KEYS.get(typed) ?? typed)
    return yield* report(
      shell,
      name,
      Math.min(wait_ms ?? (action === "read" ? READ_WAIT_MS : EXECUTE_WAIT_MS), MAX_TIMEOUT_MS)
    )
  }, Effect.scoped)
})

/** Editing keys would make the line that runs differ from the one that policy judged. */
const checkLine = (text: string) =>
  // oxlint-disable-next-line no-control-regex
  !KEYS.has(text) && /[\x01-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)/.test(text)
    ? Effect.fail(new ToolFailure({ message: "A command may hold no control characters. Send ^C or ^D alone." }))
    : checkLength(text)

const report = Effect.fnUntraced(function*(shell: Shell, name: string, waitMs: number) {
  const { news, state, text } = yield* shell.look(waitMs)
  if (state.type === "asking" || state.type === "running") {
    const reportWork = yield* ReportBackgroundWork
    reportWork({ wait: shell.idle, cancel: (yield* Terminals).close(name) })
  }
  const capture = yield* openCapture
  const output = endLine(capture.render(state.type === "prompt" ? text.replace(/\$$/, "") : text))
  const result = (note: string, more?: Partial<ToolResult>): ToolResult => ({
    isError: false,
    content: output + news + note,
    ...more
  })
  switch (state.type) {
    case "prompt": {
      const exit = { type: "exited", code: state.exitCode } as const
      const step = { ...shell.place, argv: [], output, exit }
      if (shell.place.unsandboxed) return result(describeExit(exit), { exitCode: exit.code })
      const sandbox = yield* Sandbox
      const withheld = yield* Effect.provideService(sandbox.withheld(step), Clearance, shell.clearance)
      const blocked = yield* sandbox.diagnose(step)
      return result(describeExit({ ...exit, blocked, withheld }, yield* Advice), { exitCode: exit.code })
    }
    case "asking":
      return result("[Still running, and seems to wait for input.]")
    case "running":
      return result("[Still running. Use read for more, or execute ^C to stop it.]")
    case "ended":
      yield* (yield* Terminals).close(name)
      return result(`[The terminal has ended.] ${state.note}`, { isError: !state.note.endsWith("[exit code 0]") })
  }
})
