/** How a part declares its settings, and reads them. */
import { Context, Effect, Predicate, Result, Schema } from "effect"

/** By top-level key. Each gives an option of the agent, a key of the settings files and an entry in their reference. */
export type Fields = Readonly<Record<string, Schema.Top>>

/** As a settings file or an option has them. */
export type Given<F extends Fields> = { readonly [Key in keyof F]?: F[Key]["Encoded"] | undefined }

export type Decoded<F extends Fields> = { readonly [Key in keyof F]?: F[Key]["Type"] | undefined }

/** The values that the agent was assembled with. */
export const Values = Context.Reference<object>("@mortise/core/Setting.Values", { defaultValue: () => ({}) })

/** The values of these settings, decoded. One that was not given is undefined. */
export const read = <F extends Fields>(fields: F): Effect.Effect<Decoded<F>> =>
  Effect.map(Values, (values) => {
    const given = new Map<string, unknown>(Object.entries(values))
    const decoded = Object.entries(fields).flatMap(([name, schema]) => {
      const value = given.get(name)
      // Files and the options of the Promise API have been checked. The Effect layers leave that to the compiler.
      return value === undefined ? [] : [[name, Result.getOrElse(decode(schema, value), () => value)]]
    })
    return Object.fromEntries(decoded) as Decoded<F>
  })

/** A failure is one line. As in a settings file, a key whose value is undefined is not there. */
export const decode = (schema: Schema.Top, value: unknown): Result.Result<unknown, string> => {
  const data: unknown = Predicate.isObjectKeyword(value) ? JSON.parse(JSON.stringify(value) ?? "null") : value
  const decoded = Schema.decodeUnknownResult(schema as Schema.Decoder<unknown>, { onExcessProperty: "error" })(data)
  return Result.mapError(decoded, ({ message }) => message.replace(/\s*\n\s*/g, " "))
}

/** An optional key, with the description that the reference shows. */
export const key = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema.annotate({ description }))
export const count = (minimum: number) => Schema.Int.check(Schema.isGreaterThanOrEqualTo(minimum))
export const words = Schema.Array(Schema.NonEmptyString)
