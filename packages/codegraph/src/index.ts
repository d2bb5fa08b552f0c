export { type CodeGraph, type EdgeOptions, type GraphOptions, openGraph, type QueryOptions } from "./CodeGraph.ts"
export { GraphError } from "./errors.ts"
export type {
  Call,
  Calls,
  GraphSymbol,
  Impact,
  Page,
  Progress,
  Reached,
  Refreshed,
  Status,
  SymbolSource
} from "./model.ts"
export type { Source } from "./sources/Source.ts"
