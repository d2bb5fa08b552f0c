import type * as Mcp from "./Mcp.ts"

export type { UserCommand } from "@mortise/adapters-library"
export { ModelSetupError } from "@mortise/adapters-llm"
export { type OfferedModel, type ProviderInfo, PROVIDERS } from "@mortise/adapters-llm"
export type { McpFailure } from "@mortise/adapters-mcp"
export { SANDBOX_MODES, type SandboxSettings, SandboxUnavailable } from "@mortise/adapters-sandbox"
export { Agent, type RewindOptions, type Rewound, RunFailed, type RunResult } from "@mortise/agent"
export { type CacheMiss, type ContextBreakdown, contextBreakdown, type CostReport, costReport } from "@mortise/agent"
export type { Event, LimitValues, ToolResult } from "@mortise/core"
export {
  type ApprovalAnswer,
  type ApprovalRequest,
  describeGrant,
  type Grant,
  type Profile,
  PROFILES
} from "@mortise/policy"
export type { PlanVerdict, Question } from "@mortise/tools-workflow"
export { type Check, checkSetup } from "./checkSetup.ts"
export { checkCommand } from "./commands.ts"
export { createAgent, type PromiseAgent } from "./createAgent.ts"
export { createTools, type ListedTool, type PromiseTools } from "./createTools.ts"
export { defineMiddleware, type MiddlewareCall } from "./defineMiddleware.ts"
export { defineTool, type ToolDefinition } from "./defineTool.ts"
export * as History from "./History.ts"
export { layerAgent, layerHistory, layerTools, libraryOf } from "./layers.ts"
export { loadOptions } from "./loadOptions.ts"
export { offeredModels, openModel, type ProviderOffer } from "./model.ts"
export { type AgentOptions, homeOf, type Place, rootOf, type SessionOptions, type ToolsOptions } from "./options.ts"
export { outsideEnvironment } from "./programPlace.ts"
export { openProject, type Project } from "./Project.ts"
export { adoptProject } from "./projectKey.ts"
export { projectRecord } from "./projectRecord.ts"
export type { RunOptions } from "./runner.ts"
export { layerSessionStore, watchSessions } from "./sessions.ts"
export { type LoadedSettings, loadSettings } from "./settings/loadSettings.ts"
export { type Settings, SettingsError } from "./settings/Settings.ts"
export { checkProvider } from "./setup/checkProvider.ts"
export { loadCommands } from "./setup/loadCommands.ts"
export { saveSetup } from "./setup/saveSetup.ts"

/** Serving tools over MCP, and managing the servers that the agent uses. */
export const loadMcp = (): Promise<typeof Mcp> => import("./Mcp.ts")
