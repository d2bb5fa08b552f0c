export { LanguageServers } from "./LanguageServers.ts"
export { lsp } from "./lsp.ts"
