/** The one place where the standard agent is assembled. */
import { type Library, loadLibrary } from "@mortise/adapters-library"
import type { ModelSetupError } from "@mortise/adapters-llm"
import type { SandboxUnavailable } from "@mortise/adapters-sandbox"
import { layerMemoryStore } from "@mortise/adapters-sqlite"
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { Agent, closeUnfinished } from "@mortise/agent"
import { homeOf, projectKey, rootOf, type SettingsError } from "@mortise/config"
import {
  type Dispatcher,
  type InfrastructureError,
  type Jobs,
  Limits,
  recoverChanges,
  type Registry,
  type Sandbox,
  type SessionError,
  SessionLog,
  Snapshots,
  type Workspace,
  type WorkspaceError
} from "@mortise/core"
import { makeSessionHooks } from "@mortise/policy"
import { type Graphs, layerSymbols } from "@mortise/tools-code"
import { layerVolatileMemory, type MemoryStore } from "@mortise/tools-memory"
import { Effect, Latch, Layer } from "effect"
import { layerCallPath } from "./callPath.ts"
import { layerCommands, layerStandardSecrets } from "./commands.ts"
import { layerEmbeddings } from "./embeddings.ts"
import { layerInstructionSources } from "./instructionSources.ts"
import { type Integrations, layerIntegrations } from "./integrations/integrations.ts"
import { layerModel } from "./model.ts"
import type { AgentOptions, SessionOptions, ToolsOptions } from "./options.ts"
import { layerGraphs, layerIndexStart } from "./Project.ts"
import { layerLog, layerUndo } from "./sessions.ts"
import { checkToolNames, promptSections } from "./standardTools.ts"
import { layerTelemetry } from "./telemetry.ts"
import { layerUser } from "./user.ts"

type ToolServices =
  | Dispatcher
  | Registry
  | SessionLog
  | Workspace
  | Sandbox
  | Jobs
  | Graphs
  | MemoryStore
  | Integrations
type SetupError = WorkspaceError | InfrastructureError | SettingsError | SandboxUnavailable

/** The standard tools behind the standard call path. Each build of it is a session of its own, whose calls are not kept. */
export const layerTools = (options: ToolsOptions = {}): Layer.Layer<ToolServices, SetupError> =>
  withLibrary(
    options,
    (library) =>
      layerIndexStart(options, "after a call").pipe(
        Layer.provideMerge(layerCalls(options, library)),
        Layer.provideMerge(layerPlace(options, library, SessionLog.layerLive))
      )
  )

export const layerAgent = (
  options: AgentOptions
): Layer.Layer<Agent | ToolServices, SetupError | ModelSetupError | SessionError> =>
  withLibrary(options, (library) => {
    const agent = Effect.zipWith(
      promptSections(library),
      makeSessionHooks(options.hooks),
      (sections, hooks) => Agent.layer({ ...options, sections, lifecycles: [hooks] })
    )
    return Layer.unwrap(agent).pipe(
      // Given to the agent alone, since a tool must find the model of the step that calls it.
      Layer.provide(layerModel(options)),
      Layer.provide(layerIndexStart(options, "with the session")),
      Layer.provideMerge(layerCalls(options, library)),
      Layer.provideMerge(
        options.workspace
          ? Layer.empty
          : Layer.provideMerge(Layer.effectDiscard(warmUp(options)), layerUndo(options))
      ),
      Layer.provideMerge(layerPlace(options, library, layerLog(options)))
    )
  })

/** What `undo` and `redo` of a stored session need, which is neither a model nor tools. */
export const layerHistory = (
  options: ToolsOptions & SessionOptions
): Layer.Layer<SessionLog | Snapshots, WorkspaceError | InfrastructureError | SessionError> =>
  Layer.merge(layerUndo(options), Layer.effectDiscard(closeUnfinished)).pipe(
    Layer.provideMerge(layerPlace(options, NO_LIBRARY, layerLog(options)))
  )

/** In a large project the first snapshot takes a second. An agent that has begun to read will soon run a command. */
const warmUp = Effect.fnUntraced(function*({ profile }: ToolsOptions) {
  if (profile === "restricted") return
  const hasBegun = Latch.makeUnsafe()
  yield* (yield* SessionLog).subscribe((event) => event.type === "tool_result" && hasBegun.openUnsafe())
  yield* Effect.forkScoped(Effect.andThen(hasBegun.await, (yield* Snapshots).warm))
})

const NO_LIBRARY: Library = { skills: [], roles: [], warnings: [] }

/** The skills and roles of the project and of the user. */
export const libraryOf = (options: ToolsOptions): Effect.Effect<Library> =>
  options.workspace
    ? Effect.succeed(NO_LIBRARY)
    : loadLibrary({ ...options, root: rootOf(options), home: homeOf(options), env: options.env ?? process.env })

const withLibrary = <A, E>(options: ToolsOptions, make: (library: Library) => Layer.Layer<A, E>) =>
  Layer.fresh(Layer.unwrap(Effect.map(libraryOf(options), make)))

/** The files and the log, with any change that a crash cut off rolled back. */
const layerPlace = <E>(options: ToolsOptions, library: Library, log: Layer.Layer<SessionLog, E>) => {
  const readable = library.skills.map((skill) => skill.folder)
  const start = Effect.gen(function*() {
    for (const message of [...yield* recoverChanges, ...library.warnings, ...options.warnings ?? []]) {
      yield* (yield* SessionLog).append({ type: "warning", message })
    }
  })
  // In a small window, one result of the usual size would force a compaction by itself.
  const fitted = options.contextWindow === undefined
    ? Infinity
    : Math.max(4000, Math.floor(options.contextWindow * 0.7))
  const limits = Effect.map(Limits, (usual) => ({
    ...usual,
    maxResultBytes: Math.min(usual.maxResultBytes, fitted),
    ...options.limits
  }))
  return Layer.effectDiscard(start).pipe(
    Layer.provideMerge(layerTelemetry(options.env)),
    Layer.provideMerge(log),
    Layer.provideMerge(
      options.workspace ?? layerDiskWorkspace({ root: options.cwd ?? process.cwd(), home: homeOf(options), readable })
    ),
    Layer.provideMerge([
      Layer.effect(Limits, limits),
      layerStandardSecrets(options, library),
      layerInstructionSources(options)
    ])
  )
}

/** The call path, over what an agent shares with its sub-agents. */
const layerCalls = (options: ToolsOptions, library: Library) =>
  layerCallPath(options, library).pipe(
    Layer.provide([
      layerSymbols,
      layerEmbeddings(options),
      layerUser(options),
      Layer.effectDiscard(checkToolNames(options, library))
    ]),
    Layer.provideMerge(layerIntegrations(options)),
    Layer.provideMerge([
      layerGraphs(options),
      layerCommands(options, library),
      options.workspace
        ? layerVolatileMemory
        : layerMemoryStore({ home: homeOf(options), project: projectKey(options) })
    ])
  )
