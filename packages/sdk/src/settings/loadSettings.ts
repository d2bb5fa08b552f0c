/** Reads the user's and the project's settings, and turns them into the options of the standard agent. */
import { SANDBOX_MODES } from "@mortise/adapters-sandbox"
import { formatSize, type InfrastructureError, nearest, TextFormat } from "@mortise/core"
import { PROFILES } from "@mortise/policy"
import { Effect, Result } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { type Environment, homeOf, rootOf, type ToolsOptions } from "../options.ts"
import { projectRecord } from "../projectRecord.ts"
import { combine, withoutTrust } from "./combine.ts"
import { type Settings, SettingsError } from "./Settings.ts"

const MAX_BYTES = 1024 * 1024

export interface LoadedSettings {
  /** For `createAgent`, `layerAgent` or `layerTools`. */
  readonly options:
    & ToolsOptions
    & Omit<Settings, "$schema" | "version" | "tools" | "permissions" | "sandbox">
    & { readonly cwd: string }
  /** The files that were read. */
  readonly files: ReadonlyArray<string>
  /** The project's settings that count only once the folder is trusted. */
  readonly needTrust: ReadonlyArray<string>
  readonly trusted: boolean
}

/** `overrides` win, then the environment, then the project's file, then the user's. */
export const loadSettings = Effect.fnUntraced(function*(
  place: Pick<ToolsOptions, "cwd" | "home" | "env"> = {},
  overrides: Settings = {}
): Effect.fn.Return<LoadedSettings, SettingsError | InfrastructureError> {
  const cwd = rootOf(place)
  const [userFile, projectFile] = [Path.join(homeOf(place), "config.json"), Path.join(cwd, ".mortise", "config.json")]
  const user = yield* readSettings(userFile)
  const project = projectFile === userFile ? undefined : yield* readSettings(projectFile)
  const { trusted } = yield* projectRecord(place).read
  const { ignored, kept } = withoutTrust(project ?? {}, user ?? {})

  const sources = [
    user ?? {},
    trusted ? project ?? {} : kept,
    yield* fromEnvironment(place.env ?? process.env),
    overrides
  ]
  const { $schema: _schema, permissions, tools, version: _version, ...rest } = sources.reduce(combine)
  return {
    options: { ...place, ...rest, ...permissions, cwd, loadTools: tools?.load },
    files: [...user ? [userFile] : [], ...project ? [projectFile] : []],
    needTrust: ignored,
    trusted
  }
})

const readSettings = Effect.fnUntraced(function*(file: string) {
  if (!Fs.existsSync(file)) return undefined
  const refuse = (problem: string) => new SettingsError({ message: `${file} cannot be read: ${problem}.` })
  const attempt = <A>(operation: () => A) => Effect.try({ try: operation, catch: (error) => refuse(String(error)) })
  const stats = yield* attempt(() => Fs.statSync(file))
  if (!stats.isFile()) return yield* refuse("it is not a regular file")
  if (stats.size > MAX_BYTES) return yield* refuse(`it is over ${formatSize(MAX_BYTES)}`)
  const content = TextFormat.decode(yield* attempt(() => Fs.readFileSync(file)))
  if (!content) return yield* refuse("it is not text")

  const { parseSettings } = yield* Effect.promise(() => import("./parseSettings.ts"))
  const parsed = parseSettings(content.text)
  if (Result.isSuccess(parsed)) return parsed.success
  return yield* new SettingsError({
    message: parsed.failure.map(({ line, message }) => `${file}:${line}: ${message}`).join("\n")
  })
})

const fromEnvironment = Effect.fnUntraced(function*(env: Environment): Effect.fn.Return<Settings, SettingsError> {
  const text = (name: string) => env[name]?.trim() || undefined
  const choice = <A extends string>(name: string, choices: ReadonlyArray<A>) => {
    const given = text(name)
    const found = choices.find((known) => known === given?.toLowerCase())
    return given === undefined || found ? Effect.succeed(found) : Effect.fail(
      new SettingsError({
        message: `${name} is "${given}", and must be one of ${choices.join(", ")}. The nearest is "${
          nearest(given, choices, 1).join("")
        }".`
      })
    )
  }
  const [model, baseUrl] = [text("MORTISE_MODEL"), text("MORTISE_BASE_URL")]
  const [profile, mode] = [yield* choice("MORTISE_PROFILE", PROFILES), yield* choice("MORTISE_SANDBOX", SANDBOX_MODES)]
  return {
    ...(model && { model }),
    ...(baseUrl && { baseUrl }),
    ...(profile && { permissions: { profile } }),
    ...(mode && { sandbox: { mode } })
  }
})
