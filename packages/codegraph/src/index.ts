export type { Architecture, Endpoint, Section } from "./architecture/model.ts"
export type { ChangesSince, Mark } from "./changes/marks.ts"
export type { Affected, ChangedSymbol, DiffImpact, FileChange, Problem } from "./changes/model.ts"
export type { ReviewOptions } from "./changes/review.ts"
export { type CodeGraph, type EdgeOptions, type GraphOptions, openGraph, type QueryOptions } from "./CodeGraph.ts"
export { GraphError } from "./errors.ts"
export type { Declaration, Ref, SymbolKind } from "./facts/Facts.ts"
export type { FactsBuilder } from "./facts/FactsBuilder.ts"
export type { Language, ProjectView, Semantics } from "./languages/Language.ts"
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
} from "./model.ts"
export { outlineOf } from "./outline.ts"
export type { Source } from "./sources/Source.ts"
export type { StructureMatch, StructureMatches, StructureQuery } from "./structure/model.ts"
export type { SyntaxNode } from "./syntax/SyntaxNode.ts"
