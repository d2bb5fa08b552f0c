/** The tools of one agent, bound to the services that they need. It holds them; the dispatcher calls them. */
import { Context, Effect, Layer, Result } from "effect"
import { ToolFailure } from "../errors.ts"
import type { Decision } from "../session/Event.ts"
import { clip } from "../text/truncate.ts"
import { nearest } from "../text/words.ts"
import { compare } from "../workspace/paths.ts"
import { Workspace, type WorkspaceError } from "../workspace/Workspace.ts"
import type { Tier, Tool } from "./Tool.ts"

export class Registry extends Context.Service<Registry, RegistryService>()("@mortise/core/Registry") {
  static readonly layer = <R = never>(
    tools: ReadonlyArray<Tool<R>>,
    options: RegistryOptions = {}
  ): Layer.Layer<Registry, never, Exclude<R, Registry> | Workspace> =>
    Layer.effect(
      Registry,
      Effect.map(
        Effect.context<Exclude<R, Registry> | Workspace>(),
        (context) =>
          make(
            context as Context.Context<unknown>,
            tools.map((tool) => ({
              tool,
              tier: tool.tier === "lazy" && options.load?.(tool.name) ? "profile" : tool.tier
            })),
            options
          )
      )
    )
}

export interface RegistryService {
  /** The workspace that the tools act on. */
  readonly workspace: Workspace["Service"]
  /** Sorted by name. */
  list(tier?: Tier): ReadonlyArray<Tool>
  /** A miss names the nearest tools, or says why this one is withheld. */
  find(name: string): Result.Result<Tool, ToolFailure>
  /** Adds a tool, in its own tier unless one is given. It shadows an earlier tool of that name. */
  register(tool: Tool<Workspace | Registry>, options?: { readonly tier?: Tier }): void
  /** A copy with only the named tools. */
  subset(names: ReadonlyArray<string>): RegistryService
  /** A copy whose tools act on another root. */
  withRoot(root: string): Effect.Effect<RegistryService, WorkspaceError>
}

export interface RegistryOptions {
  /** Picks the lazy tools that join the `profile` tier. */
  readonly load?: (name: string) => boolean
  /** Refuses the tools that are not on offer. Such a tool is not listed, and calling it gives that reason. */
  readonly withhold?: (tool: Pick<Tool, "name" | "readOnly">) => Pick<Decision, "by" | "reason"> | undefined
}

/** The call path logs this failure as a decision. */
export class ToolWithheld extends ToolFailure {
  readonly tool: string
  readonly decision: Decision

  constructor(tool: string, refusal: Pick<Decision, "by" | "reason">) {
    super({ message: refusal.reason })
    this.tool = tool
    this.decision = { allowed: false, ...refusal }
  }
}

interface Entry {
  readonly tool: Tool<unknown>
  readonly tier: Tier
}

const make = (
  services: Context.Context<unknown>,
  initial: ReadonlyArray<Entry>,
  options: RegistryOptions
): Registry["Service"] => {
  const entries = new Map<string, Entry & { readonly bound: Tool }>()
  const workspace = Context.get(services, Workspace)

  const self = Registry.of({
    workspace,
    list: (tier) =>
      Array.from(entries.values(), (entry) => entry.bound)
        .filter((tool) => (tier === undefined || tool.tier === tier) && options.withhold?.(tool) === undefined)
        .sort((a, b) => compare(a.name, b.name)),
    find(name) {
      const tool = entries.get(name)?.bound
      const withheld = tool && options.withhold?.(tool)
      if (tool) return withheld ? Result.fail(new ToolWithheld(name, withheld)) : Result.succeed(tool)
      const similar = nearest(name, self.list().map((known) => known.name), 3)
      const hint = similar.length > 0 ? `The nearest are ${similar.join(", ")}.` : "There are no tools."
      return Result.fail(
        new ToolFailure({ message: `There is no tool named "${clip(name, 100)}". ${hint}` })
      )
    },
    register: (tool, { tier = tool.tier } = {}) => add({ tool, tier }),
    subset: (names) => make(services, [...entries.values()].filter(({ tool }) => names.includes(tool.name)), options),
    withRoot: (root) =>
      Effect.map(
        workspace.at(root),
        (moved) => make(Context.add(services, Workspace, moved), [...entries.values()], options)
      )
  })

  const context = Context.add(services, Registry, self)
  const add = (entry: Entry) => void entries.set(entry.tool.name, { ...entry, bound: bind(entry, context) })
  initial.forEach(add)
  return self
}

const bind = ({ tier, tool }: Entry, context: Context.Context<unknown>): Tool => ({
  name: tool.name,
  description: tool.description,
  tier,
  readOnly: tool.readOnly,
  writesFiles: tool.writesFiles,
  input: tool.input,
  get parameters() {
    return tool.parameters
  },
  paths: (input) => tool.paths(input),
  access: (input) => tool.access(input),
  forward: (input) => tool.forward(input),
  prepare: (input) =>
    Effect.suspend(() => tool.prepare(input)).pipe(
      Effect.map((prepared) => ({ ...prepared, execute: Effect.provideContext(prepared.execute, context) })),
      Effect.provideContext(context)
    )
})
