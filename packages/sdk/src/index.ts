export { ModelSetupError } from "@mortise/adapters-llm"
export { SANDBOX_MODES, type SandboxSettings, SandboxUnavailable } from "@mortise/adapters-sandbox"
export { Agent, RunFailed, type RunResult } from "@mortise/agent"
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
export { createAgent, type PromiseAgent, type RunOptions } from "./createAgent.ts"
export * as History from "./History.ts"
export { layerAgent, layerHistory, layerTools } from "./layers.ts"
export { offeredModels, type ProviderOffer } from "./model.ts"
export type { AgentOptions, ToolsOptions } from "./options.ts"
export { projectRecord } from "./projectRecord.ts"
export { layerSessionStore } from "./sessions.ts"
export { type LoadedSettings, loadSettings } from "./settings/loadSettings.ts"
export { type Settings, SettingsError } from "./settings/Settings.ts"
