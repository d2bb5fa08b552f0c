/** What each agent has of its own: its tools, its record of reads, its jobs, its sub-agents and the stages of its calls. */
import type { Library } from "@mortise/adapters-library"
import { Agent, layerSpawner, type SpawnerOptions, type SubAgent } from "@mortise/agent"
import {
  Dispatcher,
  Jobs,
  Model,
  nearest,
  ReadTracker,
  Registry,
  type Sandbox,
  SessionLog,
  ToolFailure,
  Workspace
} from "@mortise/core"
import {
  type Approval,
  type Grants,
  makeHooks,
  makeMasking,
  makePolicy,
  nameMatcher,
  type Role,
  roleAllows
} from "@mortise/policy"
import { type Graphs, makeFeedback, makeLspFeedback } from "@mortise/tools-code"
import type { MemoryStore } from "@mortise/tools-memory"
import { Terminals } from "@mortise/tools-shell"
import type { User } from "@mortise/tools-workflow"
import { Context, Effect, Layer, Option } from "effect"
import type { Integrations } from "./integrations/integrations.ts"
import { offerMcpTools } from "./integrations/mcp.ts"
import { openModel } from "./model.ts"
import type { ToolsOptions } from "./options.ts"
import { promptSections, type Rank, rolesOf, standardTools } from "./standardTools.ts"
import { makeUndoStage } from "./undoStage.ts"
import { openWorktree } from "./worktree.ts"

/** An agent and its sub-agents have these in common, but for the log and perhaps the workspace. */
type Shared = Workspace | SessionLog | Sandbox | Approval | Grants | Graphs | MemoryStore | User | Integrations

interface Member extends Rank {
  /** The log of the agent that the user talks to, if that is not this one. */
  readonly lead?: SessionLog["Service"]
  /** Its changes are not to the session's files. */
  readonly inWorktree?: boolean
}

const MAX_SUBAGENT_STEPS = 100

export const layerCallPath = (
  options: ToolsOptions,
  library: Library,
  member: Member = { depth: 0, allows: () => true }
): Layer.Layer<Dispatcher | Registry | ReadTracker | Jobs, never, Shared> => {
  const { tools, ...rules } = standardTools(options, library, member)
  const spawner = Effect.map(
    Effect.context<Shared>(),
    (shared) =>
      layerSpawner({ concurrency: options.subAgents?.concurrency, open: opener(options, library, member, shared) })
  )
  return Layer.unwrap(Effect.map(stagesOf(options, member), Dispatcher.layer)).pipe(
    Layer.provide(Layer.effectDiscard(offerMcpTools)),
    Layer.provideMerge(Registry.layer(tools, rules)),
    Layer.provide([Terminals.layer, Layer.unwrap(spawner)]),
    Layer.provideMerge([ReadTracker.layer, Jobs.layer]),
    Layer.fresh
  )
}

const stagesOf = Effect.fnUntraced(function*(options: ToolsOptions, { inWorktree = false, lead }: Member) {
  const hooks = yield* makeHooks(options.hooks ?? {})
  const undo = yield* makeUndoStage(options, { log: lead ?? (yield* SessionLog), inWorktree })
  const policy = yield* makePolicy(options, { lead, atRisk: undo.atRisk, shared: options.sandbox?.secrets })
  return [
    yield* makeMasking,
    ...options.middleware ?? [],
    hooks.before,
    policy,
    undo.stage,
    ...options.feedback === false ? [hooks.after] : [yield* makeLspFeedback, hooks.after, yield* makeFeedback]
  ]
})

const opener = (
  options: ToolsOptions,
  library: Library,
  parent: Member,
  shared: Context.Context<Shared>
): SpawnerOptions["open"] =>
  Effect.fnUntraced(function*(task, log) {
    const role = task.agent?.trim() ? yield* findRole(rolesOf(library), task.agent) : undefined
    const isNamed = nameMatcher(task.tools ? ["use_tool", ...task.tools] : ["*"])
    const member: Member = {
      depth: parent.depth + 1,
      allows: (name) => parent.allows(name) && isNamed(name) && (!role || roleAllows(role, name)),
      named: task.tools ?? [],
      lead: parent.lead ?? Context.get(shared, SessionLog),
      inWorktree: parent.inWorktree === true || task.worktree === true
    }
    const model = yield* currentModel(options)
    const worktree = task.worktree ? yield* Effect.provideContext(openWorktree(options, log.id), shared) : undefined
    const services = shared.pipe(
      Context.add(SessionLog, log),
      Context.add(Model, model),
      Context.add(Workspace, worktree?.workspace ?? Context.get(shared, Workspace))
    )
    const agent = Effect.map(promptSections(library), (sections) =>
      Agent.layer({
        maxSteps: options.subAgents?.maxSteps ?? MAX_SUBAGENT_STEPS,
        maxRetries: options.maxRetries,
        contextWindow: options.contextWindow,
        system: options.system,
        sections: Effect.map(sections, (common) => [SUBAGENT, role?.prompt ?? "", worktree?.briefing ?? "", ...common])
      }))
    const built = yield* Layer.unwrap(agent).pipe(
      Layer.provide(layerCallPath(options, library, member)),
      Layer.build,
      Effect.provideContext(services)
    )
    return { agent: Context.get(built, Agent), place: worktree?.place, finish: worktree?.finish } satisfies SubAgent
  })

const SUBAGENT =
  "You are a sub-agent, and cannot ask questions. Your last message is all that the agent who sent you will see, " +
  "so make it a complete report, with paths and lines."

const findRole = (roles: ReadonlyArray<Role>, name: string) => {
  const role = roles.find((known) => known.name.toLowerCase() === name.trim().toLowerCase())
  const names = nearest(name, roles.map((known) => known.name), 20).join(", ")
  return role
    ? Effect.succeed(role)
    : Effect.fail(new ToolFailure({ message: `There is no such role. Leave agent out, or use one of: ${names}.` }))
}

/** That of the step that makes the call. A call from outside a run takes the one that the options name. */
const currentModel = Effect.fnUntraced(function*({ model, ...options }: ToolsOptions) {
  const running = yield* Effect.serviceOption(Model)
  if (Option.isSome(running)) return running.value
  if (model === undefined) {
    return yield* new ToolFailure({ message: "A sub-agent needs a model, and none is configured." })
  }
  const opened = openModel({ ...options, model }, { model })
  return (yield* Effect.mapError(opened, ({ message }) => new ToolFailure({ message }))).model
})
