/** Memory and team notes last in the state folder where the workspace is on disk, and otherwise as long as the agent. */
import { layerMemoryStore, layerTeamStore } from "@mortise/adapters-sqlite"
import { Host } from "@mortise/core"
import { layerVolatileMemory } from "@mortise/tools-memory"
import { TeamStore } from "@mortise/tools-team"
import { Layer } from "effect"

const onDiskOr = <Store>(
  onDisk: (place: { readonly home: string; readonly project: string }) => Layer.Layer<Store>,
  volatile: Layer.Layer<Store>
) =>
  Layer.unwrap(
    Host.useSync(({ isOnDisk, projectId, stateFolder }) =>
      isOnDisk && stateFolder !== undefined ? onDisk({ home: stateFolder, project: projectId }) : volatile
    )
  )

export const layerHostMemory = onDiskOr(layerMemoryStore, layerVolatileMemory)
export const layerHostTeam = onDiskOr(layerTeamStore, TeamStore.layerVolatile)
