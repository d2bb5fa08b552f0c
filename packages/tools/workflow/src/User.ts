import { Context, type Effect, Schema } from "effect"

export const Question = Schema.Struct({
  question: Schema.NonEmptyString,
  header: Schema.NonEmptyString.check(Schema.isMaxLength(30)),
  options: Schema.Array(Schema.Struct({ label: Schema.NonEmptyString, description: Schema.optionalKey(Schema.String) }))
    .check(Schema.isMaxLength(20)),
  multiple: Schema.optionalKey(Schema.Boolean)
})
export type Question = typeof Question.Type

export interface PlanVerdict {
  readonly accepted: boolean
  /** The model sees it. */
  readonly feedback?: string | undefined
}

/** The person behind a session. A method is absent if there is nobody for it to ask. */
export class User extends Context.Service<User, {
  /** For each question, the labels chosen or the user's own words. None means that it was passed over. */
  readonly answer?:
    | ((questions: ReadonlyArray<Question>) => Effect.Effect<ReadonlyArray<ReadonlyArray<string>>>)
    | undefined
  readonly reviewPlan?: ((plan: string) => Effect.Effect<PlanVerdict>) | undefined
}>()("@mortise/tools-workflow/User") {}
