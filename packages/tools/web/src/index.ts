export { Web } from "./Web.ts"
export { web, type WebOptions } from "./webPart.ts"
