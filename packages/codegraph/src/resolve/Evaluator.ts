/**
 * What the rules of resolution may ask of the evaluator that runs them. Evaluation is recursive: a call needs its callee's
 * members, and a member may be the result of a call. Each rule recurses through this interface, and so imports no rule
 * that imports it. `TermEvaluator` implements it.
 */
import type { Ref } from "../facts/Facts.ts"
import type { Lookups } from "./Project.ts"
import type { Declared, Env, LoadedFile, Value } from "./Value.ts"

export interface Evaluator {
  readonly project: Lookups
  /** The cache of `lineageOf`. */
  readonly lineages: Map<Declared, ReadonlyArray<Value>>
  /** What a term of a file stands for. It is unknown if there is no such term, or if the term leads back to itself. */
  value(file: LoadedFile, ref: Ref | undefined): Value
  valuesOf(file: LoadedFile, refs?: ReadonlyArray<Ref>): Array<Value>
  /** `memberOf`, for the modules that `members.ts` imports. */
  member(from: LoadedFile, value: Value, name: string): Value | undefined
  /** `inheritsFrom`, for the modules that `lineage.ts` imports. */
  inherits(value: Value, type: Value): boolean
  /**
   * Caches an answer that many files need. A fresh evaluator computes it and may not read this cache, so the answer
   * does not depend on which file asked first. That fresh evaluator gets undefined here.
   */
  shared<A>(key: string, compute: (evaluator: Evaluator) => A): A | undefined
  /** Gives unknown once evaluation is too deep or too long. Every recursion that source text can drive goes through here. */
  bounded(compute: () => Value): Value
  /** Pairs a declaration's type parameters with arguments. */
  bind(declared: Declared, typeArgs: ReadonlyArray<Value>): Env | undefined
  /** From the name of a type to a value of it. */
  instantiate(name: Value, typeArgs: ReadonlyArray<Value>): Value
}
