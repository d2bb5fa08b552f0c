/** Declarations that a compiler rejects for being at odds with another: an overload, an interface or a base class. */
import type { Problem } from "../model/changes.ts"
import { count } from "../model/count.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { asInstanceOf } from "../resolve/lineage.ts"
import { memberOf } from "../resolve/members.ts"
import { membersOf } from "../resolve/ownMembers.ts"
import type { Bound, Declared, LoadedFile, Value } from "../resolve/Value.ts"
import {
  abstractNames,
  declarationAt,
  isBuiltInMember,
  isClosed,
  isInheritable,
  isMerged,
  onlyForm,
  plainType,
  shortfall
} from "./declaredTypes.ts"
import { parameterMismatch } from "./disjointTypes.ts"

export interface Incompatibility {
  /** The same before and after a change. */
  readonly id: string
  /** The symbol to mend. */
  readonly key: number
  readonly kind: Problem["kind"]
  /** What follows the symbol's name. */
  readonly message: string
}

export const incompatibleDeclarationsIn = (evaluator: Evaluator, file: LoadedFile): Array<Incompatibility> =>
  !file.semantics.checksForms ? [] : file.terms.flatMap((term) => {
    const declared = term[0] === "declaration" ? term[1] as Declared : undefined
    if (declared?.key === undefined) return []
    return declared.kind === "class" ? withSupertypes(evaluator, declared) : withOverloads(evaluator, declared)
  })

/** `within` is the class of a method. */
const parameterConflicts = (
  evaluator: Evaluator,
  own: Declared,
  other: Bound,
  whose: string,
  within?: Declared
): Array<Incompatibility> => {
  const short = shortfall(own, other.declared)
  const mismatch = !short && parameterMismatch(evaluator, { kind: "function", declared: own }, other, whose, within)
  const message = short
    ? `needs ${count(short.needs, "argument")}, but ${whose} takes ${short.gets}`
    : mismatch
  return own.key === undefined || !message
    ? []
    : [{ id: `${own.key} ${whose}`, key: own.key, kind: "arguments", message }]
}

const withOverloads = (evaluator: Evaluator, declared: Declared): Array<Incompatibility> => {
  const { fault, file, key = 0, overloads = [] } = declared
  if (fault) return [{ id: `${key} ${fault}`, key, kind: "syntax", message: fault }]
  const forms = overloads.flatMap((ref) => declarationAt(file, ref) ?? [])
  // Where there is no implementation, the first form stands for them all.
  if (forms.includes(declared)) return []
  return forms.flatMap((form) =>
    parameterConflicts(evaluator, declared, { kind: "function", declared: form }, "one of its overloads")
  ).slice(0, 1)
}

const withSupertypes = (evaluator: Evaluator, declared: Declared): Array<Incompatibility> => {
  const { file, key = 0 } = declared
  // An interface of the same name adds to a class what is not in its lineage.
  if (isMerged(declared)) return []
  const member = (of: Value, called: string) => memberOf(evaluator, file, of, called)
  const bases = (declared.bases ?? []).map((ref) => plainType(evaluator, file, ref))
  const interfaces = (declared.implements ?? []).map((ref) => plainType(evaluator, file, ref))
  const supertypes = [...bases, ...interfaces].filter((each) => each !== undefined)

  const self: Bound = { kind: "instance", declared }
  const badOverrides = [...membersOf(declared)].flatMap(([called, [ref = 0, ...more]]): Array<Incompatibility> => {
    const own = declarationAt(file, ref)
    if (own?.key === undefined || more.length > 0 || !isInheritable(file, called)) return []
    if (own.overrides && bases.every((base) => base && isClosed(evaluator, base) && !member(base, called))) {
      const message = "is marked as an override, but no base has it"
      return [{ id: `${own.key} overrides`, key: own.key, kind: "missing", message }]
    }
    if (!onlyForm(evaluator.value(file, ref))) return []
    return supertypes.flatMap((base) => {
      const other = member(asInstanceOf(evaluator, self, base.declared) ?? base, called)
      return other?.kind === "function" && onlyForm(other)
        ? parameterConflicts(evaluator, own, other, "the method that it overrides", declared)
        : []
    })
  })

  // An abstract class may leave a base's members open, but has to declare those of its interfaces.
  const owed = (declared.abstract ? interfaces : [...bases, ...interfaces]).flatMap((type) =>
    type ? abstractNames(evaluator, type) : []
  )
  const inherited = declared.abstract ? [] : abstractNames(evaluator, self)
  const lacking = !isClosed(evaluator, self) ?
    [] :
    [...new Set(owed)].filter((called) =>
      isInheritable(file, called) && !isBuiltInMember(file, called) &&
      (!member(self, called) || inherited.includes(called))
    )
  return [
    ...badOverrides,
    ...lacking.map((called): Incompatibility => ({
      id: `${key} ${called}`,
      key,
      kind: "missing",
      message: `has to implement ${called}, but does not`
    }))
  ]
}
