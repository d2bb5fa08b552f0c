/** Schemas that several tools' inputs share. */
import { Schema } from "effect"

export const text = (description: string) => Schema.String.annotate({ description })

export const optionalText = (description?: string) =>
  Schema.optionalKey(description === undefined ? Schema.String : text(description))

export const optionalFlag = (description?: string) =>
  Schema.optionalKey(description === undefined ? Schema.Boolean : Schema.Boolean.annotate({ description }))

export const optionalCount = (minimum: number, description?: string) => {
  const count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(minimum))
  return Schema.optionalKey(description === undefined ? count : count.annotate({ description }))
}
