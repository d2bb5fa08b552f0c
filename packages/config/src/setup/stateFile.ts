/** A JSON file with a version, which Mortise keeps for itself in the state folder. */
import { parseJson, SettingsError } from "@mortise/core"
import { Effect, Predicate, Result, Schema } from "effect"
import { readText, replaceFile } from "./files.ts"

/**
 * `remedy` ends the sentence "Remove it…", for a file that is damaged. Keys that `schema` does not name are kept.
 * `schema` also reads the versions before `latest`.
 */
export const stateFile = <A extends object>(file: string, schema: Schema.Codec<A>, remedy: string, latest = 1) => ({
  read: Effect.gen(function*(): Effect.fn.Return<A | undefined, SettingsError> {
    const text = (yield* readText(file, Infinity))?.text.trim()
    if (!text) return undefined
    // The parser's own message might quote a secret.
    const json = Result.getOrUndefined(parseJson(text))
    const version = Predicate.isObject(json) ? json["version"] : undefined
    if (Predicate.isNumber(version) && version >= 1 && version <= latest && Schema.is(schema)(json)) return json
    return yield* new SettingsError({
      message: Number(version) > latest
        ? `${file} was written by a newer Mortise. Upgrade to use it.`
        : `${file} is damaged. Remove it${remedy}.`
    })
  }),
  write: (value: A): Effect.Effect<void, SettingsError> =>
    replaceFile(
      file,
      `${JSON.stringify(Object.assign({ version: latest }, value, { version: latest }), undefined, 2)}\n`,
      0o600
    )
})
