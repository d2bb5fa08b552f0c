import type { Sandbox, Tool, Workspace } from "@mortise/core"
import type { Graphs } from "./Graphs.ts"
import { codegraphCallees, codegraphCallers, codegraphImpact, codegraphNode, codegraphSearch } from "./graphTools.ts"
import { outline } from "./outline.ts"

export const codeTools: ReadonlyArray<Tool.Tool<Workspace | Sandbox | Graphs>> = [
  codegraphCallees,
  codegraphCallers,
  codegraphImpact,
  codegraphNode,
  codegraphSearch,
  outline
]
