import type * as Live from "./live/checkLive.ts"
import type * as Mcp from "./Mcp.ts"

export type { UserCommand } from "@mortise/adapters-library"
export { type AiSdkModel, type AiSdkOptions, fromAiSdk, ModelSetupError } from "@mortise/adapters-llm"
export { type OfferedModel, type ProviderInfo, PROVIDERS } from "@mortise/adapters-llm"
export type { McpFailure } from "@mortise/adapters-mcp"
export { SANDBOX_MODES, type SandboxSettings, SandboxUnavailable } from "@mortise/adapters-sandbox"
export { Agent, type RewindOptions, type Rewound, RunFailed, type RunResult } from "@mortise/agent"
export { type CacheMiss, type ContextBreakdown, contextBreakdown, type CostReport, costReport } from "@mortise/agent"
export {
  addedFolderProblems,
  checkProvider,
  connectModel,
  loadCommands,
  repositoryOf,
  saveSetup
} from "@mortise/config"
export { type Event, type Facts, type LimitValues, type Part, SettingsError, type ToolResult } from "@mortise/core"
export { checkCommand, layerSessionStore, watchSessions } from "@mortise/host"
export {
  ActiveProfile,
  type ApprovalAnswer,
  type ApprovalRequest,
  describeGrant,
  type Grant,
  type Profile,
  PROFILES,
  switchableFrom
} from "@mortise/policy"
export { Graphs } from "@mortise/tools-code"
export type { PlanVerdict, Question } from "@mortise/tools-workflow"
export { createAgent, type PromiseAgent, type PromptOptions } from "./createAgent.ts"
export { createTools, type ListedTool, type PromiseTools } from "./createTools.ts"
export { defineMiddleware, type MiddlewareCall } from "./defineMiddleware.ts"
export { defineTool, type ToolDefinition } from "./defineTool.ts"
export * as History from "./History.ts"
export { layerAgent, layerHistory, layerTools, libraryOf } from "./layers.ts"
export { loadOptions } from "./loadOptions.ts"
export { configuredProviders, offeredModels, openModel, type ProviderOffer } from "./model.ts"
export { type AgentOptions, type SessionOptions, type ToolsOptions } from "./options.ts"
export { openProject, type Project } from "./Project.ts"
export type { RunOptions } from "./runner.ts"
export type { RunStream } from "./runStream.ts"
export {
  outputOfJsonSchema,
  type OutputOptions,
  resumeTyped,
  retryTyped,
  runTyped,
  type TypedResult
} from "./runTyped.ts"
export { type LoadedSettings, loadSettings, type Settings } from "./settings.ts"
export { standardParts } from "./standardParts.ts"

/** What `mortise doctor --live` does. */
export const loadLiveCheck = (): Promise<typeof Live> => import("./live/checkLive.ts")

/** Serving tools over MCP, and managing the servers that the agent uses. */
export const loadMcp = (): Promise<typeof Mcp> => import("./Mcp.ts")
