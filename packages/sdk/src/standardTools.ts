/** Which tools the standard agent and its sub-agents have, and what their prompts say of them. */
import type { Library } from "@mortise/adapters-library"
import { SettingsError, worktreesOf } from "@mortise/config"
import {
  type Decision,
  type Jobs,
  nearest,
  type ReadTracker,
  Registry,
  type Sandbox,
  SessionLog,
  type Spawner,
  type Tool,
  type Workspace
} from "@mortise/core"
import { nameMatcher, type Role, ROLES, withholdBy } from "@mortise/policy"
import { codeTools, type Graphs, lspTools } from "@mortise/tools-code"
import { debugTools } from "@mortise/tools-debug"
import { fileTools } from "@mortise/tools-files"
import { gitTools } from "@mortise/tools-git"
import { memoryDigest, type MemoryStore, memoryTools } from "@mortise/tools-memory"
import { evalTool, shellTools, taskStatus, type Terminals } from "@mortise/tools-shell"
import { teamTools } from "@mortise/tools-team"
import { testTools } from "@mortise/tools-tests"
import { webTools } from "@mortise/tools-web"
import {
  leadTools,
  makeSkillRead,
  makeTaskTools,
  makeUseTool,
  skillsSection,
  type User,
  workflowTools
} from "@mortise/tools-workflow"
import { Effect, Result } from "effect"
import type { Integrations } from "./integrations/integrations.ts"
import type { ToolsOptions } from "./options.ts"

type StandardTool = Tool.Tool<
  | Workspace
  | ReadTracker
  | Sandbox
  | Registry
  | SessionLog
  | Graphs
  | Jobs
  | Terminals
  | Spawner
  | User
  | MemoryStore
  | Integrations
>

/** Where an agent stands. The one that the user talks to has depth 0. */
export interface Rank {
  readonly depth: number
  /** What its role, its task and those of the agents above it leave it. */
  readonly allows: (tool: string) => boolean
  /** The tools that its task asked for by name. */
  readonly named?: ReadonlyArray<string>
}

const MAX_DEPTH = 2
const MCP_NAME = /^\s*!?(mcp_?\*|mcp__|\*.*__)/i

export const startsSubAgents = (tool: string): boolean => tool === "task" || tool === "spawn_batch"

export const rolesOf = ({ roles }: Library): ReadonlyArray<Role> => [
  ...new Map([...ROLES, ...roles].map((role) => [role.name, role])).values()
]

const allTools = (options: ToolsOptions, library: Library): ReadonlyArray<StandardTool> => {
  const all = [
    ...fileTools,
    ...codeTools,
    ...options.workspace
      ? []
      : [...shellTools, ...testTools, ...lspTools, ...debugTools, ...gitTools({ worktrees: worktreesOf(options) })],
    evalTool,
    taskStatus,
    ...workflowTools,
    ...leadTools,
    makeSkillRead(library.skills),
    ...makeTaskTools({ roles: rolesOf(library), readOnly: options.profile === "restricted" }),
    ...memoryTools,
    ...webTools,
    ...teamTools,
    ...options.tools ?? []
  ]
  return [...new Map<string, StandardTool>(all.map((tool) => [tool.name, tool])).values()]
}

export const standardTools = (options: ToolsOptions, library: Library, { allows, depth, named = [] }: Rank) => {
  const byPermissions = withholdBy(options)
  const byRank = ({ name }: { name: string }): Pick<Decision, "by" | "reason"> | undefined => {
    const why = startsSubAgents(name) && depth >= (options.subAgents?.maxDepth ?? MAX_DEPTH)
      ? "sub-agents may not be nested any deeper"
      : depth > 0 && (!allows(name) || leadTools.some((tool) => tool.name === name))
      ? "it is not among this sub-agent's tools"
      : undefined
    return why === undefined ? undefined : { by: "profile", reason: `${name} is not available: ${why}.` }
  }
  const withhold = (tool: Pick<Tool.Tool, "name" | "readOnly">) => byPermissions(tool) ?? byRank(tool)
  const load = nameMatcher([
    ...options.loadTools ?? [],
    ...[...named, ...options.toolAllowlist ?? []].filter((name) => !name.includes("*"))
  ])

  const all = allTools(options, library)
  const lazy = all.filter((tool) => tool.tier === "lazy" && !load(tool.name) && !withhold(tool))
  const tools: ReadonlyArray<StandardTool> = [makeUseTool(lazy.map((tool) => tool.name)), ...all]
  return { tools, load, withhold }
}

/** A name that should keep a tool away may be meant for one that is registered later, so it is only warned of. */
export const checkToolNames = Effect.fnUntraced(function*(options: ToolsOptions, library: Library) {
  const { hooks, loadTools = [], toolBlocklist = [] } = options
  const hooked = [...hooks?.before ?? [], ...hooks?.after ?? []].flatMap((hook) => hook.tools ?? [])
  const lists = [
    ["toolBlocklist", toolBlocklist],
    ["toolAllowlist", options.toolAllowlist ?? []],
    ["hooks", hooked],
    ...library.roles.map(({ name, tools }) => [`the role ${name}`, tools] as const)
  ] as const
  if (loadTools.length === 0 && lists.every(([, patterns]) => patterns.length === 0)) return

  const names = [...allTools(options, library).map((tool) => tool.name), "use_tool"]
  const unknown = (patterns: ReadonlyArray<string>) =>
    patterns.map((pattern) => pattern.replace(/^!/, "")).filter((pattern) => !names.some(nameMatcher([pattern])))
      .map((pattern) => `"${pattern}" names no tool. The nearest are ${nearest(pattern, names, 3).join(", ")}.`)
  const [cannotLoad] = unknown(loadTools)
  if (cannotLoad) {
    const why = loadTools.some((name) => MCP_NAME.test(name)) ? " An MCP server's tools are always lazy." : ""
    return yield* new SettingsError({ message: `In --tools or tools.load, ${cannotLoad}${why}` })
  }
  for (const [where, patterns] of lists) {
    // A server's tools are not known until it has started.
    for (const problem of unknown(patterns.filter((pattern) => !MCP_NAME.test(pattern)))) {
      yield* (yield* SessionLog).append({ type: "warning", message: `In ${where}, ${problem}` })
    }
  }
})

/** The skills and the digest of memory, for an agent that has the tools to follow them up. */
export const promptSections = (library: Library) =>
  Effect.map(Effect.context<Registry | MemoryStore | SessionLog>(), (services) =>
    Effect.gen(function*() {
      const registry = yield* Registry
      const has = (name: string) => Result.isSuccess(registry.find(name))
      return [has("skill_read") ? skillsSection(library.skills) : "", has("recall") ? yield* memoryDigest : ""]
    }).pipe(Effect.provideContext(services)))
