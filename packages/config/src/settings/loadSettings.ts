/** Reads the user's and the project's settings, and turns them into the options of the standard agent. */
import { SANDBOX_MODES, type SandboxSettings } from "@mortise/adapters-sandbox"
import { type Environment, type InfrastructureError, nearest, Paths, readEffort, SettingsError } from "@mortise/core"
import { type Permissions, PROFILES } from "@mortise/policy"
import { Effect, Result } from "effect"
import * as Path from "node:path"
import { addedFolderProblems, addedFolders } from "../addedFolders.ts"
import { idleEntryWarnings } from "../endpoints/idleEntries.ts"
import { homeOf, type Place, rootOf, stateOf } from "../Place.ts"
import { projectRecord } from "../projectRecord.ts"
import { withSavedKeys } from "../setup/credentials.ts"
import { readText } from "../setup/files.ts"
import { addressesOf, combine, withoutTrust } from "./combine.ts"
import type { Keys } from "./parseSettings.ts"
import { restrictionsOf } from "./restrictions.ts"
import { type Settings, settingsWith } from "./Settings.ts"
import { isAgreed, isOwnServer, sharedServer, withAgreed } from "./sharedServers.ts"

export interface LoadedSettings {
  /** For `createAgent`, `layerAgent` or `layerTools`. */
  readonly options:
    & Place
    & Permissions
    & Omit<Settings, "$schema" | "version" | "tools" | "permissions" | "sandbox" | "terminal" | "additionalDirectories">
    & {
      readonly cwd: string
      /** The effort of the files and the environment. `effort` is that of the overrides. */
      readonly defaultEffort?: Settings["effort"] | undefined
      /** By provider, the addresses that went with a model which a later source replaced. */
      readonly baseUrls?: Readonly<Record<string, string>> | undefined
      readonly sandbox?: SandboxSettings | undefined
      readonly loadTools?: ReadonlyArray<string> | undefined
      readonly warnings?: ReadonlyArray<string> | undefined
    }
  /** For the terminal interface. */
  readonly terminal?: Settings["terminal"]
  /** The files that were read. */
  readonly files: ReadonlyArray<string>
  /** The project's settings that are ignored for want of trust. */
  readonly needTrust: ReadonlyArray<string>
  /** False also while `.mcp.json` has a server that is new or changed since the trust was given. */
  readonly trusted: boolean
  /** Trusts the folder, and the servers of `.mcp.json` as they were read here. With a name, only that server. */
  readonly trust: (server?: string) => Effect.Effect<void, InfrastructureError>
}

/** `overrides` win, then the environment, then the project's files, then the user's. Saved keys are added to `env`. */
export const loadSettings = Effect.fnUntraced(function*(
  place: Place = {},
  overrides: Settings = {},
  keys: Keys = {}
): Effect.fn.Return<LoadedSettings, SettingsError | InfrastructureError> {
  const cwd = rootOf(place)
  const { project: projectFile, shared: sharedFile, user: userFile } = settingsFiles(place)
  const user = yield* readSettings(userFile, keys)
  // A message about a mistake quotes the file, and what lies outside a worker's working copy is not the session's.
  const isCopy = stateOf(place) !== homeOf(place)
  const readOfProject = (file: string, known?: Keys) =>
    isCopy && !Paths.isWithin(rootOf({ cwd: file }), cwd) ? Effect.undefined : readSettings(file, known)
  const project = projectFile === userFile ? undefined : yield* readOfProject(projectFile, keys)
  const record = projectRecord(place)
  const { grants, trusted } = yield* record.read
  const shape = settingsWith(keys.sections).ast
  const { ignored, kept } = withoutTrust(project ?? {}, user ?? {}, shape)
  // The file is other programs' too, so a mistake in it costs only its servers.
  const shared = yield* Effect.result(readOfProject(sharedFile))
  const servers = Result.getOrUndefined(shared)
  const warning = trusted && Result.isFailure(shared) && `${shared.failure.message}\nIts servers are left out.`

  const entries = yield* Effect.forEach(
    Object.entries(servers?.mcpServers ?? {}).filter(([name, settings]) => !isOwnServer(name, settings)),
    ([name, settings]) => sharedServer(name, settings, place)
  )
  const agreed = entries.filter((entry) => trusted && isAgreed(grants, entry))
  const waiting = entries.filter((entry) => !agreed.includes(entry))
    .map(({ name }) => `${name} in ${SHARED}${trusted ? " (new or changed)" : ""}`)

  const given = [place, overrides, trusted ? project : undefined, user].flatMap((each) =>
    each?.additionalDirectories ?? []
  )
  const reach = { ...place, additionalDirectories: given }
  const warnings = [...warning ? [warning] : [], ...addedFolderProblems(reach)]
  const additionalDirectories = addedFolders(reach)
  const restrictions: Array<Settings> = []
  for (const folder of additionalDirectories) {
    const file = settingsFiles({ ...place, cwd: folder }).project
    const theirs = file === userFile ? undefined : yield* readSettings(file, { ...keys, tolerates: () => true })
    const counted = restrictionsOf(theirs ?? {}, { folder, root: cwd, user: user ?? {}, shape })
    restrictions.push(counted.kept)
    if (counted.ignored.length > 0) {
      warnings.push(
        `These settings of ${file} count only when Mortise starts in ${folder}: ${counted.ignored.join(", ")}.`
      )
    }
  }

  const sources = [
    user ?? {},
    ...restrictions,
    agreed.length > 0 ? { mcpServers: Object.fromEntries(agreed.map(({ name, settings }) => [name, settings])) } : {},
    trusted ? project ?? {} : kept,
    yield* fromEnvironment(place.env ?? process.env),
    overrides
  ]
  const whole = sources.reduce((earlier, later) => combine(earlier, later, shape))
  const { $schema: _schema, effort, permissions, terminal, tools, version: _version, ...rest } = whole
  const baseUrls = addressesOf(sources, shape)
  warnings.push(...idleEntryWarnings(whole, baseUrls))
  const env = yield* withSavedKeys(place, rest, baseUrls)
  return {
    options: {
      ...place,
      ...(env && { env }),
      ...rest,
      ...(effort && (overrides.effort ? { effort } : { defaultEffort: effort })),
      ...(baseUrls && { baseUrls }),
      ...permissions,
      ...(given.length > 0 && { additionalDirectories }),
      ...(warnings.length > 0 && { warnings }),
      cwd,
      loadTools: tools?.load
    },
    ...(terminal && { terminal }),
    files: [...user ? [userFile] : [], ...servers ? [sharedFile] : [], ...project ? [projectFile] : []],
    needTrust: [...trusted ? [] : ignored, ...waiting],
    trusted: trusted && waiting.length === 0,
    trust: (server) =>
      record.update((now) => ({
        trusted: now.trusted || server === undefined,
        grants: withAgreed(now.grants, entries, server)
      }))
  }
})

/** For a reader that needs none of the parts' settings. */
const OWN_KEYS: Keys = { tolerates: (key) => !key.includes(".") }

const SHARED = ".mcp.json"

export const settingsFiles = (place: Place) => ({
  user: Path.join(homeOf(place), "config.json"),
  shared: Path.join(rootOf(place), SHARED),
  project: Path.join(rootOf(place), ".mortise", "config.json")
})

export const readSettings = Effect.fnUntraced(function*(file: string, keys: Keys = OWN_KEYS) {
  const content = yield* readText(file)
  if (!content) return undefined
  const { parseSettings } = yield* Effect.promise(() => import("./parseSettings.ts"))
  const parsed = parseSettings(content.text, { ...keys, shared: Path.basename(file) === SHARED })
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
  const level = text("MORTISE_EFFORT")
  const effort = level === undefined ? undefined : yield* Effect.mapError(
    Effect.fromResult(readEffort(level)),
    (problem) => new SettingsError({ message: `MORTISE_EFFORT ${problem}` })
  )
  return {
    ...(model && { model }),
    ...(effort && { effort }),
    ...(baseUrl && { baseUrl }),
    ...(profile && { permissions: { profile } }),
    ...(mode && { sandbox: { mode } })
  }
})
