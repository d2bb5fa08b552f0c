/** `mortise -p`: one task, with no questions asked. */
import { SessionLog } from "@mortise/core"
import { adviceLines } from "@mortise/core/display"
import { taskUntil } from "@mortise/frontend"
import {
  Agent,
  type AgentOptions,
  History,
  layerAgent,
  resumeTyped,
  retryTyped,
  RunFailed,
  runTyped
} from "@mortise/sdk"
import { Data, Effect } from "effect"
import { UsageError } from "../exit.ts"
import { remedyWords, retryCommand } from "../output/advice.ts"
import { follow, type OutputFormat, presenter } from "../output/formats.ts"
import { hosted, HOSTED_KEYS } from "../output/providers.ts"
import { printResult } from "../output/terminal.ts"
import { readPipedInput } from "../stdin.ts"

export const NO_MODEL = `No model is configured. Name one with --model, or set MORTISE_MODEL:

  A hosted one   --model ${hosted(({ name }) => `${name}/NAME`)}, with its key in
                 ${HOSTED_KEYS}
  Ollama         --model ollama/NAME
  Any other      --model openai-compatible/NAME --base-url URL, with its key, if any, in MORTISE_API_KEY

"mortise login" asks for these and saves them, and "mortise doctor" checks the set-up.`

class CommandFailed extends Data.TaggedError("CommandFailed")<{ readonly message: string }> {}

const withAdvice = Effect.fnUntraced(function*(error: RunFailed) {
  const words = remedyWords(retryCommand(process.argv.slice(2), (yield* SessionLog).id))
  return yield* new RunFailed({ kind: error.kind, message: [error.message, ...adviceLines(error, words)].join(" ") })
})

/** The log has the command of a run that goes on, so the flag can only repeat it. */
const checkSameUntil = Effect.fnUntraced(function*(until: string | undefined) {
  if (until === undefined || until === History.untilOf(yield* (yield* SessionLog).read())) return
  yield* new UsageError({ message: "--until is not that of the run that would go on. Give it with a new prompt." })
})

const loadOutputSchema = (file: string) =>
  Effect.flatMap(Effect.promise(() => import("./outputSchema.ts")), ({ readOutputSchema }) => readOutputSchema(file))

export const print = Effect.fnUntraced(
  function*(
    { model, ...options }: Omit<AgentOptions, "model"> & { readonly model?: string },
    { prompt, retry, until }: { readonly prompt: string; readonly retry: boolean; readonly until: string | undefined },
    output: OutputFormat,
    schemaFile: string | undefined
  ) {
    if (model === undefined) return yield* new UsageError({ message: NO_MODEL })
    const schema = schemaFile === undefined ? undefined : yield* loadOutputSchema(schemaFile)
    const typedAnswer = schema?.accepted
    const run = Effect.gen(function*() {
      const [task = "", material = ""] = [prompt, retry ? "" : yield* readPipedInput].filter((part) =>
        part.trim() !== ""
      )
      const agent = yield* Agent
      if (task === "" && agent.hasUnfinishedRun()) {
        yield* checkSameUntil(until)
        const log = yield* SessionLog
        const events = (yield* log.read()).slice(0, log.resumedAt)
        yield* follow(presenter(output, { past: events.slice(History.unfinishedRun(events)?.start), typedAnswer }))
        yield* schema ? resumeTyped(agent, schema) : agent.resume()
        return
      }
      if (retry) {
        yield* checkSameUntil(until)
        yield* follow(presenter(output, { typedAnswer }))
        if (yield* schema ? retryTyped(agent, schema) : agent.retry()) return
        return yield* new UsageError({ message: "There is nothing to retry: the session's last run did not fail." })
      }
      if (task === "" && until === undefined) {
        return yield* new UsageError({ message: "The prompt is empty. Give a task after -p, or pipe one in." })
      }
      yield* agent.abandon
      yield* follow(presenter(output, { typedAnswer }))
      const { expandTask } = yield* Effect.promise(() => import("./expandTask.ts"))
      const { type, ...expanded } = yield* expandTask(options, task || taskUntil(until ?? ""), material)
      const { text } = expanded
      const whole = { ...expanded, ...(until !== undefined && { until }) }
      if (type === "prompt") return yield* schema ? runTyped(agent, whole, schema) : agent.run(whole)
      if (type === "failed") return yield* new CommandFailed({ message: text })
      if (until !== undefined) return yield* new CommandFailed({ message: "That gave the model no task for --until." })
      if (output !== "text") printResult(`${JSON.stringify({ text })}\n`)
      else if (text !== "") printResult(`${text}\n`)
    })
    yield* Effect.provide(
      Effect.catchTag(Effect.scoped(run), "RunFailed", withAdvice),
      layerAgent({ ...options, model })
    )
  }
)
