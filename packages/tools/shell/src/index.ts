export { shell } from "./shell.ts"
export { Terminals } from "./Terminals.ts"
