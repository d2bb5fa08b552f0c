export { evalTool } from "./eval/evalTool.ts"
export { shellTools } from "./shellTools.ts"
export { taskStatus } from "./taskStatus.ts"
export { Terminals } from "./Terminals.ts"
