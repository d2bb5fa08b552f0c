/** The code graph for a tool that uses Promises. */
import type { CodeGraph } from "@mortise/codegraph"
import { Workspace } from "@mortise/core"
import { Graphs } from "@mortise/tools-code"
import { Effect, Option } from "effect"

/** It is the session's own, and closes with it. */
export type ToolGraph = Omit<CodeGraph, "close">

/** Gives a function that opens the graph of the calling agent's workspace. */
export const graphOpener = Effect.gen(function*() {
  const workspace = yield* Workspace
  const graphs = yield* Effect.serviceOption(Graphs)
  return async (): Promise<ToolGraph> => {
    if (Option.isNone(graphs)) throw new Error("This agent has no code graph. Assemble it with code().")
    const service = await Effect.runPromise(Effect.provideService(graphs.value.current, Workspace, workspace))
    const methods = Object.entries<(...args: Array<never>) => Effect.Effect<unknown, unknown>>(service)
    const promised = methods.map((
      [name, method]
    ) => [name, (...args: Array<never>) => Effect.runPromise(method(...args))])
    // The service has these same methods, as effects.
    return Object.fromEntries(promised) as ToolGraph
  }
})
