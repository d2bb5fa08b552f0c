import type { Jobs, Sandbox, Tool, Workspace } from "@mortise/core"
import { backgroundBash } from "./backgroundBash.ts"
import { bash } from "./bash.ts"
import { bashPty } from "./bashPty.ts"
import { terminal } from "./terminal.ts"
import type { Terminals } from "./Terminals.ts"

/** The tools that run commands, which is of use only where the workspace is on disk. */
export const shellTools: ReadonlyArray<Tool.Tool<Workspace | Sandbox | Jobs | Terminals>> = [
  bash,
  bashPty,
  backgroundBash,
  terminal
]
