export { ModelSetupError } from "@mortise/adapters-llm"
export { SANDBOX_MODES, type SandboxSettings, SandboxUnavailable } from "@mortise/adapters-sandbox"
export { Agent, RunFailed, type RunResult } from "@mortise/agent"
export {
  type ApprovalAnswer,
  type ApprovalRequest,
  classifyCommand,
  describeGrant,
  type Grant,
  type Profile,
  PROFILES
} from "@mortise/policy"
export { type Check, checkSetup } from "./checkSetup.ts"
export { createAgent, type PromiseAgent, type RunOptions } from "./createAgent.ts"
export { layerAgent, layerTools } from "./layers.ts"
export { offeredModels, type ProviderOffer } from "./model.ts"
export type { AgentOptions, ToolsOptions } from "./options.ts"
export { projectRecord } from "./projectRecord.ts"
export { type LoadedSettings, loadSettings } from "./settings/loadSettings.ts"
export { type Settings, SettingsError } from "./settings/Settings.ts"
