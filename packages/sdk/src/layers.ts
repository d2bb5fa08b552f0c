/** The one place where the standard agent is assembled. */
import { type ModelSetupError, PROVIDER_KEYS } from "@mortise/adapters-llm"
import { layerNoSandbox } from "@mortise/adapters-sandbox"
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { Agent } from "@mortise/agent"
import {
  Dispatcher,
  type InfrastructureError,
  Limits,
  ReadTracker,
  recoverChanges,
  Registry,
  type Sandbox,
  SessionLog,
  type Tool,
  type Workspace,
  type WorkspaceError
} from "@mortise/core"
import { policyOf } from "@mortise/policy"
import { codeTools, Graphs, layerSymbols } from "@mortise/tools-code"
import { fileTools } from "@mortise/tools-files"
import { gitTools } from "@mortise/tools-git"
import { bash } from "@mortise/tools-shell"
import { testTools } from "@mortise/tools-tests"
import { makeUseTool, think } from "@mortise/tools-workflow"
import { Effect, Layer } from "effect"
import { layerModel } from "./model.ts"
import { type AgentOptions, type Environment, homeOf, type ToolsOptions } from "./options.ts"

type ToolServices = Dispatcher | Registry | SessionLog | Workspace | Sandbox
type SetupError = WorkspaceError | InfrastructureError

/** The standard tools behind the standard call path, with no model. Each build of it is a session of its own. */
export const layerTools = (options: ToolsOptions = {}): Layer.Layer<ToolServices, SetupError> => {
  const { middleware, withhold } = policyOf(options.profile ?? "standard")
  const tools: ReadonlyArray<Tool.Tool<Workspace | ReadTracker | Sandbox | Registry | Graphs>> = [
    ...fileTools,
    ...codeTools,
    ...(options.workspace ? [] : [bash, ...testTools, ...gitTools({ worktrees: `${homeOf(options)}/worktrees` })]),
    think,
    ...options.tools ?? []
  ]
  const lazy = [...new Map(tools.map((tool) => [tool.name, tool])).values()].filter((tool) =>
    tool.tier !== "core" && !withhold(tool)
  )

  return Dispatcher.layer([...options.middleware ?? [], middleware]).pipe(
    Layer.provideMerge(Registry.layer([makeUseTool(lazy.map((tool) => tool.name)), ...tools], { withhold })),
    Layer.provide([
      ReadTracker.layer,
      Graphs.layer({ home: options.workspace ? undefined : homeOf(options) }),
      layerSymbols,
      Layer.effectDiscard(recover)
    ]),
    Layer.provideMerge([
      options.workspace ?? layerDiskWorkspace({ root: options.cwd ?? process.cwd(), home: homeOf(options) }),
      layerNoSandbox({ env: commandEnvironment(options.env ?? process.env) }),
      SessionLog.layerMemory
    ]),
    Layer.provideMerge(Layer.effect(Limits, Effect.map(Limits, (limits) => ({ ...limits, ...options.limits })))),
    Layer.fresh
  )
}

export const layerAgent = (options: AgentOptions): Layer.Layer<Agent | ToolServices, SetupError | ModelSetupError> =>
  Agent.layer(options).pipe(Layer.provideMerge(layerTools(options)), Layer.provide(layerModel(options)))

const recover = Effect.gen(function*() {
  const log = yield* SessionLog
  for (const message of yield* recoverChanges) yield* log.append({ type: "warning", message })
})

/** No provider keys, and nothing that waits for a person. */
const commandEnvironment = (env: Environment): Environment => ({
  ...Object.fromEntries(Object.entries(env).filter(([name]) => !PROVIDER_KEYS.includes(name))),
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0"
})
