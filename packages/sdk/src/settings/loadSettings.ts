/** Reads the user's and the project's settings, and turns them into the options of the standard agent. */
import { SANDBOX_MODES } from "@mortise/adapters-sandbox"
import { type InfrastructureError, nearest } from "@mortise/core"
import { PROFILES } from "@mortise/policy"
import { Effect, Result } from "effect"
import * as Path from "node:path"
import { type Environment, homeOf, rootOf, type ToolsOptions } from "../options.ts"
import { projectRecord } from "../projectRecord.ts"
import { withSavedKeys } from "../setup/credentials.ts"
import { readText } from "../setup/files.ts"
import { combine, withoutTrust } from "./combine.ts"
import { type Settings, SettingsError } from "./Settings.ts"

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

/** `overrides` win, then the environment, then the project's file, then the user's. Saved keys are added to `env`. */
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
  const env = yield* withSavedKeys(place, rest)
  return {
    options: { ...place, ...(env && { env }), ...rest, ...permissions, cwd, loadTools: tools?.load },
    files: [...user ? [userFile] : [], ...project ? [projectFile] : []],
    needTrust: ignored,
    trusted
  }
})

export const readSettings = Effect.fnUntraced(function*(file: string) {
  const content = yield* readText(file)
  if (!content) return undefined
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
