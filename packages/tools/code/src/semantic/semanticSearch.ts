/** The tool, and the layer that gives it a memory and embeddings. All the rest loads on first use. */
import { type CallError, Tool, type Workspace } from "@mortise/core"
import { Context, Effect, Layer, Schema, Scope } from "effect"
import type { Embeddings } from "./contracts.ts"

const Input = Schema.Struct({
  query: Schema.String.check(Schema.isPattern(/\S/), Schema.isMaxLength(1000))
    .annotate({ description: "What the code does, in plain words" }),
  path: Schema.optionalKey(Schema.String.annotate({ description: "Only this folder or file" })),
  limit: Schema.optionalKey(
    Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 100 })).annotate({ description: "Default 10" })
  )
})

export type Search = (input: typeof Input.Type) => Effect.Effect<string, CallError, Workspace>

export interface SearchOptions {
  /** Runs at the first search. Without it, ranking is by keywords. */
  readonly embeddings?: Effect.Effect<Embeddings, never, Scope.Scope> | undefined
  /** How long a call may spend on new files, and then again on embedding. 8000 unless given. */
  readonly budgetMs?: number | undefined
}

const open = (options: SearchOptions) =>
  Effect.flatMap(Effect.promise(() => import("./search.ts")), ({ makeSearch }) => makeSearch(options))

/** Without the layer, each search starts from nothing. */
const Searcher = Context.Reference<Search>("@mortise/tools-code/Searcher", {
  defaultValue: () => (input) => Effect.scoped(Effect.flatMap(open({}), (search) => search(input)))
})

export const layerSemanticSearch = (options: SearchOptions = {}): Layer.Layer<never> =>
  Layer.effect(
    Searcher,
    Effect.gen(function*() {
      const opened = yield* Effect.cached(Scope.provide(open(options), yield* Effect.scope))
      return (input) => Effect.flatMap(Effect.uninterruptible(opened), (search) => search(input))
    })
  )

export const semanticSearch = Tool.make({
  name: "semantic_search",
  kind: "search",
  readOnly: true,
  description:
    "Find code by what it does, when you do not know its name. Gives functions, classes and other symbols, best first. For exact text, use grep.",
  input: Input,
  paths: ({ path }) => [path],
  run: (input) => Effect.flatMap(Searcher, (search) => search(input))
})
