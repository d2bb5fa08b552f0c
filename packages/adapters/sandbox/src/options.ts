import type { Proxy } from "@mortise/core"
import type { Effect } from "effect"

export const SANDBOX_MODES = ["off", "auto", "on"] as const

export const SANDBOX_LAYERS = ["bubblewrap", "seatbelt", "docker", "podman"] as const

const NAME = String.raw`\*|(?:\*\.)?[\p{L}\d_-]+(?:\.[\p{L}\d_-]+)*\.?|\[[\da-f:.]+\]`
const HOST_ENTRY = String.raw`^(?:https?://)?(${NAME})(?:/(\d{1,3}))?(?::(\d{1,5}))?/?$`

/** Reads an entry of `allowedHosts`. People also paste one with its scheme. `bits` makes a range of an address. */
export const parseHostEntry = (text: string) => {
  const [, name, bits, port] = new RegExp(HOST_ENTRY, "iu").exec(text.trim()) ?? []
  if (name === undefined || !URL.canParse(`http://${name.replace("*", "a")}:${port ?? 80}`)) return undefined
  const maxBits = name.startsWith("[") ? 128 : 32
  if (bits !== undefined && (Number(bits) > maxBits || !/^(\[|[\d.]+$)/.test(name))) return undefined
  return { name, bits, port }
}

/** Paths are absolute, relative to the root, or start with `~/`. A limit of 0 is no limit. */
export interface SandboxSettings {
  /** With no layer available, "on" fails and "auto" warns once. */
  readonly mode?: (typeof SANDBOX_MODES)[number] | undefined
  /** Seatbelt on macOS and bubblewrap elsewhere, unless given. */
  readonly layer?: (typeof SANDBOX_LAYERS)[number] | undefined
  /** For docker and podman. It must be present already, and have bash. */
  readonly image?: string | undefined
  /** True gives commands this machine's network, and false only `allowedHosts`. Unless given, other hosts go to `HostGate`. */
  readonly network?: boolean | undefined
  /** What commands reach through the proxy unasked: `host`, `*.host`, `host:port`, a range of addresses, or `*`. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined
  readonly writable?: ReadonlyArray<string> | undefined
  /** Shown although they would be hidden, and kept read-only although they would be writable. */
  readonly readOnly?: ReadonlyArray<string> | undefined
  readonly hidden?: ReadonlyArray<string> | undefined
  /** The secret files and variables that the project's programs get unasked. `*` stands for any characters. */
  readonly secrets?: ReadonlyArray<string> | undefined
  readonly maxMemoryMb?: number | undefined
  readonly maxProcesses?: number | undefined
  readonly maxFileMb?: number | undefined
}

export interface SandboxOptions extends SandboxSettings {
  /** The workspace root, with links resolved. The sandbox never takes its own programs from there. */
  readonly root: string
  /** More folders of the workspace, with links resolved. Whatever may write the root may write these. One may hold the root. */
  readonly folders?: ReadonlyArray<string> | undefined
  /** The whole environment of each command. */
  readonly env: Environment
  /** Keeps build caches between sessions. The user's own stay read-only, since unconfined builds trust them. */
  readonly cache?: string | undefined
  /** The user's own proxy, if any, which the sandbox's goes through. */
  readonly proxy?: Effect.Effect<Proxy | undefined> | undefined
  /** Servers that the proxy connects to under no name, whatever is listed or approved. */
  readonly closedHosts?: ReadonlyArray<{ readonly hostname: string; readonly port: number }> | undefined
  /** If given, commands see nothing of this machine but these absolute paths, and what the other options name. */
  readonly openPaths?: ReadonlyArray<string> | undefined
  /** In place of the system's resolver. */
  readonly resolveHost?: ((hostname: string) => Promise<ReadonlyArray<string>>) | undefined
  /** It runs once, before the first command. */
  readonly outside?: Effect.Effect<OutsideCode> | undefined
  /** Those of its `settings` that are folders to make if they are missing, since only what exists can be mounted. */
  readonly reserved?: ReadonlyArray<string> | undefined
  /** Whether commands get the project's secret files, and secret variables, only by their `Clearance`. True unless given. */
  readonly withholdsSecrets?: boolean | undefined
}

export interface SourceOptions extends SandboxOptions {
  /** More files, and folders of files, that hold credentials among their settings. */
  readonly stores: ReadonlyArray<string>
  /** If the workspace is not, the disk says nothing of it, and only variables are looked at. */
  readonly isOnDisk: boolean
}

/** What Mortise itself acts on outside the sandbox, and commands must therefore not change. */
export interface OutsideCode {
  /** Files and folders. A relative one is meant in each folder that a command may write. */
  readonly settings: ReadonlyArray<string>
  readonly commands: ReadonlyArray<{
    /** As in "the MCP server x". */
    readonly name: string
    /** Shell text. */
    readonly script: string
    readonly cwd: string
    /** Absolute paths that decide which code it runs, and that the script does not name. */
    readonly inputs?: ReadonlyArray<string>
    /** An approved command may write its code, as a build does. */
    readonly isBuilt: boolean
  }>
}

export type Environment = Readonly<Record<string, string | undefined>>
