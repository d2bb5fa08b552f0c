/** One running server: requests to it, its own requests, and what it has said unasked. It knows nothing of files. */
import { Clearance, clip, type Peer, type Sandbox, startPeer, ToolFailure, UNASKED } from "@mortise/core"
import { Effect, Predicate, type Scope } from "effect"
import * as Path from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import type * as Lsp from "vscode-languageserver-protocol"
import type { Definition, Launch } from "./catalogue.ts"

export interface Connection extends Pick<Peer<unknown>, "until" | "ended"> {
  readonly heard: Heard
  readonly initialize: Effect.Effect<void, ToolFailure>
  readonly request: <A>(method: string, params: unknown) => Effect.Effect<A | null, ToolFailure>
  readonly notify: (method: string, params: unknown) => void
  /** The compiler behind typescript-language-server, if this is that server. */
  readonly tsserver: () => (<A>(command: string, args: object) => Effect.Effect<A | undefined, ToolFailure>) | undefined
  /** Comes back once the server has read all that was sent before. */
  readonly roundTrip: Effect.Effect<void, ToolFailure>
}

export interface Heard {
  capabilities: Lsp.ServerCapabilities
  pulls: boolean
  /** By absolute path, since servers spell one address in several ways. */
  readonly published: Map<string, Lsp.PublishDiagnosticsParams>
  publications: number
  /** How many times it has said that the diagnostics it gave no longer hold. */
  refreshes: number
  /** The work that it says is under way. */
  readonly work: Set<Lsp.ProgressToken>
  /** How many times rust-analyzer has begun `cargo check`. */
  cargoChecks: number
  /** How many times it has begun to load the project, which ends a check and forgets its results. */
  loads: number
  /** Only rust-analyzer gives one. */
  status: { readonly quiescent: boolean; readonly health?: string; readonly message?: string } | undefined
  /** The files whose changes it wants to hear of. */
  readonly globs: Array<string>
}

interface Message {
  readonly id?: number | string
  readonly method?: string
  readonly params?: unknown
  readonly result?: unknown
  readonly error?: { readonly code: number; readonly message: string }
}

const NO_SUCH_METHOD = -32_601
/** The request was overtaken by a change, and may be sent again. */
const OVERTAKEN = new Set([-32_800, -32_801, -32_802])
const RETRY_MS = 50
const ROUND_TRIP_MS = 10_000
const TSSERVER = "typescript.tsserverRequest"

export const uriOf = (absolute: string): string => pathToFileURL(absolute).href
export const pathOf = (uri: string): string => (uri.startsWith("file:") ? fileURLToPath(uri) : uri)

export const connect = Effect.fnUntraced(function*(
  definition: Definition,
  launch: Launch,
  { folder, root }: { readonly folder: string; readonly root: string }
): Effect.fn.Return<Connection, never, Sandbox | Scope.Scope> {
  const { env = {}, initializationOptions, name, onlyReads } = definition
  const settings = { ...launch.settings, ...definition.settings }
  const workspaceFolders = [{ uri: uriOf(folder), name: Path.basename(folder) }]
  const heard: Heard = {
    capabilities: {},
    pulls: false,
    published: new Map(),
    publications: 0,
    refreshes: 0,
    work: new Set(),
    cargoChecks: 0,
    loads: 0,
    status: undefined,
    globs: []
  }

  const answer = ({ method, params }: Message): unknown => {
    if (method === "workspace/workspaceFolders") return workspaceFolders
    if (method === "workspace/applyEdit") return { applied: false }
    if (method !== "workspace/configuration") return null
    // rust-analyzer and gopls replace their first options with this answer.
    const all = { [name]: initializationOptions, ...settings }
    return (params as Lsp.ConfigurationParams).items.map(({ section }) => sectionOf(all, section) ?? null)
  }
  const peer: Peer<Message> = yield* startPeer<Message>({
    name: `The language server ${name}`,
    argv: launch.argv,
    cwd: folder,
    env,
    writable: onlyReads ? [] : [root],
    answers: ({ id, method }) => (method === undefined ? id : undefined),
    onMessage(message) {
      hear(heard, message)
      if (message.id !== undefined) peer.send({ jsonrpc: "2.0", id: message.id, result: answer(message) })
    }
  }).pipe(Effect.provideService(Clearance, UNASKED))

  const notify = (method: string, params: unknown) => peer.send({ jsonrpc: "2.0", method, params })
  const ask = (method: string, params: unknown) => peer.ask((id) => ({ jsonrpc: "2.0", id, method, params }))
  const request = Effect.fnUntraced(function*<A>(method: string, params: unknown) {
    for (;; yield* Effect.sleep(RETRY_MS)) {
      const { error, result = null } = yield* ask(method, params)
      if (!error) return result as A | null
      if (OVERTAKEN.has(error.code)) continue
      // That is how gopls says that there is nothing at a position.
      if (error.message.includes("no identifier found")) return null
      const why = error.code === NO_SUCH_METHOD ? "it does not offer that" : clip(error.message, 1000)
      return yield* new ToolFailure({ message: `The language server ${name} refused ${method}: ${why}` })
    }
  })

  // The protocol has every server answer an unknown request of this form with an error. Not all do.
  const roundTrip = Effect.asVoid(Effect.timeoutOption(ask("$/mortise/ping", {}), ROUND_TRIP_MS))

  const initialize = Effect.gen(function*() {
    const result = yield* request<Lsp.InitializeResult>(
      "initialize",
      {
        // A server ends when it cannot find this process, which a sandbox hides from it.
        processId: null,
        clientInfo: { name: "mortise" },
        rootUri: uriOf(folder),
        workspaceFolders,
        initializationOptions,
        capabilities: CAPABILITIES
      } satisfies Lsp.InitializeParams
    )
    heard.capabilities = result?.capabilities ?? {}
    heard.pulls ||= Boolean(heard.capabilities.diagnosticProvider)
    if (result?.serverInfo?.name === "rust-analyzer") heard.status ??= { quiescent: false }
    notify("initialized", {})
    if (definition.settings) notify("workspace/didChangeConfiguration", { settings })
    // pyright says only now that it wants to be asked for diagnostics.
    yield* roundTrip
  })

  const askTsserver = <A>(command: string, args: object) =>
    Effect.map(
      request<{ body?: A }>("workspace/executeCommand", { command: TSSERVER, arguments: [command, args] }),
      (response) => response?.body
    )
  const tsserver = () =>
    heard.capabilities.executeCommandProvider?.commands.includes(TSSERVER) ? askTsserver : undefined

  return { heard, initialize, request, notify, tsserver, roundTrip, until: peer.until, ended: peer.ended }
})

const hear = (heard: Heard, { method, params }: Message) => {
  if (method === "textDocument/publishDiagnostics") {
    const published = params as Lsp.PublishDiagnosticsParams
    heard.published.set(pathOf(published.uri), published)
    heard.publications++
  } else if (method === "$/progress") {
    const { token, value } = params as { token: Lsp.ProgressToken; value: { kind?: string } }
    if (value.kind === "end") heard.work.delete(token)
    if (value.kind === "begin") heard.work.add(token)
    if (value.kind === "begin" && String(token).includes("flycheck")) heard.cargoChecks++
  } else if (method === "workspace/diagnostic/refresh") {
    heard.refreshes++
  } else if (method === "experimental/serverStatus") {
    heard.status = params as Heard["status"]
    if (!heard.status?.quiescent) heard.loads++
  } else if (method === "client/registerCapability") {
    for (const { method: offered, registerOptions } of (params as Lsp.RegistrationParams).registrations) {
      heard.pulls ||= offered === "textDocument/diagnostic"
      for (const { globPattern: glob } of (registerOptions?.watchers ?? []) as Array<Lsp.FileSystemWatcher>) {
        heard.globs.push(typeof glob === "string" ? glob : `**/${glob.pattern}`)
      }
    }
  }
}

const sectionOf = (settings: unknown, section = ""): unknown =>
  section.split(".").filter(Boolean).reduce((it, key) => (Predicate.isObject(it) ? it[key] : undefined), settings)

const CAPABILITIES: Lsp.ClientCapabilities = {
  general: { positionEncodings: ["utf-16"] },
  window: { workDoneProgress: true },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    symbol: {}
  },
  textDocument: {
    synchronization: { didSave: true },
    // Markdown comes with escapes and links, which only cost tokens.
    hover: { contentFormat: ["plaintext", "markdown"] },
    definition: { linkSupport: true },
    references: {},
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    publishDiagnostics: { versionSupport: true },
    diagnostic: { dynamicRegistration: true }
  },
  experimental: { serverStatusNotification: true }
}
