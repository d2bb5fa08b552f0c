import type { GraphSymbol } from "./answers.ts"

/** Every failure that a caller can expect. The message says what to do next. */
export class GraphError extends Error {
  override readonly name = "GraphError"
  readonly _tag = "GraphError"
  /** "installation" says that a file of the package itself, or of one that it needs, is missing or broken. */
  readonly reason: "unknown" | "ambiguous" | "invalid" | "storage" | "installation"
  /** For "ambiguous", the symbols that fit. For "unknown", some with similar names. */
  readonly candidates: ReadonlyArray<GraphSymbol>

  constructor(reason: GraphError["reason"], message: string, candidates: ReadonlyArray<GraphSymbol> = []) {
    super(message)
    this.reason = reason
    this.candidates = candidates
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** `part` is what did not load, as in "its parser". */
export const notInstalled = (part: string, cause: unknown): GraphError => {
  const [why] = messageOf(cause).split("\n")
  return new GraphError(
    "installation",
    `The code graph cannot load ${part} (${why}). Install it again or, if it is bundled, follow "Bundling" in the README of @mortise/codegraph.`
  )
}
