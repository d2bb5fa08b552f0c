/** The stage of the call path that records what a call changes, so that it can be undone. */
import { announced } from "@mortise/adapters-snapshots"
import { homeOf } from "@mortise/config"
import {
  ChangedSoFar,
  type Middleware,
  Paths,
  RecordCommand,
  type SessionLog,
  Snapshots,
  Workspace
} from "@mortise/core"
import type { AtRiskQuery } from "@mortise/policy"
import { Effect, Option } from "effect"
import * as Path from "node:path"
import type { ToolsOptions } from "./options.ts"
import { startsSubAgents } from "./standardTools.ts"

/**
 * Gives the stage, and for policy what it cannot record. `log` is that of the agent whom the user talks to.
 * The changes in a worktree are not to the session's files.
 */
export const makeUndoStage = Effect.fnUntraced(function*(
  options: ToolsOptions,
  { inWorktree, log }: { readonly log: SessionLog["Service"]; readonly inWorktree: boolean }
) {
  const { root } = yield* Workspace
  const snapshots = inWorktree ? undefined : Option.getOrUndefined(yield* Effect.serviceOption(Snapshots))
  const here = () => ({ session: log.id, position: log.state().length - 1 })

  /** Only the time in which a later stage runs a command is watched, so what the user saves during the call stays theirs. */
  const withLaterCommands = <A, E>(effect: Effect.Effect<A, E>) =>
    snapshots
      ? Effect.provideService(effect, RecordCommand, (command, run) => snapshots.around({ ...here(), command }, run))
      : effect

  const stage: Middleware = (call, next) => {
    const { changes, input, tool } = call
    const access = tool.access(input)
    const changesNothing = tool.readOnly || access.harmless || (tool.writesFiles && !changes)
    // A sub-agent's own calls are recorded, one by one.
    if (changesNothing || startsSubAgents(tool.name)) return withLaterCommands(next(call))
    if (call.onlyReads) return withLaterCommands(Effect.provideService(next(call), ChangedSoFar, Effect.succeed([])))

    const tracked = { ...here(), command: access.command?.text ?? (access.git && "git"), changes }
    if (options.workspace && !snapshots) return next(call)
    if (!snapshots) return announced({ home: homeOf(options), root }, tracked, next(call))
    return snapshots.around(
      tracked,
      withLaterCommands(next(call)),
      ({ exitCode = 0, isError }) => !isError && exitCode === 0
    )
  }

  const outOfReach = [...options.sandbox?.readOnly ?? [], ...options.sandbox?.hidden ?? []]
    .map((path) => Path.resolve(root, path))
  const isOutOfReach = (path: string) => outOfReach.some((folder) => Paths.isWithin(Path.resolve(root, path), folder))
  const atRisk = snapshots &&
    (({ changes, isConfined }: AtRiskQuery) =>
      Effect.map(snapshots.atRisk(changes), (all) => all.filter(({ path }) => !(isConfined && isOutOfReach(path)))))
  return { stage, atRisk }
})
