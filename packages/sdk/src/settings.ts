/** The settings files, read with the keys that the standard parts and the extensions add. */
import * as Config from "@mortise/config"
import type { InfrastructureError, Part, SettingsError } from "@mortise/core"
import { Effect } from "effect"
import * as Path from "node:path"
import { OPTION_NAMES } from "./checkOptions.ts"
import { type PartSettings, settingFields } from "./standardParts.ts"

export type Settings = Config.Settings & PartSettings

export interface LoadedSettings extends Config.LoadedSettings {
  /** `parts` are the extensions. */
  readonly options: Config.LoadedSettings["options"] & PartSettings & { readonly parts?: ReadonlyArray<Part> }
}

/** `overrides` win, then the environment, then the project's files, then the user's. Saved keys are added to `env`. */
export const loadSettings = Effect.fnUntraced(function*(
  place: Config.Place = {},
  overrides: Settings = {}
): Effect.fn.Return<LoadedSettings, SettingsError | InfrastructureError> {
  const { parts, problems, untrusted } = yield* extensionsOf(place)

  // A key that no part knows may be that of an extension which is not loaded.
  const ignored = new Set<string>()
  const tolerates = (key: string) => {
    if (problems.length + untrusted.length === 0 || key.includes(".")) return false
    ignored.add(key)
    return true
  }
  const loaded = yield* Config.loadSettings(place, overrides, { sections: settingFields(parts), tolerates })

  const warnings = [...loaded.options.warnings ?? [], ...problems]
  if (ignored.size > 0) {
    warnings.push(`No part that is loaded has these settings, so they are ignored: ${[...ignored].join(", ")}.`)
  }
  return {
    ...loaded,
    needTrust: [...loaded.needTrust, ...untrusted.map((file) => `the extension ${Path.basename(file)}`)],
    options: { ...loaded.options, ...(parts.length > 0 && { parts }), ...(warnings.length > 0 && { warnings }) }
  }
})

const extensionsOf = Effect.fnUntraced(function*(place: Config.Place) {
  const { project, user } = Config.extensionFiles(place)
  const isTrusted = project.length > 0 && (yield* Config.projectRecord(place).read).trusted
  const files = isTrusted ? [...user, ...project] : user
  const untrusted = isTrusted ? [] : project
  if (files.length === 0) return { parts: [], problems: [], untrusted }
  const { loadExtensions } = yield* Effect.promise(() => import("./extensions/loadExtensions.ts"))
  const taken = [...OPTION_NAMES, ...Object.keys({ ...Config.Settings.fields, ...settingFields() })]
  return { ...yield* loadExtensions(files, { home: Config.homeOf(place), taken }), untrusted }
})

export const settingsJsonSchema = () => Config.settingsJsonSchema(settingFields())
