import type { ChatOptions, ModelSpec } from "@mortise/adapters-llm"
import type { SandboxSettings } from "@mortise/adapters-sandbox"
import type { AgentOptions as LoopOptions, Builtin, OtherModelOptions, SessionOptions } from "@mortise/agent"
import type { Place, Settings } from "@mortise/config"
import type { Host, LimitValues, Middleware, Model, Part, ProvidedBy, Tool, Workspace } from "@mortise/core"
import type { LocalHostError } from "@mortise/host"
import type { ApprovalAnswer, ApprovalRequest, GrantStore, Hooks, Permissions } from "@mortise/policy"
import type { WebOptions } from "@mortise/tools-web"
import type { PlanVerdict, Question } from "@mortise/tools-workflow"
import type { Layer } from "effect"
import type { Project } from "./Project.ts"
import type { PartSettings, StandardPart } from "./standardParts.ts"

export type { SessionOptions }

export interface ToolsOptions
  extends Wiring, PartSettings, Omit<LoopOptions, "sections" | "surroundings" | "lifecycles">
{
  /** Added after the built-in tools, so one with a built-in's name replaces it. It may use any part's services. */
  readonly tools?: ReadonlyArray<Tool.Tool<Builtin | ProvidedBy<StandardPart>>>
  /** Runs after the preview and before policy, which therefore judges the call as these leave it. */
  readonly middleware?: ReadonlyArray<Middleware>
  readonly limits?: Partial<LimitValues>
  /** Logged as the session opens. `loadSettings` says here what it had to leave out. */
  readonly warnings?: ReadonlyArray<string> | undefined
}

export interface ModelOptions extends Omit<ModelSpec, "model">, ChatOptions, OtherModelOptions {
  /** "PROVIDER/NAME", or a model of your own. Without an agent at their head, tools need one only for sub-agents. */
  readonly model?: string | Layer.Layer<Model> | undefined
  /** By provider, the addresses of those that `model` does not name. */
  readonly baseUrls?: Readonly<Record<string, string>> | undefined
  /** Added after the standard parts. Their settings are options too, and their providers give models. */
  readonly parts?: ReadonlyArray<Part> | undefined
}

/** What the standard parts and their host are made with, other than the parts' own settings. */
export interface Wiring extends Place, Permissions, WebOptions, ModelOptions {
  /** Answers for the user. Without it, a call that needs approval is denied. */
  readonly approve?: Asking<ApprovalRequest, ApprovalAnswer>
  /** For each question, the labels chosen or the user's own words. Without it, the model is told that nobody is there. */
  readonly answer?: Asking<ReadonlyArray<Question>, ReadonlyArray<ReadonlyArray<string>>>
  /** Without it, a plan is accepted only under the auto and trusted profiles. */
  readonly reviewPlan?: Asking<string, PlanVerdict>
  /** Keeps the lasting approvals, in place of the project's record in the state folder. */
  readonly grantStore?: GrantStore | undefined
  /** Variables of `env` that no command gets, whatever the profile or an approval says. */
  readonly withheldVariables?: ReadonlyArray<string> | undefined
  /** Servers that no command reaches through the sandbox's proxy, whatever the settings or an approval say. */
  readonly closedHosts?: ReadonlyArray<{ readonly hostname: string; readonly port: number }> | undefined
  /** Absolute paths that no command or tool reads. Unlike `sandbox.hidden`, they are not searched for values to mask. */
  readonly closedPaths?: ReadonlyArray<string> | undefined
  /** If given, commands and tools read nothing else of this machine, but for the project and what `sandbox` names. */
  readonly openPaths?: ReadonlyArray<string> | undefined
  /** Commands around tool calls, and at the moments of a session. They run unasked. */
  readonly hooks?: Hooks | undefined
  /** False leaves out the repository's AGENTS.md and its like, and its skills, roles and commands. */
  readonly projectInstructions?: boolean | undefined
  /** Its mode is "auto" unless given, or "off" under the trusted profile. */
  readonly sandbox?: SandboxSettings | undefined
  readonly mcpServers?: Settings["mcpServers"] | undefined
  /** Lazy tools to put in the prompt. `*` stands for any characters. */
  readonly loadTools?: ReadonlyArray<string> | undefined
  /** Replaces the disk. Commands could not see its files, so the tools that start processes are then left out. */
  readonly workspace?: Layer.Layer<Workspace>
  /** Replaces this machine: the workspace, the sandbox and where state is kept. Every tool that it can serve stays. */
  readonly host?: Host<LocalHostError> | undefined
  /** From `openProject`, so that the sessions of one folder share a graph and a watcher. */
  readonly project?: Project | undefined
}

/** `signal` aborts when the answer is no longer wanted. */
export type Asking<Request, Answer> = (
  request: Request,
  options: { readonly signal: AbortSignal }
) => Answer | Promise<Answer>

export interface AgentOptions extends ToolsOptions, SessionOptions {
  readonly model: string | Layer.Layer<Model>
}
