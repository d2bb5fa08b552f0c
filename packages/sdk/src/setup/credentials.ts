/** The keys that the user has saved. They lie in the state folder, which the sandbox hides from commands. */
import { PROVIDERS, resolveEndpoint, savedKeyVariables } from "@mortise/adapters-llm"
import { parseJson } from "@mortise/core"
import { Effect, Predicate, Result, Schema } from "effect"
import * as Path from "node:path"
import { type Environment, homeOf, type ToolsOptions } from "../options.ts"
import { type Settings, SettingsError } from "../settings/Settings.ts"
import { readText, replaceFile } from "./files.ts"

export type Place = Pick<ToolsOptions, "home" | "env">

const SavedKey = Schema.Struct({
  provider: Schema.String,
  /** As the endpoint has it, so that two spellings of an address are one. */
  baseUrl: Schema.optionalKey(Schema.String),
  key: Schema.String
})
const Stored = Schema.Struct({ version: Schema.Literal(1), keys: Schema.Array(SavedKey) })

const fileOf = (place: Place) => Path.join(homeOf(place), "credentials.json")

const readKeys = Effect.fnUntraced(function*(file: string) {
  const text = (yield* readText(file))?.text.trim()
  if (!text) return []
  // The parser's own message might quote a key.
  const json = Result.getOrUndefined(parseJson(text))
  if (Schema.is(Stored)(json)) return json.keys
  return yield* new SettingsError({
    message: Predicate.isObject(json) && Number(json["version"]) > 1
      ? `${file} was written by a newer Mortise. Upgrade to use it.`
      : `${file} is damaged. Remove it, and enter your keys again.`
  })
})

/** Replaces the key of the same provider and address. */
export const saveKey = Effect.fnUntraced(function*(place: Place, saved: typeof SavedKey.Type) {
  const file = fileOf(place)
  const others = (yield* readKeys(file)).filter((it) => it.provider !== saved.provider || it.baseUrl !== saved.baseUrl)
  const next: typeof Stored.Type = { version: 1, keys: [...others, saved] }
  yield* replaceFile(file, `${JSON.stringify(next, undefined, 2)}\n`, 0o600)
})

/** The environment with a saved key for each provider that has none in it, or undefined if that adds nothing. */
export const withSavedKeys = Effect.fnUntraced(function*(
  place: Place,
  { baseUrl, model = "openai-compatible/any" }: Pick<Settings, "model" | "baseUrl">
): Effect.fn.Return<Environment | undefined, SettingsError> {
  const keys = yield* readKeys(fileOf(place))
  const env = place.env ?? process.env
  const chosen = Result.getOrUndefined(resolveEndpoint({ model, baseUrl, apiKey: "any" }, {}))
  const added = PROVIDERS.flatMap(({ keyVariable, name }) => {
    if (keyVariable === undefined || env[keyVariable]?.trim()) return []
    const at = (address?: string) => keys.find((it) => it.provider === name && it.baseUrl === address)
    const saved = (chosen?.provider === name ? at(chosen.baseUrl.href) : undefined) ?? at()
    return saved ? Object.entries(savedKeyVariables(keyVariable, saved.key, saved.baseUrl)) : []
  })
  return added.length > 0 ? { ...env, ...Object.fromEntries(added) } : undefined
})
