// Speaks only the protocol that has no handshake.
import { McpServer } from "@modelcontextprotocol/server"
import { serveStdio } from "@modelcontextprotocol/server/stdio"

serveStdio(() => {
  const server = new McpServer({ name: "modern", version: "1" })
  server.registerTool("hello", {}, () => ({ content: [{ type: "text", text: "hello" }] }))
  return server
}, { legacy: "reject" })
