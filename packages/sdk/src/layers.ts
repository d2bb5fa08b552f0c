/** Assembles the standard parts from the options. */
import { type Library, loadLibrary } from "@mortise/adapters-library"
import type { ModelSetupError } from "@mortise/adapters-llm"
import { type Agent, assemble, assembleHistory, assembleTools, type Builtin } from "@mortise/agent"
import { homeOf, projectRecord, repositoryOf, rootOf } from "@mortise/config"
import type {
  Host,
  Part,
  ProvidedBy,
  SessionError,
  SessionLog,
  SettingsError,
  Snapshots,
  Workspace
} from "@mortise/core"
import { hostAround, layerLocalSandbox, localHost, type LocalHostError, type LocalHostOptions } from "@mortise/host"
import { Effect, Layer } from "effect"
import { layerModel } from "./model.ts"
import type { AgentOptions, SessionOptions, ToolsOptions } from "./options.ts"
import { NO_LIBRARY, type StandardPart, standardParts } from "./standardParts.ts"

type ToolServices = Builtin | ProvidedBy<StandardPart>
type SetupError = LocalHostError | SettingsError

/** The standard tools behind the standard call path. Each build of it is a session of its own, whose calls are not kept. */
export const layerTools = (options: ToolsOptions = {}): Layer.Layer<ToolServices, SetupError> =>
  withLibrary(options, (library) => {
    const model = options.model === undefined ? undefined : layerModel({ ...options, model: options.model })
    return assembleTools({ ...assemblyOf(options, library), model, records: options.profile === "auto" })
  })

export const layerAgent = (
  options: AgentOptions
): Layer.Layer<Agent | Snapshots | ToolServices, SetupError | ModelSetupError | SessionError> =>
  withLibrary(
    options,
    (library) => assemble({ ...assemblyOf(options, library), store: storeOf(options), model: layerModel(options) })
  )

/** What `undo` and `redo` of a stored session need, which is neither a model nor tools. */
export const layerHistory = (
  options: ToolsOptions & SessionOptions
): Layer.Layer<Host | SessionLog | Snapshots | Workspace, LocalHostError | SessionError> =>
  Layer.suspend(() => assembleHistory({ ...options, host: hostOf(options, NO_LIBRARY), store: storeOf(options) }))

/** The skills and roles of the project and of the user. */
export const libraryOf = Effect.fnUntraced(function*(options: ToolsOptions): Effect.fn.Return<Library> {
  if (options.workspace || options.host) return NO_LIBRARY
  // The policy reads the same record, and reports one that is damaged.
  const { trusted } = yield* Effect.orElseSucceed(projectRecord(options).read, () => ({ trusted: false }))
  return yield* loadLibrary({
    ...options,
    root: rootOf(options),
    repository: repositoryOf(options),
    home: homeOf(options),
    env: options.env ?? process.env,
    isTrusted: trusted
  })
})

const withLibrary = <A, E>(options: ToolsOptions, make: (library: Library) => Layer.Layer<A, E>) =>
  Layer.fresh(Layer.unwrap(Effect.map(libraryOf(options), make)))

const assemblyOf = (options: ToolsOptions, library: Library) => {
  const { middleware = [], parts = [], tools = [], warnings = [], workspace } = options
  // Hooks and the program's own tools may run commands on this machine, though those cannot see the workspace.
  const localCommands = workspace
    ? [{ name: "local-commands", layer: layerLocalSandbox(localOptions(options, library)) }]
    : []
  const all: ReadonlyArray<Part> = [
    ...localCommands,
    ...standardParts(options, library),
    ...parts,
    ...middleware.map((intercept) => ({ name: "middleware", stages: { intercept } })),
    { name: "tools", tools }
  ]
  return {
    ...options,
    host: hostOf(options, library),
    // What the added parts need is checked when it is first used.
    parts: all as ReadonlyArray<StandardPart>,
    settings: options,
    // An agent that has only a few named tools need not look for them.
    loadTools: [...options.loadTools ?? [], ...options.toolAllowlist?.filter((name) => !name.includes("*")) ?? []],
    warnings: [...library.warnings, ...warnings]
  }
}

const hostOf = (options: ToolsOptions, library: Library): Host<LocalHostError> => {
  if (options.host) return options.host
  const local = localOptions(options, library)
  return options.workspace ? hostAround(options.workspace, local) : localHost(local)
}

const localOptions = (options: ToolsOptions, { skills }: Library): LocalHostOptions => {
  const { apiKey, profile, project, sandbox = {} } = options
  const isTrusted = profile === "trusted"
  return {
    ...options,
    sandbox: { ...sandbox, mode: sandbox.mode ?? (isTrusted ? "off" : "auto") },
    showsSecrets: isTrusted,
    secretValues: { MODEL_API_KEY: apiKey },
    readable: skills.map(({ folder }) => folder),
    recording: project?.recording
  }
}

const storeOf = ({ store, workspace }: ToolsOptions & SessionOptions) => store ?? (workspace ? false : undefined)
