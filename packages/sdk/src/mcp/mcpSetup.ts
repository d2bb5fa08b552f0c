/** Adding, removing, checking and logging in to MCP servers. */
import type { McpFailure } from "@mortise/adapters-mcp"
import {
  editedBytes,
  type McpServerSettings,
  type Place,
  readSettings,
  replaceFile,
  settingsFiles
} from "@mortise/config"
import { editEntry, parseSettings } from "@mortise/config/mcp"
import { clip, nearest, SessionLog, SettingsError } from "@mortise/core"
import { layerLocalSandbox } from "@mortise/host"
import { Effect, Layer, Result } from "effect"
import * as Fs from "node:fs"
import type { ToolsOptions } from "../options.ts"
import { endpointOf, openMcpServers, transportOf } from "./mcpServers.ts"

type Scope = "user" | "project"

const refuse = (message: string) => new SettingsError({ message })
const about = (name: string) => ({ message }: McpFailure) =>
  refuse(`The MCP server "${name}" cannot be used. ${message}`)
const serversIn = (file: string) => Effect.map(readSettings(file), (settings) => settings?.mcpServers ?? {})
const unknown = (name: string, known: ReadonlyArray<string>) =>
  refuse(
    `There is no MCP server "${clip(name, 100)}". ${
      known.length > 0 ? `The nearest are ${nearest(name, known, 3).join(", ")}.` : 'Add one with "mortise mcp add".'
    }`
  )

/** Gives the file that it wrote. A project's servers go into `.mcp.json`, which other agents read too. */
export const addServer = Effect.fnUntraced(
  function*(place: Place, scope: Scope, name: string, server: McpServerSettings) {
    const file = settingsFiles(place)[scope === "user" ? "user" : "shared"]
    if (!/^[\w.-]{1,64}$/.test(name)) {
      return yield* refuse(`"${clip(name, 100)}" cannot name a server: use up to 64 letters, digits, ".", "_" or "-".`)
    }
    const checked = parseSettings(JSON.stringify({ mcpServers: { [name]: server } }))
    if (Result.isFailure(checked)) return yield* refuse(checked.failure.map(({ message }) => message).join("\n"))
    // Variables need not be set yet.
    const hasVariables = JSON.stringify(server).includes("${")
    yield* Effect.mapError(
      hasVariables ? Effect.asVoid(transportOf(server)) : Effect.asVoid(endpointOf(place, server)),
      about(name)
    )
    if (Object.hasOwn(yield* serversIn(file), name)) {
      return yield* refuse(
        `${file} already has a server "${name}". Remove it first, with "mortise mcp remove ${name}".`
      )
    }
    const bytes = yield* editedBytes(file, (text) => editEntry(text, "mcpServers", name, server))
    yield* replaceFile(file, bytes, scope === "project" && !Fs.existsSync(file) ? 0o644 : undefined)
    return file
  }
)

/** Removes the entry that counts, or that of one scope, and gives its file. */
export const removeServer = Effect.fnUntraced(function*(place: Place, scope: Scope | undefined, name: string) {
  const { project, shared, user } = settingsFiles(place)
  const known: Array<string> = []
  for (const file of [...scope === "user" ? [] : [project, shared], ...scope === "project" ? [] : [user]]) {
    known.push(...Object.keys(yield* serversIn(file)))
    if (!known.includes(name)) continue
    yield* replaceFile(file, yield* editedBytes(file, (text) => editEntry(text, "mcpServers", name, undefined)))
    return file
  }
  return yield* unknown(name, known)
})

export interface ServerReport {
  readonly name: string
  /** Its command line or address, with variables as they are written. */
  readonly target: string
  readonly status: "ready" | "failed" | "disabled"
  readonly tools: ReadonlyArray<string>
  readonly problem?: string
}

/** Starts every server, asks for its tools, and ends it. */
export const checkServers = (options: ToolsOptions) =>
  Effect.gen(function*() {
    const entries = Object.entries(options.mcpServers ?? {})
    const servers = yield* openMcpServers(
      options,
      entries.filter(([, { disabled }]) => !disabled).map(([name]) => name)
    )
    return yield* Effect.forEach(entries, ([name, { args = [], command, url }]): Effect.Effect<ServerReport> => {
      const entry = { name, target: url ?? [command, ...args].join(" "), tools: [] }
      return servers.find((server) => server.name === name)?.started.pipe(Effect.match({
        onSuccess: (tools) => ({ ...entry, status: "ready", tools }),
        onFailure: ({ message }) => ({ ...entry, status: "failed", problem: message })
      })) ?? Effect.succeed({ ...entry, status: "disabled" })
    })
  }).pipe(
    Effect.scoped,
    Effect.provide(
      Layer.provideMerge(
        layerLocalSandbox({ ...options, sandbox: { ...options.sandbox, mode: "off" } }),
        SessionLog.layerMemory
      )
    )
  )

const remote = Effect.fnUntraced(function*(options: ToolsOptions, name: string) {
  const servers = new Map(Object.entries(options.mcpServers ?? {}))
  const settings = servers.get(name)
  if (!settings) return yield* unknown(name, [...servers.keys()])
  const endpoint = yield* Effect.mapError(endpointOf(options, settings), about(name))
  if (endpoint.type === "stdio") {
    return yield* refuse(`"${name}" is a program, and has no login. Give it keys through "env".`)
  }
  return endpoint
})

/** `visit` is given the page on which the user agrees. */
export const logIn = Effect.fnUntraced(function*(options: ToolsOptions, name: string, visit: (page: URL) => void) {
  const endpoint = yield* remote(options, name)
  if (endpoint.headers.has("authorization")) {
    return yield* refuse(
      `"${name}" has an Authorization header in its settings, which is used in place of a login. Remove it first.`
    )
  }
  const flow = yield* Effect.promise(() => import("@mortise/adapters-mcp/login"))
  yield* flow.logIn(endpoint, visit)
})

export const logOut = (options: ToolsOptions, name: string) =>
  Effect.flatMap(remote(options, name), ({ login }) => login.write(undefined))
