/** What only the set-up of MCP servers needs. It is an entry of its own because it loads a parser and the MCP client. */
export { parseSettings } from "./settings/parseSettings.ts"
export { editEntry } from "./setup/editSettings.ts"
export { loginStore } from "./setup/mcpLogins.ts"
