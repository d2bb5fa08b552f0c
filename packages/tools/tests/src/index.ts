import type { Sandbox, Tool, Workspace } from "@mortise/core"
import type { Graphs } from "@mortise/tools-code"
import { runTests } from "./runTests.ts"

export const testTools: ReadonlyArray<Tool.Tool<Workspace | Sandbox | Graphs>> = [runTests]
