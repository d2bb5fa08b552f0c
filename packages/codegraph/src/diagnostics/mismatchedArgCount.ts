/** How many arguments a call may have, where that is certain. */
import type { Evaluator } from "../resolve/Evaluator.ts"
import { memberOf } from "../resolve/members.ts"
import { ownMember } from "../resolve/ownMembers.ts"
import { isCertain } from "../resolve/resolveFile.ts"
import { alternatives, type LoadedFile, type Value } from "../resolve/Value.ts"
import { onlyForm } from "./declaredTypes.ts"

import type { Reference } from "./references.ts"

/** `most` is -1 where there is no limit. */
export type Arity = readonly [least: number, most: number]

export const describeArity = ([least, most]: Arity): string => {
  if (most === -1) return `at least ${least}`
  return least === most ? String(least) : `${least} to ${most}`
}

/** Undefined unless the call has a known count and goes to functions of the project, which have one form between them. */
export const arityOf = (evaluator: Evaluator, file: LoadedFile, { count, ref }: Reference): Arity | undefined => {
  const callee = evaluator.value(file, ref)
  if (count === -1 || !isCertain(evaluator, file, ref, callee)) return undefined
  const term = file.terms[ref]
  const receiver = term?.[0] === "member" ? evaluator.value(file, term[1]) : undefined
  if (file.semantics.hasUnboundMethods && (callee.origin || receiver?.kind === "class")) return undefined

  const called = functionBehind(evaluator, file, callee)
  if (!called) return undefined
  // The receiver may have been narrowed to any one of its types.
  const candidates = receiver?.kind === "union" ? alternatives(called) : [called]
  const [first, ...others] = candidates.map((each) => onlyForm(each)?.takes)
  return others.every((each) => each?.join() === first?.join()) ? first : undefined
}

/** A class's constructor, or else the callee itself. */
const functionBehind = (evaluator: Evaluator, file: LoadedFile, callee: Value): Value | undefined => {
  if (callee.kind !== "class" || callee.of.kind !== "instance") return callee
  const { constructorName = "", generatesConstructors } = file.semantics
  return generatesConstructors
    ? ownMember(evaluator, file, callee.of.declared, constructorName)
    : memberOf(evaluator, file, callee.of, constructorName)
}
