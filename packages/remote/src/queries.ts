/**
 * All that a client can read of a project: its tools, its files and its code graph. Input and result are plain JSON,
 * since in a fleet the worker that has the files answers.
 */
import type { GraphError } from "@mortise/codegraph"
import type { CodeGraphService } from "@mortise/codegraph/effect"
import { readEffort, Registry, type Sandbox, Workspace } from "@mortise/core"
import { layerTools } from "@mortise/sdk"
import { Graphs, impactSince } from "@mortise/tools-code"
import { Effect, Result } from "effect"
import * as Path from "node:path"
import { listCommands } from "./commands.ts"
import { focus, steadily } from "./explorer.ts"
import { filesVersion } from "./filesVersion.ts"
import { findFiles } from "./findFiles.ts"
import { describeModel, listModels } from "./models.ts"
import { isPrivate, readSource } from "./readSource.ts"
import { listRecoverable } from "./recovery.ts"
import { asProblem } from "./refusals.ts"
import { previewRename } from "./rename.ts"
import { diffSince, factsSince } from "./review/sinceRef.ts"
import type * as E from "./schemas/explorer.ts"
import type { Problem } from "./schemas/problems.ts"
import type * as P from "./schemas/project.ts"
import { Setup } from "./Setup.ts"

export type Reading = Graphs | Workspace | Sandbox | Setup

const whole = <A>(items: ReadonlyArray<A>) => ({ items, total: items.length })

const describeProject = Effect.gen(function*() {
  const { limits, model, options } = yield* Setup
  const { root } = yield* Workspace
  const contextWindow = options.contextWindow ??
    (yield* Result.getOrUndefined(model)?.contextWindow ?? Effect.undefined)
  return {
    name: Path.basename(root),
    root,
    ...Result.isSuccess(model) ? { model: model.success.id } : { model: null, noModel: model.failure },
    ...(contextWindow !== undefined && { contextWindow }),
    effort: Result.getOrElse(readEffort(options.defaultEffort ?? "auto"), () => "auto" as const),
    profile: options.profile ?? "standard",
    limits: { ...limits }
  }
})

const listTools = Setup.use(({ options }) =>
  Effect.provide(
    Registry.useSync((registry) => whole(registry.list())),
    layerTools({ ...options, sandbox: { mode: "off" } })
  )
)

const ofGraph = <A>(query: (graph: CodeGraphService) => Effect.Effect<A, GraphError>) =>
  asProblem(Graphs.use((graphs) => Effect.flatMap(graphs.current, query)))

interface OfSymbol {
  readonly symbol: string
  readonly limit?: number
  readonly depth?: number
  readonly confidence?: typeof P.Confidence.Type
}

const QUERIES = {
  project: (_input: object) => describeProject,
  tools: (_input: object) => asProblem(listTools),
  models: (_input: object) => listModels,
  model: ({ id }: { readonly id: string }) => describeModel(id),
  commands: (_input: object) => listCommands,
  files: (input: { readonly query: string; readonly limit?: number }) => asProblem(findFiles(input, isPrivate)),
  source: ({ path }: { readonly path: string }) => asProblem(readSource(path)),
  recoverable: listRecoverable,
  version: (_input: object) => filesVersion,
  status: (_input: object) => ofGraph((graph) => graph.status()),
  search: (input: { readonly query: string; readonly kind?: typeof P.SymbolKind.Type; readonly limit?: number }) =>
    ofGraph((graph) => graph.search(input.query, input)),
  node: (input: OfSymbol) => ofGraph<typeof P.SymbolSource.Type>((graph) => graph.node(input.symbol, input)),
  outline: ({ path }: { readonly path: string }) => ofGraph((graph) => Effect.map(graph.outline(path), whole)),
  architecture: ({ section }: { readonly section?: typeof P.Section.Type }) =>
    ofGraph((graph) => graph.architecture(section)),
  focus,
  explore: (input: typeof E.ExploreQuestion.Type) => steadily((graph) => graph.explore(input.query, input)),
  modules: ({ path }: { readonly path?: string }) => ofGraph((graph) => graph.modules(path)),
  dependency: (input: { readonly from: string; readonly to: string; readonly limit?: number }) =>
    steadily((graph) => graph.dependencyLines(input.from, input.to, input)),
  previewRename,
  callers: (input: OfSymbol) => ofGraph((graph) => graph.callers(input.symbol, input)),
  callees: (input: OfSymbol) => ofGraph((graph) => graph.callees(input.symbol, input)),
  references: (input: OfSymbol) => ofGraph((graph) => graph.references(input.symbol, input)),
  impact: (input: OfSymbol) => ofGraph<typeof P.Impact.Type>((graph) => graph.impact(input.symbol, input)),
  diff: diffSince,
  facts: factsSince,
  changes: (input: { readonly ref?: string; readonly limit?: number; readonly depth?: number }) =>
    asProblem(impactSince(input.ref ?? "HEAD", input))
}

export type Query = keyof typeof QUERIES
export type QuestionOf<Name extends Query> = Parameters<typeof QUERIES[Name]>[0]
export type AnswerOf<Name extends Query> = Effect.Success<ReturnType<typeof QUERIES[Name]>>

type Queries = {
  readonly [Name in Query]: (input: QuestionOf<Name>) => Effect.Effect<AnswerOf<Name>, Problem, Reading>
}

export const query = <Name extends Query>(
  name: Name,
  input: QuestionOf<Name>
): Effect.Effect<AnswerOf<Name>, Problem, Reading> => {
  const queries: Queries = QUERIES
  return Effect.suspend(() => queries[name](input))
}
