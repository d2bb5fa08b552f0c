export { debug } from "./debug.ts"
export { Debuggers } from "./Debuggers.ts"
