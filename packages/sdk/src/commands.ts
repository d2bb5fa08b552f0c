/** The standard sandbox: what commands inherit, and which of Mortise's own folders they may see. */
import type { Library } from "@mortise/adapters-library"
import { PROVIDER_KEYS } from "@mortise/adapters-llm"
import { layerSandbox, type SandboxUnavailable, secretSources } from "@mortise/adapters-sandbox"
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import {
  type Environment,
  homeOf,
  pathKey,
  type Place,
  projectRecord,
  rootOf,
  SEARCH_KEY,
  worktreesOf
} from "@mortise/config"
import {
  type InfrastructureError,
  type Sandbox,
  secrecy,
  type SessionLog,
  Workspace,
  type WorkspaceError
} from "@mortise/core"
import { type Classification, classifyCommand, layerSecrets } from "@mortise/policy"
import { Effect, Layer } from "effect"
import * as Path from "node:path"
import { EMBEDDINGS_KEY } from "./embeddings.ts"
import type { ToolsOptions } from "./options.ts"

export const layerCommands = (
  options: ToolsOptions,
  library: Pick<Library, "skills">
): Layer.Layer<Sandbox, SandboxUnavailable | InfrastructureError, SessionLog> =>
  Layer.unwrap(Effect.map(projectRecord(options).read, ({ trusted }) => {
    const { env = process.env, profile, sandbox = {} } = options
    return layerSandbox({
      ...sandbox,
      ...viewOf(options, library),
      mode: sandbox.mode ?? (profile === "trusted" ? "off" : "auto"),
      withholdsSecrets: profile !== "trusted",
      env: commandEnvironment(env),
      outside: Effect.flatMap(Effect.promise(() => import("./outsideCode.ts")), (it) => it.outsideCodeOf(options)),
      // Settings that a command put here would count in the next session.
      reserved: trusted ? [Path.join(rootOf(options), ".mortise")] : []
    })
  }))

const viewOf = (options: ToolsOptions, { skills }: Pick<Library, "skills">) => {
  const { sandbox = {} } = options
  const [root, home] = [rootOf(options), homeOf(options)]
  // The user's own may lie in a hidden folder.
  const skillFolders = skills.map(({ folder }) => folder).filter((folder) => !folder.startsWith(root + Path.sep))
  return {
    root,
    cache: Path.join(home, "cache", pathKey(options)),
    hidden: [home, ...sandbox.hidden ?? []],
    readOnly: [Path.join(home, "spill"), worktreesOf(options), ...skillFolders, ...sandbox.readOnly ?? []]
  }
}

/** Below `trusted`, what is kept from the model. File tools go by the sandbox's view, whether or not one is in force. */
export const layerStandardSecrets = (options: ToolsOptions, library: Pick<Library, "skills">): Layer.Layer<never> => {
  const { apiKey, env = process.env, mcpServers = {}, profile, sandbox = {}, workspace } = options
  if (profile === "trusted") return Layer.empty
  const ofServers = Object.entries(mcpServers).flatMap(([server, { env, headers }]) =>
    Object.entries({ ...env, ...headers }).map(([name, value]) => [`${server}_${name}`, value] as const)
  )
  const own = ["credentials.json", "config.json", "mcp-logins"].map((name) => Path.join(homeOf(options), name))
  return layerSecrets(secretSources({
    ...sandbox,
    ...viewOf(options, library),
    env: { ...env, ...Object.fromEntries(ofServers), MODEL_API_KEY: apiKey },
    stores: [...own, ".mortise/config.json", ...sandbox.hidden ?? []],
    isOnDisk: workspace === undefined
  }))
}

const SECRETS = [...PROVIDER_KEYS, EMBEDDINGS_KEY, SEARCH_KEY, "MORTISE_SERVER_TOKEN"]

/** None of Mortise's own keys, and nothing that waits for a person. */
export const commandEnvironment = (env: Environment): Environment => ({
  ...Object.fromEntries(
    Object.entries(env).filter(([name]) => !SECRETS.includes(name))
  ),
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0"
})

/** What policy would see in a command that starts at the root. It runs nothing. */
export const checkCommand = (
  options: Place,
  command: string
): Effect.Effect<Classification, InfrastructureError | WorkspaceError> =>
  Effect.provide(
    Effect.gen(function*() {
      const [workspace, { isSecret }] = [yield* Workspace, yield* secrecy]
      return yield* classifyCommand(command, { workspace, workdir: ".", isSecret })
    }),
    [
      layerDiskWorkspace({ root: rootOf(options), home: homeOf(options) }),
      layerStandardSecrets(options, { skills: [] })
    ]
  )
