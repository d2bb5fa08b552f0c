/** The standard sandbox: what commands inherit, and which of Mortise's own folders they may see. */
import type { Library } from "@mortise/adapters-library"
import { PROVIDER_KEYS } from "@mortise/adapters-llm"
import { layerSandbox, type SandboxUnavailable } from "@mortise/adapters-sandbox"
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { type InfrastructureError, type Sandbox, type SessionLog, Workspace, type WorkspaceError } from "@mortise/core"
import { type Classification, classifyCommand } from "@mortise/policy"
import { Effect, Layer } from "effect"
import * as Path from "node:path"
import { EMBEDDINGS_KEY } from "./embeddings.ts"
import { type Environment, homeOf, type Place, rootOf, type ToolsOptions, worktreesOf } from "./options.ts"
import { pathKey } from "./projectKey.ts"
import { projectRecord } from "./projectRecord.ts"
import { SEARCH_KEY } from "./settings/web.ts"

export const layerCommands = (
  options: ToolsOptions,
  { skills }: Pick<Library, "skills">
): Layer.Layer<Sandbox, SandboxUnavailable | InfrastructureError, SessionLog> =>
  Layer.unwrap(Effect.map(projectRecord(options).read, ({ trusted }) => {
    const { env = process.env, profile, sandbox = {} } = options
    const [root, home] = [rootOf(options), homeOf(options)]
    const settings = Path.join(root, ".mortise")
    // The user's own may lie in a hidden folder.
    const skillFolders = skills.map(({ folder }) => folder).filter((folder) => !folder.startsWith(root + Path.sep))
    return layerSandbox({
      ...sandbox,
      mode: sandbox.mode ?? (profile === "trusted" ? "off" : "auto"),
      root,
      env: commandEnvironment(env),
      cache: Path.join(home, "cache", pathKey(options)),
      hidden: [home, ...sandbox.hidden ?? []],
      readOnly: [
        Path.join(home, "spill"),
        worktreesOf(options),
        ...skillFolders,
        ...sandbox.readOnly ?? []
      ],
      outside: Effect.flatMap(Effect.promise(() => import("./outsideCode.ts")), (it) => it.outsideCodeOf(options)),
      // Settings that a command put here would count in the next session.
      reserved: trusted ? [settings] : []
    })
  }))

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
    Workspace.use((workspace) => classifyCommand(command, { workspace, workdir: "." })),
    layerDiskWorkspace({ root: rootOf(options), home: homeOf(options) })
  )
