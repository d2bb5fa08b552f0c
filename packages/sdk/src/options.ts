import type { ChatOptions, ModelSpec } from "@mortise/adapters-llm"
import type { AgentOptions as LoopOptions } from "@mortise/agent"
import { defaultHome } from "@mortise/codegraph/home"
import type { LimitValues, Middleware, Model, ReadTracker, Registry, Sandbox, Tool, Workspace } from "@mortise/core"
import type { Profile } from "@mortise/policy"
import type { Layer } from "effect"
import * as Path from "node:path"

export interface ToolsOptions {
  /** The workspace root. The process's working folder unless given. */
  readonly cwd?: string | undefined
  /** Where state is kept. `MORTISE_HOME`, or else the platform's folder for user data, unless given. */
  readonly home?: string | undefined
  /** "standard" unless given. */
  readonly profile?: Profile | undefined
  /** Added after the built-in tools, so one with a built-in's name replaces it. */
  readonly tools?: ReadonlyArray<Tool.Tool<Workspace | ReadTracker | Sandbox | Registry>>
  /** Runs after the preview and before policy, which therefore judges the call as these leave it. */
  readonly middleware?: ReadonlyArray<Middleware>
  /** Replaces the disk. Commands could not see its files, so `bash` is then left out. */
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
