/** The report on a set of changes, as JSON data. Paths start at the root, and lines are those after the changes. */
import type { GraphSymbol } from "./answers.ts"
import type { DiffImpact, Problem, Reason } from "./changes.ts"

/** Each list is whole, and has what matters most first. */
export interface Report {
  /** Set if the changes were read from git. */
  readonly range?: Range
  readonly files: ReadonlyArray<ChangedFile>
  /** What is sure to be broken. */
  readonly broken: ReadonlyArray<Problem>
  readonly signatures: ReadonlyArray<SignatureChange>
  /** The new and changed functions that no test is seen to reach. Empty in a project with no tests. */
  readonly untested: ReadonlyArray<GraphSymbol>
  readonly dependents: ReadonlyArray<Dependent>
  /** The test files to run, nearest first. */
  readonly tests: ReadonlyArray<string>
  /** Those of them that are seen to reach the change, with no guess on the way. */
  readonly nearTests: ReadonlyArray<string>
  /** Why some of them are chosen although nothing is seen to lead to them, as sentences. */
  readonly whyMoreTests: ReadonlyArray<string>
  /** How many test files the project has. */
  readonly allTests: number
  /** What was not checked, as sentences. */
  readonly unchecked: ReadonlyArray<string>
  /** If it was asked for, and a file has changed. */
  readonly impact?: DiffImpact
}

export interface Range {
  /** As it was written. */
  readonly text: string
  /** The earlier commit. Absent before the first. */
  readonly base?: string
  /** The later one. Absent for the working tree. */
  readonly end?: string
  /** Where the root lies in its repository: "", or a path that ends with "/". */
  readonly folder: string
}

export interface ChangedFile {
  readonly path: string
  readonly change: "added" | "modified" | "deleted"
}

/** Of a symbol that was exported. */
export interface SignatureChange {
  /** A `widened` one has only gained optional parameters. A `hidden` one is still there, but no longer exported. */
  readonly change: "removed" | "hidden" | "renamed" | "changed" | "moved" | "widened"
  /** As it is now or, if it is removed, as it was. */
  readonly symbol: GraphSymbol
  /** The id that it had, if it is renamed or moved. */
  readonly from?: string
  /** The declaration without its body, on one line. */
  readonly before: string
  readonly after?: string
}

/** A symbol that has not changed itself, and directly uses one that has. */
export interface Dependent {
  readonly symbol: GraphSymbol
  readonly reason: Reason
  /** The id of the changed symbol. */
  readonly uses: string
  readonly usesChangedSignature: boolean
  readonly isTested: boolean
  /** How many symbols depend on it in turn, tests aside. */
  readonly users: number
}
