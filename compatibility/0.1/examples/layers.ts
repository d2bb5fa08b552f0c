/** The agent of customTool.ts, using Effect. */
import { Tool, ToolFailure } from "@mortise/core"
import { Agent, layerAgent } from "@mortise/sdk"
import { Console, Effect, Schema } from "effect"

const daysBetween = Tool.make({
  name: "days_between",
  description: "The number of days from one date to another, each as YYYY-MM-DD.",
  input: Schema.Struct({ from: Schema.String, to: Schema.String }),
  tier: "profile",
  readOnly: true,
  run: Effect.fn(function*({ from, to }) {
    const days = (Date.parse(to) - Date.parse(from)) / 86_400_000
    if (Number.isNaN(days)) return yield* new ToolFailure({ message: "Write both dates as YYYY-MM-DD." })
    return `${days} days`
  })
})

const main = Effect.gen(function*() {
  const agent = yield* Agent
  const { text } = yield* agent.run(process.argv[2] ?? "How many days are there from 2024-02-01 to 2024-03-01?")
  yield* Console.log(text)
})

const { MORTISE_BASE_URL: baseUrl, MORTISE_MODEL: model = "" } = process.env
await Effect.runPromise(Effect.provide(main, layerAgent({ model, baseUrl, tools: [daysBetween] })))
