import { Tool } from "@mortise/core"
import { Effect, Schema } from "effect"

export const shout = Tool.make({
  name: "shout",
  description: "Gives the text in capitals.",
  input: Schema.Struct({ text: Schema.String }),
  readOnly: true,
  run: ({ text }) => Effect.succeed(text.toUpperCase())
})
