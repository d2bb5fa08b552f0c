/** Where an agent's files and processes are. A part looks here for an ability, and leaves out what the host cannot serve. */
import { Context, type Effect, type Layer } from "effect"
import { join } from "node:path"
import type { Duplex } from "node:stream"
import type { Snapshots, TrackedCall } from "../changes/Snapshots.ts"
import type { Sandbox } from "../Sandbox.ts"
import type { SessionLog } from "../session/SessionLog.ts"
import type { SessionStore } from "../session/SessionStore.ts"
import type { Workspace } from "../workspace/Workspace.ts"

/** `E` is how setting it up can fail. */
export interface Host<out E = unknown> {
  /** The same for every session of one project. */
  readonly projectId: string
  readonly workspace: Layer.Layer<Workspace, E>
  /** Runs commands that see the workspace's files at its root. */
  readonly sandbox?: Layer.Layer<Sandbox, E, Workspace | SessionLog> | undefined
  /** Without them, undo covers what file tools wrote in this process, and names the rest as not taken back. */
  readonly snapshots?: Layer.Layer<Snapshots, E, Workspace | SessionLog> | undefined
  /** Where sessions are kept, unless the agent is given a store. Without either, they are kept in memory. */
  readonly sessions?: Layer.Layer<SessionStore> | undefined
  /** Provides `Secrets`. Without it, files are secret by name alone and nothing is masked. */
  readonly secrets?: Layer.Layer<never> | undefined
  /** The workspace's root is a folder of this machine, which parts may read directly. */
  readonly isOnDisk?: boolean | undefined
  /** The root of the repository that a folder lies in, if it lies in one. Both are absolute. */
  readonly repositoryOf?: ((folder: string) => string | undefined) | undefined
  /** A folder of this machine for what parts keep, such as indexes and worktrees. */
  readonly stateFolder?: string | undefined
  /** Where parts keep what serves every project, such as a model that they download. `stateFolder` unless given. */
  readonly downloadFolder?: string | undefined
  /** Where parts look up their keys. */
  readonly env?: Environment | undefined
  readonly programs?: Programs | undefined
  /** It gives undefined where this process connects directly. */
  readonly proxy?: Effect.Effect<Proxy | undefined> | undefined
  /** Runs a call that nothing records, and tells the sessions that do record, so that none takes its work for their own. */
  readonly announce?:
    | (<A, Failure>(
      call: Omit<TrackedCall, "position"> & { readonly root: string },
      run: Effect.Effect<A, Failure>
    ) => Effect.Effect<A, Failure>)
    | undefined
}

export const Host = Context.Service<Host>("@mortise/core/Host")

/** Where the worktrees of sub-agents and of the `worktree` tool are made. */
export const worktreesIn = (stateFolder: string): string => join(stateFolder, "worktrees")

export type Environment = Readonly<Record<string, string | undefined>>

/** Programs of this machine that start outside the sandbox, such as a browser. */
export interface Programs {
  /** A path is taken as it is. A bare name is looked up on PATH, but not where a command could have put it. */
  find(name: string): string | undefined
  /** To start them with. */
  env(): Environment
}

export interface Proxy {
  readonly fetch: typeof globalThis.fetch
  /** How to connect to a host through the proxy, or undefined if that host is exempt. */
  readonly tunnelTo: (
    target: { readonly hostname: string; readonly port: number; readonly isSecure: boolean }
  ) => ((signal: AbortSignal) => Promise<Duplex>) | undefined
}
