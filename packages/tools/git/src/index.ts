import type { Sandbox, Tool, Workspace } from "@mortise/core"

export const gitTools = (_options: { readonly worktrees: string }): ReadonlyArray<Tool.Tool<Workspace | Sandbox>> => []
