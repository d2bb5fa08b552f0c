export { fileTools } from "./fileTools.ts"
export { Symbols } from "./read/Symbols.ts"
export { listFiles } from "./search/files.ts"
