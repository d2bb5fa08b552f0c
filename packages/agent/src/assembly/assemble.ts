/** Puts an agent together from a model, a host and a list of parts. It knows none of the parts. */
import {
  type Dispatcher,
  type FailureOf,
  type Host,
  type InfrastructureError,
  type Jobs,
  layerVolatileSnapshots,
  Model,
  type NeededBy,
  type Part,
  type ProvidedBy,
  providedModel,
  type ReadTracker,
  Registry,
  Sandbox,
  type SessionError,
  SessionLog,
  Setting,
  SettingsError,
  type SettingsOf,
  Snapshots,
  type Workspace
} from "@mortise/core"
import { Effect, Latch, Layer, type Scope } from "effect"
import type { Agent } from "../Agent.ts"
import type { Assembly } from "./Assembly.ts"
import { type Blueprint, layerLoop, layerMember, type LoopOptions } from "./layerMember.ts"
import { type GroundOptions, layerSession } from "./layerSession.ts"
import { layerListeners } from "./listeners.ts"
import { layerLog, type SessionOptions } from "./openLog.ts"
import { stack } from "./parts.ts"

export interface AssembleOptions<Parts extends ReadonlyArray<Part>, HostError> extends LoopOptions, GroundOptions {
  readonly host: Host<HostError>
  readonly parts: Parts
  /** The values of the parts' settings. */
  readonly settings?: NoInfer<SettingsOf<Parts[number]>> | undefined
  /** Lazy tools to put in the prompt. `*` stands for any characters. */
  readonly loadTools?: ReadonlyArray<string> | undefined
}

/** The services that every part can count on. */
export type Builtin = Host | Workspace | Sandbox | SessionLog | Registry | Dispatcher | ReadTracker | Jobs | Assembly

/** A service that a part needs and none provides is left as a requirement, so that forgetting a part does not compile. */
type Assembled<P, Services, E> = Layer.Layer<
  Services | Builtin | ProvidedBy<P>,
  E | FailureOf<P> | InfrastructureError,
  Exclude<NeededBy<P>, Builtin | ProvidedBy<P> | Scope.Scope>
>

/** Each build of the layer is a session of its own. A model that is given as "PROVIDER/NAME" must be a part's. */
export const assemble = <const Parts extends ReadonlyArray<Part>, HostError, ModelError = never>(
  options: AssembleOptions<Parts, HostError> & SessionOptions & {
    readonly model: Layer.Layer<Model, ModelError> | string
  }
): Assembled<Parts[number], Agent | Snapshots, HostError | ModelError | SessionError | SettingsError> => {
  const { host, parts } = options
  const model = typeof options.model === "string" ? namedModel(parts, options.model) : options.model
  const layer = layerLoop(parts, options).pipe(
    // Given to the agent alone, since a tool must find the model of the step that calls it.
    Layer.provide(model),
    Layer.provide(Layer.effectDiscard(warmUp)),
    Layer.provideMerge(layerParts({ ...options, model }, { hasAgent: true })),
    Layer.provideMerge(host.snapshots ?? layerVolatileSnapshots),
    Layer.provideMerge(layerSession(host, layerLog(host, options), options))
  )
  return asTyped(layer)
}

/** The parts' tools behind their call path, with no loop and no undo. They need a model only for sub-agents. */
export const assembleTools = <const Parts extends ReadonlyArray<Part>, HostError>(
  options: AssembleOptions<Parts, HostError> & {
    readonly model?: Layer.Layer<Model, unknown> | undefined
    /** Keeps what their calls replace in the host's snapshots all the same, from where each file can be recovered. */
    readonly records?: boolean | undefined
  }
): Assembled<Parts[number], never, HostError> => {
  const snapshots = options.records ? options.host.snapshots : undefined
  return asTyped(
    layerParts(options, { hasAgent: false }).pipe(
      Layer.provideMerge(snapshots ?? Layer.empty),
      Layer.provideMerge(layerSession(options.host, SessionLog.layerLive, options))
    )
  )
}

/** What `undo` and `redo` of a stored session need, which is neither a model nor parts. */
export const assembleHistory = <HostError>(
  options: SessionOptions & GroundOptions & { readonly host: Host<HostError> }
): Layer.Layer<Host | SessionLog | Snapshots | Workspace, HostError | InfrastructureError | SessionError> =>
  (options.host.snapshots ?? layerVolatileSnapshots).pipe(
    Layer.provideMerge(layerSession(options.host, layerLog(options.host, options), options))
  )

const namedModel = (parts: ReadonlyArray<Part>, id: string): Layer.Layer<Model, unknown> =>
  providedModel(parts, id) ?? Layer.effect(Model, new SettingsError({ message: `No part provides the model ${id}.` }))

const layerParts = (
  options: Blueprint & { readonly host: Host; readonly settings?: unknown },
  assembled: { readonly hasAgent: boolean }
) => {
  const { host, loadTools = [], parts, settings } = options
  const start = Effect.forEach(parts, (part) => part.start?.(assembled) ?? Effect.void, { discard: true })
  return Layer.effectDiscard(start).pipe(
    Layer.provideMerge(layerMember(options, { loadTools, allows: () => true })),
    Layer.provide(layerListeners(parts)),
    Layer.provideMerge(stack(parts.map(({ layer }) => layer))),
    Layer.provideMerge([host.sandbox ?? Sandbox.layerNone, Layer.succeed(Setting.Values, settings ?? {})])
  )
}

/** Parts are handled as a list, which forgets their types. The signatures above put those back. */
const asTyped = <Services, E, R>(layer: Layer.Layer<never, unknown, unknown>) =>
  Layer.fresh(layer) as unknown as Layer.Layer<Services, E, R>

/** In a large project the first snapshot takes a second. An agent that has begun to read will soon run a command. */
const warmUp = Effect.gen(function*() {
  const [registry, snapshots] = [yield* Registry, yield* Snapshots]
  const hasBegun = Latch.makeUnsafe()
  yield* (yield* SessionLog).subscribe((event) => event.type === "tool_result" && hasBegun.openUnsafe())
  yield* Effect.forkScoped(Effect.gen(function*() {
    yield* hasBegun.await
    if (registry.list().some(({ readOnly, writesFiles }) => !readOnly && !writesFiles)) yield* snapshots.warm
  }))
})
