/** What a sandbox layer is: a way to turn a command into one that runs confined. */
import type { Command, InfrastructureError } from "@mortise/core"
import type { Effect, Scope } from "effect"
import type { Host, HostCommand } from "../host/host.ts"
import type { SandboxOptions } from "../options.ts"
import type { Rule } from "../rules/rules.ts"

export interface Confiner {
  wrap(command: Command, rules: ReadonlyArray<Rule>): Wrapped
}

export interface Wrapped extends Pick<HostCommand, "argv" | "env" | "isWrapper"> {
  /** What to run on the host to stop it, where ending its processes does not. */
  readonly stop?: ReadonlyArray<string>
}

export interface Setting {
  readonly options: SandboxOptions
  readonly host: Host
  /** The session's private temporary folder, on the host. */
  readonly temp: string
  /** A folder that stays empty. */
  readonly empty: string
  readonly limits: { readonly memoryBytes: number; readonly processes: number; readonly fileBytes: number }
}

/**
 * The ways in which a layer might work on this host, the best first; the first to pass a trial run is used.
 * Each fails with the reason why it cannot even be tried.
 */
export type SandboxLayer = (
  setting: Setting
) => ReadonlyArray<Effect.Effect<Confiner, string | InfrastructureError, Scope.Scope>>

/** Temporary files, and the caches without which common tools refuse to work. */
export const tempVariables = (temp: string, { cache = temp, network }: SandboxOptions): Record<string, string> => ({
  TMPDIR: temp,
  GOCACHE: `${cache}/go-build`,
  UV_CACHE_DIR: `${cache}/uv`,
  // Without a network, the user's own cache is of more use, read-only as it is.
  ...(network && { npm_config_cache: `${cache}/npm` }),
  npm_config_update_notifier: "false"
})

/** The start of a bash script. */
export const limitFileSize = ({ fileBytes }: Setting["limits"]): string =>
  fileBytes > 0 ? `ulimit -f ${fileBytes / 1024}; ` : ""
