/** Changes to files, and what the graph says of them. */
import type { Gaps, GraphSymbol, Page } from "./answers.ts"
import type { Confidence } from "./confidence.ts"

/** A file as it was before a change, which has been made by now. A rename is two of these. */
export interface FileChange {
  readonly path: string
  /** Undefined for a new file. */
  readonly before: string | Uint8Array | undefined
}

export interface ChangedSymbol {
  /** As it was, if it is removed. */
  readonly symbol: GraphSymbol
  readonly change: "added" | "modified" | "removed"
}

export type Reason = "calls" | "dispatch" | "references" | "imports" | "extends" | "implements" | "holds" | "loads"

export interface Affected {
  readonly symbol: GraphSymbol
  readonly depth: number
  /** That of the weakest edge on the way. */
  readonly confidence: Confidence
  /** How it depends on the next symbol, and that on the next, down to a changed one. */
  readonly path: ReadonlyArray<{ readonly reason: Reason; readonly id: string }>
}

export interface DiffImpact extends Page<Affected>, Gaps {
  readonly changed: ReadonlyArray<ChangedSymbol>
  /** The nearest symbol of each test file that is reached, at any depth. */
  readonly tests: ReadonlyArray<Affected>
  /** How many test files the project has. */
  readonly allTests: number
  /** Changed files that are not indexed source, so that their effect is unknown. */
  readonly unfollowed: ReadonlyArray<string>
  /** False if the walk stopped at its limit. */
  readonly complete: boolean
}

/** Something that a change broke. */
export interface Problem {
  /**
   * A "consequence" follows from the other problems, and goes away with them. "unchecked" is no breakage, and has no
   * file: it comes at the end of a list, and its message says what could not be checked.
   */
  readonly kind: "syntax" | "missing" | "arguments" | "type" | "consequence" | "unchecked"
  readonly file: string
  /** 0 if it is not known. */
  readonly line: number
  readonly message: string
  /** On what is unchecked only because the index was not asked, or did not answer in time. */
  readonly isPending?: true
}
