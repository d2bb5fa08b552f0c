export { think } from "./think.ts"
export { makeUseTool } from "./useTool.ts"
