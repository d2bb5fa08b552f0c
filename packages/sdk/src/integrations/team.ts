import { layerTeamStore } from "@mortise/adapters-sqlite"
import { TeamStore } from "@mortise/tools-team"
import type { Layer } from "effect"
import { homeOf, type ToolsOptions } from "../options.ts"
import { projectKey } from "../projectKey.ts"

export const layerTeam = (options: ToolsOptions): Layer.Layer<TeamStore> =>
  options.workspace ? TeamStore.layerVolatile : layerTeamStore({ home: homeOf(options), project: projectKey(options) })
