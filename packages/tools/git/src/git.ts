import { Host, type Part } from "@mortise/core"
import { gitTools } from "./gitTools.ts"
import { worktreesOf } from "./write/openWorktree.ts"

/** The git tools, where the host has a sandbox. `worktree` also needs its disk and a state folder. */
export const git = () =>
  ({
    name: "git",
    tools: Host.useSync((host) => (host.sandbox ? gitTools({ worktrees: worktreesOf(host) }) : []))
  }) satisfies Part
