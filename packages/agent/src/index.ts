export { Agent, type AgentOptions, RunFailed, type RunResult } from "./Agent.ts"
export { requestOf } from "./conversation.ts"
