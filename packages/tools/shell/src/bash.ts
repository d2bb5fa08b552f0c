import { Advice, Sandbox, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { openCapture } from "./capture.ts"
import { commandFields, endLine, judgedAsCommand, placeCommand, resultOf, timeoutOf } from "./command.ts"

export const bash = Tool.make({
  name: "bash",
  tier: "core",
  description: "Run a command in a new bash shell, with no input. Returns its output and exit code. " +
    "Long output keeps its head and tail, and names a file with the rest.",
  input: Schema.Struct(commandFields),
  ...judgedAsCommand,
  run: Effect.fnUntraced(function*(input) {
    const sandbox = yield* Sandbox
    const command = yield* placeCommand(input)
    const capture = yield* openCapture
    const exit = yield* sandbox.run({ ...command, timeoutMs: timeoutOf(input), onOutput: capture.push })
    const endedEarly = !input.unsandboxed && leavesBackground(input.command) && (yield* sandbox.status).confined
    return resultOf(endedEarly ? endLine(capture.render()) + ENDED_EARLY : capture.render(), exit, yield* Advice)
  }, Effect.scoped)
})

const ENDED_EARLY = "[In the sandbox, what a command leaves in the background ends with it. Use background_bash.]"

/** A guess, since all that hangs on it is a note. */
const leavesBackground = (command: string) =>
  /[^&|<>]&(\s|$)/.test(command.replace(/'[^']*'|"[^"]*"|<<[^]*/g, "''")) && !/\b(wait|kill)\b/.test(command)
