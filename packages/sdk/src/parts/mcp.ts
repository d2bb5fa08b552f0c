/** The tools of a session's MCP servers. Without any, none of the adapter is loaded. */
import type { Part, Registry } from "@mortise/core"
import { Context, Effect, Layer } from "effect"
import type { Wiring } from "../options.ts"

export class McpServers
  extends Context.Service<McpServers, ReadonlyArray<Registry.Source>>()("@mortise/sdk/McpServers")
{}

export const mcp = (options: Wiring) =>
  ({
    name: "mcp",
    layer: Layer.effect(McpServers, openServers(options)),
    sources: McpServers.useSync((servers) => servers)
  }) satisfies Part

const openServers = Effect.fnUntraced(function*(options: Wiring) {
  // The restricted profile would offer no tool of a server whose word is not taken.
  const names = Object.entries(options.mcpServers ?? {})
    .filter(([, { disabled, trustHints }]) => !disabled && (trustHints || options.profile !== "restricted"))
    .map(([name]) => name)
  if (names.length === 0) return []
  const { openMcpServers } = yield* Effect.promise(() => import("../mcp/mcpServers.ts"))
  return yield* openMcpServers(options, names)
})
