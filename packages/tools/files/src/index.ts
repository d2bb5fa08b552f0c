export { fileTools } from "./fileTools.ts"
