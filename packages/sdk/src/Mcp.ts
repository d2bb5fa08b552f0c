export { serveMcp } from "./integrations/mcpServing.ts"
export { addServer, checkServers, logIn, logOut, removeServer } from "./integrations/mcpSetup.ts"
