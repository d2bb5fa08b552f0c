import type { Sandbox, Tool, Workspace } from "@mortise/core"

export const testTools: ReadonlyArray<Tool.Tool<Workspace | Sandbox>> = []
