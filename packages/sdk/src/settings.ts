/** The settings files, read with the keys that the standard parts add. */
import * as Config from "@mortise/config"
import type { InfrastructureError, SettingsError } from "@mortise/core"
import type { Effect } from "effect"
import { type PartSettings, settingFields } from "./standardParts.ts"

export type Settings = Config.Settings & PartSettings

export interface LoadedSettings extends Config.LoadedSettings {
  readonly options: Config.LoadedSettings["options"] & PartSettings
}

/** `overrides` win, then the environment, then the project's files, then the user's. Saved keys are added to `env`. */
export const loadSettings = (
  place: Config.Place = {},
  overrides: Settings = {}
): Effect.Effect<LoadedSettings, SettingsError | InfrastructureError> =>
  Config.loadSettings(place, overrides, { sections: settingFields() })

export const settingsJsonSchema = () => Config.settingsJsonSchema(settingFields())
