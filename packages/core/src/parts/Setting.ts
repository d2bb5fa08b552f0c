/** How a part declares its settings, and reads them. */
import { Context, Effect, Schema } from "effect"

/** By top-level key. Each gives an option of the agent, a key of the settings files and an entry in their reference. */
export type Fields = Readonly<Record<string, Schema.Top>>

export type ValuesOf<F extends Fields> = { readonly [Key in keyof F]?: F[Key]["Type"] | undefined }

/** The values that the agent was assembled with. */
export const Values = Context.Reference<object>("@mortise/core/Setting.Values", { defaultValue: () => ({}) })

/** The values of these settings. One that was not given is undefined. */
export const read = <F extends Fields>(fields: F): Effect.Effect<ValuesOf<F>> =>
  Effect.map(Values, (values) => {
    const own = Object.entries(values).filter(([name]) => Object.hasOwn(fields, name))
    // Whoever gave the values was held to these schemas, by the compiler or by a check.
    return Object.fromEntries(own) as ValuesOf<F>
  })

/** An optional key, with the description that the reference shows. */
export const key = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema.annotate({ description }))
export const count = (minimum: number) => Schema.Int.check(Schema.isGreaterThanOrEqualTo(minimum))
export const words = Schema.Array(Schema.NonEmptyString)
