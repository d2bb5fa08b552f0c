/** This machine's sandbox and secrets: what commands inherit, and which of Mortise's own folders they may see. */
import { endpointSecrets, endpointVariables } from "@mortise/adapters-llm"
import { hiddenPaths, layerSandbox, type SandboxUnavailable, secretSources } from "@mortise/adapters-sandbox"
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import {
  addedFolders,
  homeOf,
  issuedKeys,
  pathKey,
  type Place,
  projectRecord,
  proxyClients,
  rootOf,
  stateOf
} from "@mortise/config"
import {
  type Environment,
  type InfrastructureError,
  type Sandbox,
  secrecy,
  type SecretSources,
  type SessionLog,
  Workspace,
  type WorkspaceError,
  worktreesIn
} from "@mortise/core"
import { type Classification, classifyCommand, layerSecrets } from "@mortise/policy"
import { Effect, Layer } from "effect"
import * as Os from "node:os"
import * as Path from "node:path"
import type { LocalHostOptions } from "./options.ts"

export const layerLocalSandbox = (
  options: LocalHostOptions
): Layer.Layer<Sandbox, SandboxUnavailable | InfrastructureError, SessionLog> =>
  Layer.unwrap(Effect.map(projectRecord(options).read, ({ trusted }) => {
    const { sandbox = {}, showsSecrets = false } = options
    return layerSandbox({
      ...sandbox,
      ...viewOf(options),
      mode: sandbox.mode ?? "auto",
      withholdsSecrets: !showsSecrets,
      env: commandEnvironment(options),
      proxy: proxyClients,
      closedHosts: options.closedHosts,
      resolveHost: options.resolveHost,
      outside: Effect.flatMap(Effect.promise(() => import("./outsideCode.ts")), (it) => it.outsideCodeOf(options)),
      // Settings that a command put here would count in the next session.
      reserved: trusted ? [Path.join(rootOf(options), ".mortise")] : []
    })
  }))

const viewOf = (options: LocalHostOptions) => {
  const { readable = [], sandbox = {} } = options
  const [root, state] = [rootOf(options), stateOf(options)]
  // These may lie in a hidden folder.
  const outside = readable.filter((folder) => !folder.startsWith(root + Path.sep))
  return {
    root,
    folders: addedFolders(options),
    cache: Path.join(state, "cache", pathKey(options)),
    openPaths: options.openPaths,
    hidden: [homeOf(options), ...options.closedPaths ?? [], ...sandbox.hidden ?? []],
    readOnly: [Path.join(state, "spill"), worktreesIn(state), ...outside, ...sandbox.readOnly ?? []]
  }
}

/** Outside the workspace, file tools see what commands do, less Mortise's own state. Dependencies' sources lie in the cache. */
export const layerLocalWorkspace = (options: LocalHostOptions): Layer.Layer<Workspace, WorkspaceError> => {
  const { cwd = process.cwd(), env = process.env, readable = [], sandbox = {} } = options
  const view = viewOf(options)
  const closed = hiddenPaths({ ...view, env, readOnly: [view.cache, ...sandbox.readOnly ?? []] })
  const outside = { closed, userFolder: rootOf({ cwd: env["HOME"] || Os.homedir() }) }
  const [home, { folders, root }] = [stateOf(options), view]
  const confinedTo = options.openPaths && [root, ...folders, worktreesIn(rootOf({ cwd: home }))]
  return layerDiskWorkspace({ root: cwd, folders, home, readable, outside, confinedTo })
}

/** What is kept from the model. File tools go by the sandbox's view, whether or not one is in force. */
export const layerLocalSecrets = (
  options: LocalHostOptions,
  { isOnDisk }: { readonly isOnDisk: boolean }
): Layer.Layer<never> => {
  const { endpoints, env = process.env, mcpServers = {}, sandbox = {}, secretValues, showsSecrets } = options
  if (showsSecrets) return Layer.empty
  const ofServers = Object.entries(mcpServers).flatMap(([server, { env, headers }]) =>
    Object.entries({ ...env, ...headers }).map(([name, value]) => [`${server}_${name}`, value] as const)
  )
  const own = ["credentials.json", "config.json", "mcp-logins"].map((name) => Path.join(homeOf(options), name))
  return layerSecrets(withIssuedKeys(secretSources({
    ...sandbox,
    ...viewOf(options),
    env: { ...env, ...Object.fromEntries(ofServers), ...endpointSecrets(endpoints, env), ...secretValues },
    stores: [...own, ".mortise/config.json", ...sandbox.hidden ?? []],
    isOnDisk
  })))
}

/** An endpoint's command may print a new key at any time. */
const withIssuedKeys = (sources: SecretSources): SecretSources => {
  let count = 0
  return {
    ...sources,
    async changed(root, effort) {
      const keys = issuedKeys().slice(count)
      count += keys.length
      const issued = keys.map((text) => ({ name: "ENDPOINT_KEY", text, kind: "variable" as const }))
      return [...issued, ...await sources.changed(root, effort)]
    }
  }
}

const SECRETS = ["MORTISE_EMBEDDINGS_API_KEY", "TAVILY_API_KEY", "MORTISE_SERVER_TOKEN", "MORTISE_DATABASE"]

/** None of Mortise's own keys, and nothing that waits for a person. */
export const commandEnvironment = (options: LocalHostOptions): Environment => {
  const { endpoints, env = process.env, withheldVariables = [] } = options
  const withheld = new Set([...SECRETS, ...endpointVariables(endpoints), ...withheldVariables])
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !withheld.has(name))),
    PAGER: "cat",
    GIT_PAGER: "cat",
    GIT_EDITOR: "true",
    GIT_TERMINAL_PROMPT: "0"
  }
}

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
      layerLocalWorkspace(options),
      layerLocalSecrets(options, { isOnDisk: true })
    ]
  )
