/** The tools of one agent, bound to the services that they need. It holds them; the dispatcher calls them. */
import { Context, Effect, Layer, Result } from "effect"
import { ToolFailure } from "../errors.ts"
import type { Decision } from "../session/Event.ts"
import { clip } from "../text/truncate.ts"
import { nearest } from "../text/words.ts"
import { compare } from "../workspace/paths.ts"
import { Workspace, type WorkspaceError } from "../workspace/Workspace.ts"
import { LiveOutput } from "./LiveOutput.ts"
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
            // A sub-agent's registry is built inside a call, whose place for output is not that of its own calls.
            Context.omit(LiveOutput)(context) as Context.Context<unknown>,
            tools.map((tool) => ({
              tool,
              tier: tool.tier === "lazy" && options.load?.(tool.name) ? "profile" : tool.tier
            })),
            options
          )
      )
    )
}

export declare namespace Registry {
  /** Tools that come and go during a session, as an MCP server's do. They stay lazy, so no prefix depends on them. */
  interface Source {
    /** The names of its tools, and of no other source's, begin with this. */
    readonly prefix: string
    tools(): ReadonlyMap<string, Tool>
    /** Waits, for a bounded time, until its tools are known. It tries harder if one of them is `wanted` by name. */
    ready(wanted: boolean): Effect.Effect<void>
    /** Why its tools are not known, if they are not. */
    problem(): string | undefined
    /** A few lines for the model, however many tools are on offer. */
    describe(offered: ReadonlyArray<string>): string
  }
}

export interface RegistryService {
  /** The workspace that the tools act on. */
  readonly workspace: Workspace["Service"]
  /** Sorted by name. */
  list(tier?: Tier): ReadonlyArray<Tool>
  /** Of all its own tools, withheld ones too, but not of its sources'. */
  names(): ReadonlyArray<string>
  /** A miss names the nearest tools, or says why this one is withheld. */
  find(name: string): Result.Result<Tool, ToolFailure>
  /** Adds a tool, in its own tier unless one is given. It shadows an earlier tool of that name. */
  register(tool: Tool<Workspace | Registry>, options?: { readonly tier?: Tier }): void
  attach(source: Registry.Source): void
  /** Waits for the source that would have the tool of this name, or without a name for every source. */
  ready(name?: string): Effect.Effect<void>
  /** What the sources have on offer now, for the model. Empty without any. */
  describeSources(): string
  /** Why some sources' tools are not listed. */
  problems(): ReadonlyArray<string>
  /** Whether a tool of this name would be a source's. */
  isAttached(name: string): boolean
  /** A copy with only the named tools. */
  subset(names: ReadonlyArray<string>): RegistryService
  /** A copy whose tools act on another root. */
  withRoot(root: string): Effect.Effect<RegistryService, WorkspaceError>
}

export interface RegistryOptions {
  /** Picks the lazy tools that join the `profile` tier. */
  readonly load?: (name: string) => boolean
  readonly withhold?: Withhold
}

/** Refuses the tools that are not on offer. Such a tool is not listed, and calling it gives that reason. */
export type Withhold = (tool: Tool<unknown>) => Pick<Decision, "by" | "reason"> | undefined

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

/** The tool may yet come, from a source that is not ready. */
export class ToolMissing extends ToolFailure {
  readonly tool: string

  constructor(tool: string, hint: string) {
    super({ message: `There is no tool named "${clip(tool, 100)}". ${hint}` })
    this.tool = tool
  }
}

interface Entry {
  readonly tool: Tool<unknown>
  readonly tier: Tier
}

const make = (
  services: Context.Context<unknown>,
  initial: ReadonlyArray<Entry>,
  options: RegistryOptions,
  sources: Array<Registry.Source> = []
): Registry["Service"] => {
  const entries = new Map<string, Entry & { readonly bound: Tool }>()
  const workspace = Context.get(services, Workspace)
  const sourceOf = (name: string) => sources.find(({ prefix }) => name.startsWith(prefix))
  const lookUp = (name: string) => entries.get(name)?.bound ?? sourceOf(name)?.tools().get(name)
  const attached = (source: Registry.Source) => [...source.tools().values()].filter(({ name }) => !entries.has(name))
  const isOffered = (tool: Tool) => options.withhold?.(tool) === undefined

  const self = Registry.of({
    workspace,
    list: (tier) =>
      [...Array.from(entries.values(), (entry) => entry.bound), ...sources.flatMap(attached)]
        .filter((tool) => (tier === undefined || tool.tier === tier) && isOffered(tool))
        .sort((a, b) => compare(a.name, b.name)),
    names: () => [...entries.keys()],
    find(name) {
      const tool = lookUp(name)
      const withheld = tool && options.withhold?.(tool)
      if (tool) return withheld ? Result.fail(new ToolWithheld(name, withheld)) : Result.succeed(tool)
      const similar = nearest(name, self.list().map((known) => known.name), 3)
      const hint = similar.length > 0 ? `The nearest are ${similar.join(", ")}.` : "There are no tools."
      return Result.fail(new ToolMissing(name, sourceOf(name)?.problem() ?? hint))
    },
    register: (tool, { tier = tool.tier } = {}) => add({ tool, tier }),
    attach: (source) => void sources.push(source),
    ready: (name) =>
      name === undefined
        ? Effect.forEach(sources, (source) => source.ready(false), { concurrency: "unbounded", discard: true })
        : (lookUp(name) ? undefined : sourceOf(name)?.ready(true)) ?? Effect.void,
    describeSources: () =>
      sources.flatMap((source) => {
        const offered = attached(source).filter(isOffered).map(({ name }) => name)
        return offered.length > 0 || source.problem() ? [source.describe(offered)] : []
      }).join("\n"),
    problems: () => sources.flatMap((source) => source.problem() ?? []),
    isAttached: (name) => !entries.has(name) && sourceOf(name) !== undefined,
    subset(names) {
      const all = [...entries.values(), ...sources.flatMap(attached).map((tool) => ({ tool, tier: tool.tier }))]
      return make(services, all.filter(({ tool }) => names.includes(tool.name)), options)
    },
    withRoot: (root) =>
      Effect.map(
        workspace.at(root),
        (moved) => make(Context.add(services, Workspace, moved), [...entries.values()], options, [...sources])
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
  online: tool.online,
  resumable: tool.resumable,
  kind: tool.kind,
  input: tool.input,
  get parameters() {
    return tool.parameters
  },
  title: (input) => tool.title(input),
  loads: (input) => tool.loads(input),
  paths: (input) => tool.paths(input),
  access: (input) => tool.access(input),
  forward: (input) => tool.forward(input),
  prepare: (input) =>
    Effect.suspend(() => tool.prepare(input)).pipe(
      Effect.map((prepared) => ({ ...prepared, execute: Effect.provideContext(prepared.execute, context) })),
      Effect.provideContext(context)
    )
})
