import { Tool } from "@mortise/core"
import { Effect, Schema } from "effect"

export const think = Tool.make({
  name: "think",
  kind: "think",
  readOnly: true,
  description: "Write down a line of reasoning before acting. Changes nothing.",
  input: Schema.Struct({ thought: Schema.String }),
  run: ({ thought }) => Effect.succeed(thought)
})
