import type { SandboxUnavailable } from "@mortise/adapters-sandbox"
import { announced, layerSnapshots } from "@mortise/adapters-snapshots"
import { homeOf, outsidePrograms, projectKey, proxyClients, repositoryOf, stateOf } from "@mortise/config"
import type { Host, InfrastructureError, Workspace, WorkspaceError } from "@mortise/core"
import { Layer } from "effect"
import type { LocalHostOptions } from "./options.ts"
import { commandEnvironment, layerLocalSandbox, layerLocalSecrets, layerLocalWorkspace } from "./sandbox.ts"
import { layerSessionStore, snapshotsOf } from "./state.ts"

export type LocalHostError = WorkspaceError | InfrastructureError | SandboxUnavailable

/** A folder of this machine, with a sandbox for its commands. Sessions and undo are kept in the state folder. */
export const localHost = (options: LocalHostOptions = {}): Host<LocalHostError> => {
  const { recording } = options
  const home = stateOf(options)
  return {
    ...thisMachine(options),
    projectId: projectKey(options),
    workspace: layerLocalWorkspace(options),
    isOnDisk: true,
    repositoryOf: (folder) => repositoryOf({ ...options, cwd: folder }),
    sandbox: layerLocalSandbox(options),
    secrets: layerLocalSecrets(options, { isOnDisk: true }),
    snapshots: layerSnapshots({ ...snapshotsOf(options), shared: recording, isConfined: !!options.openPaths }),
    announce: ({ root, ...call }, run) => announced({ home, root }, call, run)
  }
}

/** Files that are somewhere else, or in memory. It runs no commands, since they could not see those files. */
export const hostAround = <E>(workspace: Layer.Layer<Workspace, E>, options: LocalHostOptions = {}): Host<E> => ({
  ...thisMachine(options),
  projectId: "workspace",
  workspace,
  secrets: layerLocalSecrets(options, { isOnDisk: false })
})

const thisMachine = (options: LocalHostOptions) => {
  const { env = process.env } = options
  return {
    env,
    stateFolder: stateOf(options),
    downloadFolder: homeOf(options),
    sessions: Layer.suspend(() => layerSessionStore(options)),
    programs: outsidePrograms({ ...options, env: commandEnvironment(options) }),
    proxy: proxyClients
  }
}
