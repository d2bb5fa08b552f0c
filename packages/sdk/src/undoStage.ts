/** The stage of the call path that records what a call changes, so that it can be undone. */
import { announced } from "@mortise/adapters-snapshots"
import { ChangedSoFar, type Middleware, type PreparedCall, type SessionLog, Snapshots, Workspace } from "@mortise/core"
import { classifyCommand } from "@mortise/policy"
import { Effect, Option } from "effect"
import { homeOf, type ToolsOptions } from "./options.ts"
import { startsSubAgents } from "./standardTools.ts"

/** `log` is that of the agent whom the user talks to. The changes in a worktree are not to the session's files. */
export const makeUndoStage = Effect.fnUntraced(function*(
  options: ToolsOptions,
  { inWorktree, log }: { readonly log: SessionLog["Service"]; readonly inWorktree: boolean }
): Effect.fn.Return<Middleware, never, Workspace> {
  const workspace = yield* Workspace
  const snapshots = inWorktree ? undefined : Option.getOrUndefined(yield* Effect.serviceOption(Snapshots))
  // An after hook, such as a formatter, may change any file.
  const hasAfterHooks = (options.hooks?.after ?? []).length > 0

  const onlyReads = Effect.fnUntraced(function*({ input, tool }: PreparedCall) {
    const { command } = tool.access(input)
    if (command?.workdir === undefined || hasAfterHooks) return false
    const workdir = yield* Effect.orElseSucceed(workspace.resolve(command.workdir), () => ".")
    return (yield* classifyCommand(command.text, { workspace, workdir })).intent === "read"
  })

  return Effect.fnUntraced(function*(call, next) {
    const { changes, input, tool } = call
    const access = tool.access(input)
    const changesNothing = tool.readOnly || access.harmless || (tool.writesFiles && !changes)
    // A sub-agent's own calls are recorded, one by one.
    if (changesNothing || startsSubAgents(tool.name)) return yield* next(call)
    if (yield* onlyReads(call)) return yield* Effect.provideService(next(call), ChangedSoFar, Effect.succeed([]))

    const tracked = { session: log.id, position: log.state().length - 1, command: access.command?.text }
    if (!snapshots) {
      const place = { home: homeOf(options), root: workspace.root }
      return yield* options.workspace ? next(call) : announced(place, { ...tracked, changes }, next(call))
    }
    const named = snapshots.around({ ...tracked, changes }, next(call))
    return yield* hasAfterHooks && changes ? snapshots.around(tracked, named) : named
  })
})
