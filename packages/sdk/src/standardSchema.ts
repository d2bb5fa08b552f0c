/** What tools and typed output both need of a schema from Effect, zod, Valibot, ArkType or any other Standard Schema library. */
import type { JsonSchema } from "@mortise/core"
import { Predicate, Schema } from "effect"
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "effect/StandardSchema"

export type AnySchema<Value> = StandardSchemaV1<unknown, Value> | Schema.Codec<Value, unknown>

export const isAnySchema = (value: unknown): boolean =>
  Schema.isSchema(value) || Predicate.hasProperty(value, "~standard")

/** An Effect schema is read through its JSON codec, which is the one that its JSON Schema describes. */
export const toStandard = <Value>(schema: AnySchema<Value>): StandardSchemaV1<unknown, Value> => {
  if (!Schema.isSchema(schema)) return schema as StandardSchemaV1<unknown, Value>
  const codec = Schema.toCodecJson(schema as Schema.Codec<Value, unknown>)
  return Schema.toStandardJSONSchemaV1(Schema.toStandardSchemaV1(codec))
}

/** Of the values that the schema takes. Undefined if its library gives none. */
export const jsonSchemaOf = (schema: StandardSchemaV1): JsonSchema | undefined => {
  const standard: StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props> = schema["~standard"]
  if (!standard.jsonSchema) return undefined
  const { $schema: _dialect, ...rest } = standard.jsonSchema.input({ target: "draft-2020-12" })
  return rest
}

export const describeIssues = (issues: ReadonlyArray<StandardSchemaV1.Issue>): string =>
  issues.map(({ message, path = [] }) => {
    const where = path.map((part) => String(typeof part === "object" ? part.key : part)).join(".")
    return where === "" ? message : `${where}: ${message}`
  }).join("; ")
