import type { ChatOptions, ModelSpec } from "@mortise/adapters-llm"
import type { SandboxSettings } from "@mortise/adapters-sandbox"
import type { AgentOptions as LoopOptions } from "@mortise/agent"
import type { Place, Settings } from "@mortise/config"
import type {
  Jobs,
  LimitValues,
  Middleware,
  Model,
  ReadTracker,
  Registry,
  Sandbox,
  SessionLog,
  SessionStore,
  Tool,
  Workspace
} from "@mortise/core"
import type { ApprovalAnswer, ApprovalRequest, Hook, Permissions, SessionHooks } from "@mortise/policy"
import type { PlanVerdict, Question } from "@mortise/tools-workflow"
import type { Layer } from "effect"
import type { Project } from "./Project.ts"

export interface ToolsOptions
  extends Place, Permissions, Omit<ModelSpec, "model">, ChatOptions, Omit<LoopOptions, "sections" | "lifecycles">
{
  /** "PROVIDER/NAME", or a model of your own. Without an agent at their head, tools need one only for sub-agents. */
  readonly model?: string | Layer.Layer<Model> | undefined
  /** Answers for the user. Without it, a call that needs approval is denied. */
  readonly approve?: Asking<ApprovalRequest, ApprovalAnswer>
  /** For each question, the labels chosen or the user's own words. Without it, the model is told that nobody is there. */
  readonly answer?: Asking<ReadonlyArray<Question>, ReadonlyArray<ReadonlyArray<string>>>
  /** Without it, a plan is accepted only under the trusted profile. */
  readonly reviewPlan?: Asking<string, PlanVerdict>
  /** Commands around tool calls, and at the moments of a session. They run unasked. */
  readonly hooks?:
    | { readonly before?: ReadonlyArray<Hook>; readonly after?: ReadonlyArray<Hook> } & SessionHooks
    | undefined
  /** False leaves out the repository's AGENTS.md and its like, and its skills, roles and commands. */
  readonly projectInstructions?: boolean | undefined
  /** Whether the result of a write says what it broke. True unless given. */
  readonly feedback?: boolean | undefined
  /** Unless given: 2 levels, 100 steps each, and 4 at a time for each parent. */
  readonly subAgents?:
    | { readonly maxDepth?: number; readonly maxSteps?: number; readonly concurrency?: number }
    | undefined
  /** Its mode is "auto" unless given, or "off" under the trusted profile. */
  readonly sandbox?: SandboxSettings | undefined
  /** For `semantic_search`, which without them ranks by keywords. */
  readonly embeddings?: Settings["embeddings"] | undefined
  readonly mcpServers?: Settings["mcpServers"] | undefined
  readonly lsp?: Settings["lsp"] | undefined
  readonly debug?: Settings["debug"] | undefined
  readonly web?: Settings["web"] | undefined
  /** Shows a page of `open_web_preview` to the user, in place of their browser. */
  readonly showPage?: ((url: string) => void | Promise<void>) | undefined
  /** Gives the web tools a name's addresses, in place of the system's resolver. */
  readonly resolveHost?: ((hostname: string) => Promise<ReadonlyArray<string>>) | undefined
  /** Lazy tools to put in the prompt. `*` stands for any characters. */
  readonly loadTools?: ReadonlyArray<string> | undefined
  /** Added after the built-in tools, so one with a built-in's name replaces it. */
  readonly tools?: ReadonlyArray<Tool.Tool<Workspace | ReadTracker | Sandbox | Registry | Jobs | SessionLog>>
  /** Runs after the preview and before policy, which therefore judges the call as these leave it. */
  readonly middleware?: ReadonlyArray<Middleware>
  /** Replaces the disk. Commands could not see its files, so the tools that start processes are then left out. */
  readonly workspace?: Layer.Layer<Workspace>
  readonly limits?: Partial<LimitValues>
  /** From `openProject`, so that the sessions of one folder share a graph and a watcher. */
  readonly project?: Project | undefined
  /** Logged as the session opens. `loadSettings` says here what it had to leave out. */
  readonly warnings?: ReadonlyArray<string> | undefined
}

/** `signal` aborts when the answer is no longer wanted. */
export type Asking<Request, Answer> = (
  request: Request,
  options: { readonly signal: AbortSignal }
) => Answer | Promise<Answer>

export interface SessionOptions {
  /** A session's id, or `true` for the project's latest. */
  readonly resume?: string | true | undefined
  /** With `resume`: a checkpoint to start a new session from, leaving that one as it is. */
  readonly from?: string | undefined
  /** `false` keeps the session in memory. Unless given: files in the state folder, or `false` with a `workspace`. */
  readonly store?: Layer.Layer<SessionStore> | false | undefined
}

export interface AgentOptions extends ToolsOptions, SessionOptions {
  readonly model: string | Layer.Layer<Model>
}
