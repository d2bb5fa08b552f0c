/** The `mcpServers` of Claude Code, Claude Desktop and Cursor, with a few keys of our own. */
import { Setting } from "@mortise/core"
import { Schema } from "effect"

const { count, key } = Setting

const texts = Schema.Record(Schema.String, Schema.String)

export const McpServerSettings = Schema.Struct({
  type: key(Schema.NonEmptyString, "stdio, http or sse. It follows from command or url unless given."),
  command: key(Schema.NonEmptyString, "The program to start. It runs with your own rights, outside the sandbox."),
  args: key(Schema.Array(Schema.String), "Its arguments. No shell reads them."),
  env: key(texts, "Added to its environment."),
  envFile: key(Schema.NonEmptyString, "A file of NAME=VALUE lines for its environment. env wins over it."),
  cwd: key(Schema.NonEmptyString, "Where it starts. The workspace root unless given."),
  url: key(Schema.NonEmptyString, "The address of a remote server."),
  headers: key(texts, "Sent with each request to it."),
  oauth: Schema.optionalKey(Schema.Struct({
    clientId: key(Schema.NonEmptyString, "For a server that does not let clients register themselves."),
    clientSecret: key(Schema.NonEmptyString, "Goes with clientId, if the server gave one."),
    callbackPort: key(count(1), "Makes the redirect address http://localhost:PORT/callback."),
    scope: key(Schema.NonEmptyString, "Scopes with spaces between them. Those that the server names unless given.")
  })),
  disabled: key(Schema.Boolean, "Keeps it from starting."),
  trustHints: key(Schema.Boolean, "Believe it when it says that a tool only reads, and run such tools unasked."),
  timeoutMs: key(count(1), "How long a call may go without an answer or progress. 120000 unless given."),
  startupTimeoutMs: key(count(1), "How long it may take to start and list its tools. 30000 unless given.")
})
export type McpServerSettings = typeof McpServerSettings.Type

export const McpSettings = Schema.Record(Schema.String, McpServerSettings).annotate({
  description: "MCP servers by name. ${VAR} and ${VAR:-default} in their values come from the environment."
})
