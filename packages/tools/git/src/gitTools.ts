import type { Sandbox, Tool, Workspace } from "@mortise/core"
import { gitBlame } from "./read/blame.ts"
import { gitDiff } from "./read/diff.ts"
import { gitLog } from "./read/log.ts"
import { gitShow } from "./read/show.ts"
import { gitStatus } from "./read/status.ts"
import { gitBranch } from "./write/branch.ts"
import { gitCommit } from "./write/commit.ts"
import { makeWorktreeTool } from "./write/worktree.ts"

export const gitTools = ({ worktrees }: {
  /** The absolute folder that worktrees are made under. Without one, there is no `worktree` tool. */
  readonly worktrees: string | undefined
}): ReadonlyArray<Tool.Tool<Workspace | Sandbox>> => [
  gitStatus,
  gitDiff,
  gitLog,
  gitShow,
  gitBlame,
  gitCommit,
  gitBranch,
  ...worktrees === undefined ? [] : [makeWorktreeTool(worktrees)]
]
