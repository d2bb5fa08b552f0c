/** Which tools the standard agent has, and which of them are in its prompt. */
import {
  type Jobs,
  nearest,
  type ReadTracker,
  type Registry,
  type Sandbox,
  SessionLog,
  type Tool,
  type Workspace
} from "@mortise/core"
import { nameMatcher, withholdBy } from "@mortise/policy"
import { codeTools, type Graphs } from "@mortise/tools-code"
import { fileTools } from "@mortise/tools-files"
import { gitTools } from "@mortise/tools-git"
import { evalTool, shellTools, taskStatus, type Terminals } from "@mortise/tools-shell"
import { testTools } from "@mortise/tools-tests"
import { makeUseTool, think } from "@mortise/tools-workflow"
import { Effect } from "effect"
import * as Path from "node:path"
import { homeOf, type ToolsOptions } from "./options.ts"
import { SettingsError } from "./settings/Settings.ts"

type StandardTool = Tool.Tool<Workspace | ReadTracker | Sandbox | Registry | Graphs | Jobs | Terminals>

export const standardTools = Effect.fnUntraced(function*(options: ToolsOptions) {
  const { loadTools = [], toolBlocklist = [] } = options
  const startingProcesses = [
    ...shellTools,
    ...testTools,
    ...gitTools({ worktrees: Path.join(homeOf(options), "worktrees") })
  ]
  const all: ReadonlyArray<StandardTool> = [
    ...fileTools,
    ...codeTools,
    ...(options.workspace ? [] : startingProcesses),
    evalTool,
    taskStatus,
    think,
    ...options.tools ?? []
  ]
  const byName = new Map(all.map((tool) => [tool.name, tool]))

  const names = [...byName.keys(), "use_tool"]
  const unknown = (patterns: ReadonlyArray<string>) =>
    patterns.filter((pattern) => !names.some(nameMatcher([pattern])))
      .map((pattern) => `"${pattern}" names no tool. The nearest are ${nearest(pattern, names, 3).join(", ")}.`)
  const [cannotLoad] = unknown(loadTools)
  if (cannotLoad) return yield* new SettingsError({ message: `In --tools or tools.load, ${cannotLoad}` })
  // It may be meant for a tool that is registered later.
  for (const problem of unknown(toolBlocklist)) {
    yield* (yield* SessionLog).append({ type: "warning", message: `In toolBlocklist, ${problem}` })
  }

  const [load, withhold] = [nameMatcher(loadTools), withholdBy(options)]
  const lazy = [...byName.values()].filter((tool) => tool.tier === "lazy" && !load(tool.name) && !withhold(tool))
  const tools: ReadonlyArray<StandardTool> = [makeUseTool(lazy.map((tool) => tool.name)), ...byName.values()]
  return { tools, load, withhold }
})
