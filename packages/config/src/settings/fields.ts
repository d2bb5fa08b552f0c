/** The parts that the schemas of settings are made of. */
import { Schema } from "effect"

export const key = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema.annotate({ description }))
export const count = (minimum: number) => Schema.Int.check(Schema.isGreaterThanOrEqualTo(minimum))
export const words = Schema.Array(Schema.NonEmptyString)
