/** The standard tools for programs that use Promises and have a loop of their own. */
import { Registry, type Tool, type ToolResult, type ToolSpec } from "@mortise/core"
import { Effect } from "effect"
import { checkMethodOptions } from "./checkArguments.ts"
import { checkOptions } from "./checkOptions.ts"
import { layerTools } from "./layers.ts"
import type { ToolsOptions } from "./options.ts"
import { type RunOptions, startRunner } from "./runner.ts"

export interface PromiseTools {
  /**
   * What the standard agent would have in its prompt, sorted by name. The lazy tools are reached through `use_tool`,
   * which is among them. `all` lists those too.
   */
  readonly list: (options?: { readonly all?: boolean }) => Promise<ReadonlyArray<ListedTool>>
  /** Calls take turns. A refused or failed one gives a result with `isError`, which is written for a model. */
  readonly call: (name: string, args: unknown, options?: RunOptions) => Promise<ToolResult>
  /** Interrupts what is running, and ends what commands left in the background. */
  readonly close: () => Promise<void>
}

export interface ListedTool extends ToolSpec {
  readonly readOnly: boolean
  readonly tier: Tool.Tier
}

export const createTools = async (options: ToolsOptions = {}): Promise<PromiseTools> => {
  checkOptions(options)
  const { callTool, close, perform } = await startRunner(layerTools(options), "The tools were closed.")
  const list = Effect.fnUntraced(function*(all: boolean) {
    const registry = yield* Registry
    if (all) yield* registry.ready()
    return registry.list()
      .filter(({ tier }) => all || tier !== "lazy")
      .map(({ description, name, parameters, readOnly, tier }) => ({ name, description, parameters, readOnly, tier }))
  })
  return {
    async list(listOptions) {
      checkMethodOptions("list", listOptions)
      return perform(list(listOptions?.all ?? false))
    },
    call: callTool,
    close
  }
}
