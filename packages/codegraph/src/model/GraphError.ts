import type { GraphSymbol } from "./answers.ts"

/** Every failure that a caller can expect. The message says what to do next. */
export class GraphError extends Error {
  override readonly name = "GraphError"
  readonly _tag = "GraphError"
  readonly reason: "unknown" | "ambiguous" | "invalid" | "storage"
  /** For "ambiguous", the symbols that fit. For "unknown", some with similar names. */
  readonly candidates: ReadonlyArray<GraphSymbol>

  constructor(reason: GraphError["reason"], message: string, candidates: ReadonlyArray<GraphSymbol> = []) {
    super(message)
    this.reason = reason
    this.candidates = candidates
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
