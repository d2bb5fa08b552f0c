/** What a session stands on: its host's files, its log and its limits. */
import {
  Host,
  type InfrastructureError,
  Limits,
  type LimitValues,
  recoverChanges,
  SessionLog,
  type Workspace
} from "@mortise/core"
import { Effect, Layer } from "effect"

export interface GroundOptions {
  readonly limits?: Partial<LimitValues> | undefined
  readonly contextWindow?: number | undefined
  /** Logged as the session opens. */
  readonly warnings?: ReadonlyArray<string> | undefined
}

/** Any change that a crash cut off is rolled back first. */
export const layerSession = <HostError, LogError>(
  host: Host<HostError>,
  log: Layer.Layer<SessionLog, LogError, Host | Workspace>,
  options: GroundOptions
): Layer.Layer<Host | Workspace | SessionLog, HostError | LogError | InfrastructureError> => {
  const start = Effect.gen(function*() {
    for (const message of [...yield* recoverChanges, ...options.warnings ?? []]) {
      yield* (yield* SessionLog).append({ type: "warning", message })
    }
  })
  return Layer.effectDiscard(start).pipe(
    Layer.provideMerge(log),
    Layer.provideMerge(host.workspace),
    Layer.provideMerge([Layer.succeed(Host, host), layerLimits(options), host.secrets ?? Layer.empty])
  )
}

const layerLimits = ({ contextWindow, limits }: GroundOptions) => {
  // In a small window, one result of the usual size would force a compaction by itself.
  const fitted = contextWindow === undefined ? Infinity : Math.max(4000, Math.floor(contextWindow * 0.7))
  return Layer.effect(
    Limits,
    Effect.map(Limits, (usual) => ({ ...usual, maxResultBytes: Math.min(usual.maxResultBytes, fitted), ...limits }))
  )
}
