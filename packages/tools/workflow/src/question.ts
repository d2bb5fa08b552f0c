import { Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"
import { Question, User } from "./User.ts"

export const question = Tool.make({
  name: "question",
  kind: "question",
  description: "Ask the user to choose, where the code cannot tell you and a wrong guess would be costly. " +
    "They may also answer in their own words.",
  input: Schema.Struct({ questions: Schema.Array(Question).check(Schema.isMinLength(1), Schema.isMaxLength(10)) }),
  readOnly: true,
  run: Effect.fnUntraced(function*({ questions }) {
    const { answer } = yield* User
    if (!answer) {
      return yield* new ToolFailure({
        message: "There is no user to ask. Choose the safest reading, and say in your report what you assumed."
      })
    }
    const answers = yield* answer(questions)
    return questions.map((asked, index) => `${asked.question}\nAnswer: ${answers[index]?.join("; ") || "(none)"}`).join(
      "\n\n"
    )
  })
})
