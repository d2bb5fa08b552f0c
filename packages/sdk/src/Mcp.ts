export { serveMcp } from "./mcp/mcpServing.ts"
export { addServer, checkServers, logIn, logOut, removeServer } from "./mcp/mcpSetup.ts"
