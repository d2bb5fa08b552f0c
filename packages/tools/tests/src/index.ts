import type { Sandbox, Tool, Workspace } from "@mortise/core"
import { runTests } from "./runTests.ts"

export const testTools: ReadonlyArray<Tool.Tool<Workspace | Sandbox>> = [runTests]
