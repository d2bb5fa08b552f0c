import { layerTeamStore } from "@mortise/adapters-sqlite"
import { homeOf, projectKey } from "@mortise/config"
import { TeamStore } from "@mortise/tools-team"
import type { Layer } from "effect"
import type { ToolsOptions } from "../options.ts"

export const layerTeam = (options: ToolsOptions): Layer.Layer<TeamStore> =>
  options.workspace ? TeamStore.layerVolatile : layerTeamStore({ home: homeOf(options), project: projectKey(options) })
