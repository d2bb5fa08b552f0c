export { type CodeGraph, type EdgeOptions, type GraphOptions, openGraph, type QueryOptions } from "./CodeGraph.ts"
export type { ReviewOptions } from "./diagnostics/review.ts"
export type { Declaration, Ref } from "./facts/Facts.ts"
export type { FactsBuilder } from "./facts/FactsBuilder.ts"
export type { SyntaxNode } from "./facts/syntax/SyntaxNode.ts"
export type { Source } from "./index/sources/Source.ts"
export type { Language } from "./languages/Language.ts"
export type { ProjectView, Semantics } from "./languages/Semantics.ts"
export type {
  Call,
  Calls,
  Gaps,
  GraphSymbol,
  Impact,
  Mention,
  Page,
  Progress,
  Reached,
  Refreshed,
  Status,
  SymbolSource
} from "./model/answers.ts"
export type { Affected, ChangedSymbol, DiffImpact, FileChange, Problem } from "./model/changes.ts"
export { GraphError } from "./model/GraphError.ts"
export type { SymbolKind } from "./model/SymbolKind.ts"
export type { Architecture, Endpoint, Section } from "./query/architecture/model.ts"
export type { ChangesSince, Mark } from "./query/marks.ts"
export { outlineOf } from "./query/outline.ts"
export type { StructureMatch, StructureMatches, StructureQuery } from "./query/structure/model.ts"
