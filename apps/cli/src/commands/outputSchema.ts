/** `--output-schema FILE`: a JSON Schema that the answer must fit. It loads only when that flag is given. */
import { type JsonSchema, TextFormat } from "@mortise/core"
import type { OutputOptions } from "@mortise/sdk"
import { Ajv, type ErrorObject } from "ajv"
import { Ajv2019 } from "ajv/dist/2019.js"
import { Ajv2020 } from "ajv/dist/2020.js"
import { Effect, Predicate } from "effect"
import * as Fs from "node:fs"
import { UsageError } from "../exit.ts"

export interface OutputSchema extends OutputOptions<unknown> {
  /** The latest answer that fitted. */
  readonly accepted: () => unknown
}

export const readOutputSchema = (file: string): Effect.Effect<OutputSchema, UsageError> =>
  Effect.try({
    try: () => outputOf(readSchema(file)),
    catch: (error) => new UsageError({ message: `--output-schema cannot use ${file}: ${(error as Error).message}` })
  })

const readSchema = (file: string): JsonSchema => {
  const schema: unknown = JSON.parse(TextFormat.decode(Fs.readFileSync(file))?.text ?? "")
  if (!Predicate.isObject(schema)) throw new Error("a JSON Schema is an object.")
  return schema
}

const outputOf = ({ $schema: dialect, ...schema }: JsonSchema): OutputSchema => {
  const Validator = validatorFor(String(dialect))
  // An unknown keyword is refused: the file may be a sample of the answer, or hold a misspelt rule.
  const ajv = new Validator({ allErrors: true, strict: false, strictSchema: true, validateFormats: false })
  const fits = ajv.compile(schema)
  let accepted: unknown
  const validate = (value: unknown) => {
    if (!fits(value)) return { issues: (fits.errors ?? []).map(issueOf) }
    accepted = value
    return { value }
  }
  return {
    output: { "~standard": { version: 1, vendor: "ajv", validate } },
    outputJsonSchema: schema,
    accepted: () => accepted
  }
}

const validatorFor = (dialect: string) => {
  if (dialect.includes("draft-0")) return Ajv
  return dialect.includes("2019-09") ? Ajv2019 : Ajv2020
}

const issueOf = ({ instancePath, message = "is wrong", params }: ErrorObject) => ({
  message: "additionalProperty" in params ? `${message} (${params["additionalProperty"]})` : message,
  path: instancePath.split("/").slice(1)
})
