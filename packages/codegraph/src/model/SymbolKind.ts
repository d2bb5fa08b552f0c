export const SYMBOL_KINDS = [
  "function",
  "method",
  "constructor",
  "class",
  "interface",
  "type",
  "enum",
  "namespace",
  "variable",
  "field",
  "module"
] as const
export type SymbolKind = (typeof SYMBOL_KINDS)[number]
