import type { SandboxSettings } from "@mortise/adapters-sandbox"
import type { Recording } from "@mortise/adapters-snapshots"
import type { Place, Settings } from "@mortise/config"
import type { Hooks } from "@mortise/policy"

export interface LocalHostOptions extends Place, OutsideSettings {
  /** Its mode is "auto" unless given: commands are confined wherever a sandbox works. */
  readonly sandbox?: SandboxSettings | undefined
  /** Gives secrets to commands and to the model like anything else. False unless given. */
  readonly showsSecrets?: boolean | undefined
  /** More values to mask, by name, such as a key that is not in the environment. */
  readonly secretValues?: Readonly<Record<string, string | undefined>> | undefined
  /** Variables that no command gets, besides Mortise's own keys. */
  readonly withheldVariables?: ReadonlyArray<string> | undefined
  /** Servers that no command reaches through the sandbox's proxy. */
  readonly closedHosts?: ReadonlyArray<{ readonly hostname: string; readonly port: number }> | undefined
  /** Absolute paths that no command or tool reads. */
  readonly closedPaths?: ReadonlyArray<string> | undefined
  /** If given, commands and tools read nothing else of this machine, but for the project and what `sandbox` names. */
  readonly openPaths?: ReadonlyArray<string> | undefined
  /** Absolute folders outside the root that tools and commands may read, such as those of skills. */
  readonly readable?: ReadonlyArray<string> | undefined
  /** Gives the sandbox's proxy a name's addresses, in place of the system's resolver. */
  readonly resolveHost?: ((hostname: string) => Promise<ReadonlyArray<string>>) | undefined
  /** From `openLocalRecording`, so that the sessions of one folder share a watcher. */
  readonly recording?: Recording | undefined
}

/** The settings that name programs which start outside the sandbox. Commands are kept from changing those programs. */
export interface OutsideSettings {
  readonly hooks?: Hooks | undefined
  readonly endpoints?: Settings["endpoints"] | undefined
  readonly mcpServers?: Settings["mcpServers"] | undefined
  readonly web?: { readonly browser?: { readonly path?: string } } | undefined
}
