import { describeExit, type JobEnd, Jobs, ReportBackgroundWork, Sandbox, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { commandFields, judgedAsCommand, milliseconds, placeCommand } from "./command.ts"
import { makeScreen, type Screen } from "./screen.ts"
import { describeJob } from "./taskStatus.ts"

/** Long enough for a mistyped command to fail, which saves the model a step. */
const FIRST_LOOK_MS = 250

export const backgroundBash = Tool.make({
  name: "background_bash",
  description: "Start a command that runs on beside you, such as a server or a long build. Returns a job id for " +
    "task_status. It is stopped when the session ends.",
  input: Schema.Struct({
    ...commandFields,
    pty: Schema.optionalKey(Schema.Boolean.annotate({ description: "Run it in a pseudo-terminal" })),
    timeout_ms: milliseconds("No limit by default")
  }),
  ...judgedAsCommand,
  access: (input) => ({ ...judgedAsCommand.access(input), lasting: true }),
  run: Effect.fnUntraced(function*(input) {
    const sandbox = yield* Sandbox
    const command = { ...yield* placeCommand(input), lasting: true, timeoutMs: input.timeout_ms || undefined }
    let screen: Screen | undefined
    const job = yield* (yield* Jobs).start({
      label: input.command,
      unsettled: () => screen?.rest() ?? "",
      run: Effect.fnUntraced(function*(write) {
        screen = input.pty ? yield* makeScreen(write) : undefined
        // No end of input here: many servers and watchers take it as the order to stop.
        const exit = yield* sandbox.run({ ...command, onOutput: write, ...screen?.attended })
        if (screen) yield* screen.settle
        const state = exit.type === "exited" && exit.code === 0 ? "completed" : "failed"
        return { state, note: describeExit(exit) } satisfies JobEnd
      })
    })
    const report = yield* ReportBackgroundWork
    // An undo ends it, and takes away the model's memory of it.
    report({ wait: job.wait, cancel: Effect.andThen(Effect.sync(() => job.reported = true), job.cancel) })
    yield* Effect.timeoutOption(job.wait, FIRST_LOOK_MS)
    return yield* describeJob(job)
  })
})
