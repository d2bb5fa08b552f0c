/** The graph as an Effect service. */
import { Context, Effect, Layer, type Scope } from "effect"
import type { CodeGraph as PromiseGraph, GraphOptions } from "./api.ts"
import { GraphError } from "./model/GraphError.ts"

export { GraphError }

/** The methods of the Promise API, as effects. */
export type CodeGraphService = {
  readonly [Name in Exclude<keyof PromiseGraph, "close">]: (
    ...args: Parameters<PromiseGraph[Name]>
  ) => Effect.Effect<Awaited<ReturnType<PromiseGraph[Name]>>, GraphError>
}

export class CodeGraph extends Context.Service<CodeGraph, CodeGraphService>()("@mortise/codegraph/CodeGraph") {
  /** The graph closes with the scope. An interrupted query lets its refresh run on, for the next one. */
  static readonly open = (options: GraphOptions = {}): Effect.Effect<CodeGraphService, GraphError, Scope.Scope> =>
    Effect.acquireRelease(
      attempt(async () => (await import("./CodeGraph.ts")).openGraph(options)),
      (graph) => Effect.promise(graph.close)
    ).pipe(Effect.map((graph) => ({
      explore: lift(graph.explore),
      search: lift(graph.search),
      symbols: lift(graph.symbols),
      node: lift(graph.node),
      callers: lift(graph.callers),
      callees: lift(graph.callees),
      mentions: lift(graph.mentions),
      references: lift(graph.references),
      rename: lift(graph.rename),
      changeSignature: lift(graph.changeSignature),
      moveSymbol: lift(graph.moveSymbol),
      mendImports: lift(graph.mendImports),
      replaceStructure: lift(graph.replaceStructure),
      impact: lift(graph.impact),
      diffImpact: lift(graph.diffImpact),
      recordTests: lift(graph.recordTests),
      review: lift(graph.review),
      report: lift(graph.report),
      mark: lift(graph.mark),
      changesSince: lift(graph.changesSince),
      covers: lift(graph.covers),
      locate: lift(graph.locate),
      outline: lift(graph.outline),
      imports: lift(graph.imports),
      importers: lift(graph.importers),
      structure: lift(graph.structure),
      architecture: lift(graph.architecture),
      modules: lift(graph.modules),
      dependencyLines: lift(graph.dependencyLines),
      revision: lift(graph.revision),
      status: lift(graph.status),
      export: lift(graph.export),
      refresh: lift(graph.refresh)
    })))

  static readonly layer = (options: GraphOptions = {}): Layer.Layer<CodeGraph, GraphError> =>
    Layer.effect(CodeGraph, CodeGraph.open(options))
}

/** Anything but a `GraphError` is a bug, and stays a defect. */
const attempt = <A>(run: () => Promise<A>): Effect.Effect<A, GraphError> =>
  Effect.catch(
    Effect.tryPromise({ try: run, catch: (error) => error }),
    (error) => (error instanceof GraphError ? Effect.fail(error) : Effect.die(error))
  )

const lift = <Args extends ReadonlyArray<unknown>, A>(method: (...args: Args) => Promise<A>) => (...args: Args) =>
  attempt(() => method(...args))
