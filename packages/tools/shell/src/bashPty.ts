import { Advice, Sandbox, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { openCapture } from "./capture.ts"
import { commandFields, judgedAsCommand, placeCommand, resultOf, timeoutOf } from "./command.ts"
import { makeScreen } from "./screen.ts"

export const bashPty = Tool.make({
  name: "bash_pty",
  description: "Like bash, but in a pseudo-terminal, for programs that need one. Returns the text as a screen would " +
    "show it. Whatever asks for input gets the end of it; to answer prompts, use terminal.",
  input: Schema.Struct(commandFields),
  ...judgedAsCommand,
  run: Effect.fnUntraced(function*(input) {
    const command = yield* placeCommand(input)
    const capture = yield* openCapture
    const screen = yield* makeScreen(capture.push)
    const exit = yield* (yield* Sandbox).run({ ...command, ...screen.unattended, timeoutMs: timeoutOf(input) })
    yield* screen.settle
    return resultOf(capture.render(screen.rest()), exit, yield* Advice)
  }, Effect.scoped)
})
