/** The standard sandbox: what commands inherit, and which of Mortise's own folders they may see. */
import { PROVIDER_KEYS } from "@mortise/adapters-llm"
import { layerSandbox, type SandboxUnavailable } from "@mortise/adapters-sandbox"
import type { InfrastructureError, Sandbox, SessionLog } from "@mortise/core"
import { Effect, Layer } from "effect"
import * as Path from "node:path"
import { type Environment, homeOf, projectKey, rootOf, type ToolsOptions } from "./options.ts"
import { projectRecord } from "./projectRecord.ts"

export const layerCommands = (
  options: ToolsOptions
): Layer.Layer<Sandbox, SandboxUnavailable | InfrastructureError, SessionLog> =>
  Layer.unwrap(Effect.map(projectRecord(options).read, ({ trusted }) => {
    const { env = process.env, profile, sandbox = {} } = options
    const [root, home] = [rootOf(options), homeOf(options)]
    const settings = Path.join(root, ".mortise")
    return layerSandbox({
      ...sandbox,
      mode: sandbox.mode ?? (profile === "trusted" ? "off" : "auto"),
      root,
      env: commandEnvironment(env),
      cache: Path.join(home, "cache", projectKey(options)),
      hidden: [home, ...sandbox.hidden ?? []],
      readOnly: [settings, Path.join(home, "spill"), Path.join(home, "worktrees"), ...sandbox.readOnly ?? []],
      // Settings that a command put here would count in the next session.
      reserved: trusted ? [settings] : []
    })
  }))

/** No provider keys, and nothing that waits for a person. */
const commandEnvironment = (env: Environment): Environment => ({
  ...Object.fromEntries(Object.entries(env).filter(([name]) => !PROVIDER_KEYS.includes(name))),
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0"
})
