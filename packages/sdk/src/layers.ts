/** The one place where the standard agent is assembled. */
import type { ModelSetupError } from "@mortise/adapters-llm"
import type { SandboxUnavailable } from "@mortise/adapters-sandbox"
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { Agent } from "@mortise/agent"
import {
  Dispatcher,
  type InfrastructureError,
  Jobs,
  Limits,
  ReadTracker,
  recoverChanges,
  Registry,
  type Sandbox,
  SessionLog,
  type Workspace,
  type WorkspaceError
} from "@mortise/core"
import { Approval, Grants, makePolicy } from "@mortise/policy"
import { Graphs, layerSymbols } from "@mortise/tools-code"
import { Terminals } from "@mortise/tools-shell"
import { Effect, Layer } from "effect"
import { layerCommands } from "./commands.ts"
import { layerModel } from "./model.ts"
import { type AgentOptions, homeOf, type ToolsOptions } from "./options.ts"
import { projectRecord } from "./projectRecord.ts"
import type { SettingsError } from "./settings/Settings.ts"
import { standardTools } from "./standardTools.ts"

type ToolServices = Dispatcher | Registry | SessionLog | Workspace | Sandbox | Jobs
type SetupError = WorkspaceError | InfrastructureError | SettingsError | SandboxUnavailable

/** The standard tools behind the standard call path, with no model. Each build of it is a session of its own. */
export const layerTools = (options: ToolsOptions = {}): Layer.Layer<ToolServices, SetupError> =>
  Layer.unwrap(Effect.map(makePolicy(options), (policy) => Dispatcher.layer([...options.middleware ?? [], policy])))
    .pipe(
      Layer.provideMerge(
        Layer.unwrap(Effect.map(standardTools(options), ({ tools, ...rules }) => Registry.layer(tools, rules)))
      ),
      Layer.provide([
        ReadTracker.layer,
        Terminals.layer,
        Graphs.layer({ home: options.workspace ? undefined : homeOf(options) }),
        layerSymbols,
        layerApprovals(options),
        Layer.effectDiscard(recover)
      ]),
      Layer.provideMerge(Jobs.layer),
      Layer.provideMerge(layerCommands(options)),
      Layer.provideMerge([
        options.workspace ?? layerDiskWorkspace({ root: options.cwd ?? process.cwd(), home: homeOf(options) }),
        SessionLog.layerMemory
      ]),
      Layer.provideMerge(Layer.effect(Limits, Effect.map(Limits, (limits) => ({ ...limits, ...options.limits })))),
      Layer.fresh
    )

export const layerAgent = (options: AgentOptions): Layer.Layer<Agent | ToolServices, SetupError | ModelSetupError> =>
  Agent.layer(options).pipe(Layer.provideMerge(layerTools(options)), Layer.provide(layerModel(options)))

const layerApprovals = (options: ToolsOptions) => {
  const { approve, workspace } = options
  const record = projectRecord(options)
  return Layer.merge(
    Approval.layer(approve && ((request) => Effect.promise(async (signal) => approve(request, { signal })))),
    Grants.layer(
      workspace ? undefined : {
        load: Effect.map(record.read, ({ grants }) => grants),
        add: (added) => record.update(({ grants }) => ({ grants: [...grants, ...added] }))
      }
    )
  )
}

const recover = Effect.gen(function*() {
  const log = yield* SessionLog
  for (const message of yield* recoverChanges) yield* log.append({ type: "warning", message })
})
