/** Flags that several commands share, and the environment variables that stand in for them. */
import { type Profile, PROFILES } from "@mortise/sdk"
import { Effect, Option } from "effect"
import * as Flag from "effect/cli/Flag"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { UsageError } from "./exit.ts"

export const optional = <A>(flag: Flag.Flag<A>, description: string): Flag.Flag<A | undefined> =>
  flag.pipe(Flag.withDescription(description), Flag.optional, Flag.map(Option.getOrUndefined))

export const text = (name: string, metavar: string) => Flag.withMetavar(Flag.String(name), metavar)

export const count = (name: string, minimum: number, metavar = "N") =>
  Flag.Int(name).pipe(
    Flag.withMetavar(metavar),
    Flag.filter((value) => value >= minimum, () => `a whole number, at least ${minimum}`)
  )

export const json = Flag.Boolean("json").pipe(Flag.withDescription("Print JSON"), Flag.withDefault(false))

export const sharedFlags = {
  cwd: optional(text("cwd", "DIR"), "The project's folder (default: the current one)"),
  profile: optional(
    Flag.withMetavar(Flag.Literals("profile", PROFILES), "NAME"),
    "What the agent may do; standard by default"
  ),
  model: optional(text("model", "PROVIDER/NAME"), "The provider is openai-compatible, deepseek, openrouter or ollama"),
  baseUrl: optional(text("base-url", "URL"), "The provider's address, such as http://localhost:8080/v1")
}

export interface Settings {
  readonly cwd: string | undefined
  readonly profile: Profile | undefined
  readonly model: string | undefined
  readonly baseUrl: string | undefined
}

const fromEnvironment = (name: string) => process.env[name]?.trim() || undefined

/** Flags first, then the environment. */
export const settingsOf = Effect.fnUntraced(function*(flags: Settings): Effect.fn.Return<Settings, UsageError> {
  const wanted = flags.profile ?? fromEnvironment("MORTISE_PROFILE")
  const profile = PROFILES.find((name) => name === wanted?.toLowerCase())
  if (wanted !== undefined && profile === undefined) {
    return yield* new UsageError({
      message: `MORTISE_PROFILE is "${wanted}", and must be one of ${PROFILES.join(", ")}.`
    })
  }
  const cwd = yield* Effect.try({
    try: () => {
      Fs.opendirSync(flags.cwd ?? ".").closeSync()
      return Path.resolve(flags.cwd ?? ".")
    },
    catch: () =>
      new UsageError({
        message: `${
          flags.cwd === undefined ? "The current folder" : `--cwd ${flags.cwd}`
        } is not a folder that can be opened.`
      })
  })
  return {
    cwd,
    profile,
    model: flags.model ?? fromEnvironment("MORTISE_MODEL"),
    baseUrl: flags.baseUrl ?? fromEnvironment("MORTISE_BASE_URL")
  }
})
