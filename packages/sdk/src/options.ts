import type { ChatOptions, ModelSpec } from "@mortise/adapters-llm"
import type { SandboxSettings } from "@mortise/adapters-sandbox"
import type { AgentOptions as LoopOptions } from "@mortise/agent"
import { defaultHome } from "@mortise/codegraph/home"
import type {
  Jobs,
  LimitValues,
  Middleware,
  Model,
  ReadTracker,
  Registry,
  Sandbox,
  Tool,
  Workspace
} from "@mortise/core"
import type { ApprovalAnswer, ApprovalRequest, Permissions } from "@mortise/policy"
import type { Layer } from "effect"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"

export interface ToolsOptions extends Permissions {
  /** The workspace root. The process's working folder unless given. */
  readonly cwd?: string | undefined
  /** Where state is kept. `MORTISE_HOME`, or else the platform's folder for user data, unless given. */
  readonly home?: string | undefined
  /** Answers for the user. Without it, a call that needs approval is denied. */
  readonly approve?: (
    request: ApprovalRequest,
    options: { readonly signal: AbortSignal }
  ) => ApprovalAnswer | Promise<ApprovalAnswer>
  /** Its mode is "auto" unless given, or "off" under the trusted profile. */
  readonly sandbox?: SandboxSettings | undefined
  /** Lazy tools to put in the prompt. `*` stands for any characters. */
  readonly loadTools?: ReadonlyArray<string> | undefined
  /** Added after the built-in tools, so one with a built-in's name replaces it. */
  readonly tools?: ReadonlyArray<Tool.Tool<Workspace | ReadTracker | Sandbox | Registry | Jobs>>
  /** Runs after the preview and before policy, which therefore judges the call as these leave it. */
  readonly middleware?: ReadonlyArray<Middleware>
  /** Replaces the disk. Commands could not see its files, so the tools that start processes are then left out. */
  readonly workspace?: Layer.Layer<Workspace>
  readonly limits?: Partial<LimitValues>
  /** Where keys and `MORTISE_HOME` are looked up, and what commands inherit. `process.env` unless given. */
  readonly env?: Environment | undefined
}

export interface AgentOptions extends ToolsOptions, LoopOptions, ChatOptions, Omit<ModelSpec, "model"> {
  /** "PROVIDER/NAME", or a model of your own. */
  readonly model: string | Layer.Layer<Model>
}

export type Environment = Readonly<Record<string, string | undefined>>

export const homeOf = (
  { env, home }: ToolsOptions
): string => (home === undefined ? defaultHome(env) : Path.resolve(home))

/** With links resolved, so that a folder is the same one by whatever name it is reached. */
export const rootOf = ({ cwd = "." }: ToolsOptions): string =>
  Fs.existsSync(cwd) ? Fs.realpathSync.native(cwd) : Path.resolve(cwd)

/** Names what the state folder keeps for one project. */
export const projectKey = (options: ToolsOptions): string =>
  createHash("sha256").update(rootOf(options)).digest("hex").slice(0, 32)
