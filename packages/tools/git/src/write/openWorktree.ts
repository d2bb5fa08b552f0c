/** A git worktree for one sub-agent. It is removed afterwards only if that loses nothing. */
import { type CallError, Clearance, Host, Sandbox, ToolFailure, UNASKED, Workspace } from "@mortise/core"
import { Effect } from "effect"
import * as Path from "node:path"
import { createWorktree, removeWorktree } from "./worktrees.ts"

/** The folder that this host's worktrees are made under, if it can have any. */
export const worktreesOf = ({ isOnDisk, sandbox, stateFolder }: Host): string | undefined =>
  sandbox && isOnDisk && stateFolder !== undefined ? Path.join(stateFolder, "worktrees") : undefined

export interface Worktree {
  readonly workspace: Workspace["Service"]
  /** For the sub-agent's prompt. */
  readonly briefing: string
  /** For its parent, should it be cut off. */
  readonly place: string
  /** Tidies up, and says where the work is. */
  readonly finish: Effect.Effect<string>
}

export const openWorktree = Effect.fnUntraced(
  function*(task: string): Effect.fn.Return<Worktree, CallError, Host | Workspace | Sandbox> {
    const worktrees = worktreesOf(yield* Host)
    if (worktrees === undefined) return yield* new ToolFailure({ message: "A worktree needs a workspace on disk." })
    const services = yield* Effect.context<Workspace | Sandbox>()
    const [parent, sandbox] = [yield* Workspace, yield* Sandbox]
    const place = { worktrees, branch: `mortise/${task}` }
    const path = yield* createWorktree({ ...place, reuse: true })

    const finish = Effect.gen(function*() {
      const { kept } = yield* removeWorktree(place)
      if (kept !== undefined) {
        return `Its work is in the worktree ${path}, on branch ${place.branch}, and is not committed: ${kept}`
      }
      // Git refuses this if the branch has commits of its own.
      const exit = yield* sandbox.run({
        argv: ["git", "branch", "--delete", place.branch],
        cwd: parent.root,
        writable: [parent.root],
        timeoutMs: 60_000,
        onOutput() {}
      }).pipe(Effect.provideService(Clearance, { ...UNASKED, git: "settings" }))
      return exit.type === "exited" && exit.code === 0
        ? "It changed nothing, so its worktree was removed."
        : `Its work is committed on branch ${place.branch}, which you can merge.`
    }).pipe(
      Effect.catch(({ message }) =>
        Effect.succeed(`Its worktree is still at ${path}, on branch ${place.branch}. ${message}`)
      ),
      Effect.provideContext(services)
    )

    return {
      workspace: yield* parent.at(path),
      briefing:
        `You work in a git worktree of your own, on branch ${place.branch}. Commit your work there when it is done.`,
      place: `Its worktree is at ${path}, on branch ${place.branch}.`,
      finish
    }
  }
)
