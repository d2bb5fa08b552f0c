import { Advice, describeExit, type JobEnd, Jobs, makeFrames, ReportBackgroundWork, Sandbox, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { commandFields, judgedAsCommand, milliseconds, placeCommand } from "./command.ts"
import { makeNews } from "./news.ts"
import { makeScreen } from "./screen.ts"
import { describeJob } from "./taskStatus.ts"

/** Long enough for a mistyped command to fail, which saves the model a step. */
const FIRST_LOOK_MS = 250
/** A server gets this many more looks to start listening, so that the result can tell its address. */
const SERVER_LOOKS = 12
/** A guess, since all that hangs on it is a wait. */
const STARTS_SERVER = /serve|listen|http|\b(dev|start|preview|vite|uvicorn|gunicorn|flask|go run|app\.\w+)\b/i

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
    const [sandbox, advice] = [yield* Sandbox, yield* Advice]
    const command = { ...yield* placeCommand(input), lasting: true, timeoutMs: input.timeout_ms || undefined }
    let unsettled = () => ""
    const news = makeNews()
    const latestNews = Effect.map(sandbox.servers?.list ?? Effect.void, news.text)
    const job = yield* (yield* Jobs).start({
      label: input.command,
      unsettled: () => unsettled(),
      news: latestNews,
      run: Effect.fnUntraced(function*(write) {
        const screen = input.pty ? yield* makeScreen(write) : undefined
        const frames = makeFrames(write)
        unsettled = screen?.rest ?? frames.rest
        // No end of input here: many servers and watchers take it as the order to stop.
        const exit = yield* sandbox.run({ ...command, onOutput: frames.push, onNews: news.add, ...screen?.attended })
        if (screen) yield* screen.settle
        frames.end()
        const state = exit.type === "exited" && exit.code === 0 ? "completed" : "failed"
        return { state, note: describeExit(exit, advice) } satisfies JobEnd
      })
    })
    const report = yield* ReportBackgroundWork
    // An undo ends it, and takes away the model's memory of it.
    report({ wait: job.wait, cancel: Effect.andThen(Effect.sync(() => job.reported = true), job.cancel) })
    yield* Effect.timeoutOption(job.wait, FIRST_LOOK_MS)
    const mayServe = !input.unsandboxed && STARTS_SERVER.test(input.command) &&
      (yield* sandbox.status).layer === "bubblewrap"
    for (let look = 0; mayServe && look < SERVER_LOOKS && !job.status().end && !(yield* latestNews); look++) {
      yield* Effect.timeoutOption(job.wait, FIRST_LOOK_MS)
    }
    return yield* describeJob(job)
  })
})
