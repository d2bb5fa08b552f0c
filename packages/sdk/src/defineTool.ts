/** A tool for programs that use Promises, with any Standard Schema for its input. */
import { type JsonSchema, Tool, ToolFailure, type ToolResult, Workspace } from "@mortise/core"
import { Effect, Predicate, Schema } from "effect"
import type { StandardSchemaV1 } from "effect/StandardSchema"
import { type AnySchema, describeIssues, isAnySchema, jsonSchemaOf, toStandard } from "./standardSchema.ts"
import { graphOpener, type ToolGraph } from "./toolGraph.ts"

export interface ToolDefinition<Input> {
  readonly name: string
  readonly description: string
  /** From Effect, zod, Valibot, ArkType or any other library with Standard Schema. It must describe an object. */
  readonly input: AnySchema<Input>
  /** What the model is shown of the input. Needed only if `input` cannot give its own JSON Schema. */
  readonly parameters?: JsonSchema
  /** Read-only calls run side by side, and need no approval. False unless given. */
  readonly readOnly?: boolean
  /** "profile" unless given, which puts it in the prompt. */
  readonly tier?: Tool.Tier
  /** One short line about a call, for a person. It is given the arguments as the model sent them. */
  readonly title?: (input: Input) => string
  /** A returned string is a successful result. The model sees the message of what is thrown. */
  readonly run: (
    input: Input,
    context: { readonly root: string; readonly signal: AbortSignal; readonly graph: () => Promise<ToolGraph> }
  ) => string | ToolResult | Promise<string | ToolResult>
}

export const defineTool = <Input>(
  { description, input, name, parameters, readOnly = false, run, tier = "profile", title }: ToolDefinition<Input>
): Tool.Tool<Workspace> => {
  if (!isAnySchema(input)) {
    throw new TypeError(`${name} needs an "input" that is a Standard Schema, such as z.object({ … }).`)
  }
  if (!Predicate.isFunction(run)) throw new TypeError(`${name} needs a "run" function.`)
  const runWith = Effect.fnUntraced(function*(decode: () => Input | Promise<Input>) {
    const [{ root }, graph] = [yield* Workspace, yield* graphOpener]
    return yield* Effect.tryPromise({
      try: async (signal) => toResult(await run(await decode(), { root, signal, graph })),
      catch: (error) => new ToolFailure({ message: error instanceof Error ? error.message : String(error) })
    })
  })
  if (Schema.isSchema(input)) {
    const own = input as Schema.Codec<Input, unknown>
    return Tool.make({
      name,
      description,
      readOnly,
      tier,
      title,
      input: own,
      ...(parameters && { parameters }),
      run: (given) => runWith(() => given)
    })
  }

  const schema = toStandard(input)
  const standard = schema["~standard"]
  /** Spares the user a question about a call that cannot run. A schema that takes its time is left to the call itself. */
  const fits = Schema.makeFilter((given: unknown) => {
    try {
      const known = standard.validate(given)
      if (known instanceof Promise) known.catch(() => {})
      else if (known.issues) return describeIssues(known.issues)
    } catch {
      // The call meets the same error, and reports it.
    }
    return true
  })
  return Tool.make({
    name,
    description,
    readOnly,
    tier,
    title: title && ((given) => title(given as Input)),
    parameters: parameters ?? parametersOf(name, schema),
    input: Schema.Record(Schema.String, Schema.Unknown).check(fits),
    run: (given) =>
      runWith(async () => {
        const checked = await standard.validate(given)
        if (checked.issues) throw new Error(`${name} was not run. Bad arguments: ${describeIssues(checked.issues)}.`)
        return checked.value
      })
  })
}

/** JavaScript may return anything. */
const toResult = (value: unknown): string | ToolResult =>
  typeof value === "string" || isResult(value) ? value : JSON.stringify(value) ?? "Done."

const isResult = (value: unknown): value is ToolResult =>
  Schema.is(Schema.Struct({ isError: Schema.Boolean, content: Schema.String }))(value)

const parametersOf = (name: string, input: StandardSchemaV1) => {
  const schema = jsonSchemaOf(input)
  if (!schema) {
    const { vendor } = input["~standard"]
    throw new TypeError(`The ${vendor} schema of ${name} cannot give its JSON Schema. Pass one as "parameters".`)
  }
  if (schema["type"] !== "object") throw new TypeError(`The input of ${name} must be an object, as models send one.`)
  return schema
}
