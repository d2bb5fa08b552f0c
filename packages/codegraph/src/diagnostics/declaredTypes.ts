/** What is known for certain of a function's parameters and of a type's members. */
import { TYPE_PREFIX } from "../facts/bindings.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { lineageOf } from "../resolve/lineage.ts"
import { membersOf } from "../resolve/ownMembers.ts"
import type { Bound, Declared, LoadedFile, Value } from "../resolve/Value.ts"

export const isDynamic = ({ path, semantics }: LoadedFile): boolean => semantics.isDynamicallyTyped?.(path) ?? false

/** Whether every object, or every value of another sort, has a member with no declaration. */
export const isBuiltInMember = ({ semantics }: LoadedFile, name: string, sort = "object"): boolean =>
  semantics.hasBuiltInMember?.(sort, name) ?? false

/** Whether a file declares a type more than once, so that each declaration lists only some of its members. */
export const isMerged = ({ file, name }: Declared): boolean => (file.names.get(TYPE_PREFIX + name)?.length ?? 0) > 1

/** Defined if `own` needs more arguments than a call of `other` can have. */
export const shortfall = (own: Declared | undefined, other: Declared | undefined) => {
  if (!own?.takes || !other?.takes) return undefined
  const [needs] = own.takes
  const [, gets] = other.takes
  return gets === -1 || needs <= gets ? undefined : { needs, gets }
}

/** The form of a function that has only one. */
export const onlyForm = (value: Value | undefined): Declared | undefined => {
  if (value?.kind !== "function" || value.declared.file.isPrelude) return undefined
  const { file, overloads = [] } = value.declared
  return overloads.every((ref) => file.terms[ref]?.[1] === value.declared) ? value.declared : undefined
}

export const declarationAt = (file: LoadedFile, ref: number): Declared | undefined => {
  const term = file.terms[ref]
  return term?.[0] === "declaration" ? term[1] as Declared : undefined
}

/** `most` is -1 where there is no limit. */
export const fitsCount = (count: number, [least, most]: readonly [number, number]): boolean =>
  count >= least && (most === -1 || count <= most)

/** Whether a type parameter has neither a bound nor a default. */
export const isUnbounded = (parameter: Declared | undefined): boolean => {
  const bounds = parameter?.file.terms[parameter.value ?? 0]
  return bounds?.[0] === "first" && bounds[1].length === 0
}

/** Not a constructor, nor a static, private or computed member. */
export const isInheritable = ({ semantics }: LoadedFile, name: string): boolean =>
  /^[\p{L}_][\p{L}\d_$]*$/u.test(name) && name !== semantics.constructorName

/** A supertype that is written as the name of a class or interface. An alias may stand for only a part of one. */
export const plainType = (evaluator: Evaluator, file: LoadedFile, ref: number): Bound | undefined => {
  const term = file.terms[ref]
  if (term?.[0] === "first") return plainType(evaluator, file, term[1][0] ?? 0)
  const name = term?.[0] === "type" ? evaluator.value(file, term[1]) : undefined
  const declared = name?.kind === "class" && !name.origin ? name.generic : undefined
  return declared?.kind === "class" && !declared.file.isPrelude ? { kind: "instance", declared } : undefined
}

/** Whether a type has no members but those that its lineage lists. */
export const isClosed = (evaluator: Evaluator, type: Bound): boolean =>
  lineageOf(evaluator, type.declared).every((each) => {
    if (each.kind !== "instance") return false
    const { bases = [], file } = each.declared
    return !file.isPrelude && !isMerged(each.declared) &&
      bases.every((ref) => plainType(evaluator, file, ref))
  })

/** Whether a value has no members but the ones that its type lists. A computed name in an object may be any name. */
export const listsAll = (evaluator: Evaluator, type: Bound): boolean => {
  const { declared } = type
  return declared.kind !== "function" && !isDynamic(declared.file) && isClosed(evaluator, type) &&
    (declared.kind === "class" || ![...membersOf(declared).keys()].some((name) => name.startsWith("[")))
}

/** Members that every value of a type has: those that it leaves to its subtypes, and a class's own methods. */
export const neededNames = (evaluator: Evaluator, type: Bound): Array<string> => {
  const { abstract, file, kind } = type.declared
  const isNeeded = (member: Declared | undefined) => member?.kind === "function" && !member.optional
  const methods = kind !== "class" || abstract || isDynamic(file) ? [] : [...membersOf(type.declared)]
    .filter(([, refs]) => refs.every((ref) => isNeeded(declarationAt(file, ref)))).map(([name]) => name)
  return [...abstractNames(evaluator, type), ...methods]
    .filter((name) => isInheritable(file, name) && !isBuiltInMember(file, name))
}

/** The members that a type leaves to its subtypes. */
export const abstractNames = (evaluator: Evaluator, type: Bound): Array<string> => {
  const nearest = new Map<string, boolean>()
  const family = new Set([type.declared])
  for (const declared of family) {
    const { bases = [], file } = declared
    for (const [name, refs] of membersOf(declared)) {
      if (!nearest.has(name)) nearest.set(name, refs.every((ref) => declarationAt(file, ref)?.abstract))
    }
    for (const base of bases.map((ref) => plainType(evaluator, file, ref))) if (base) family.add(base.declared)
  }
  return [...nearest].filter(([, isAbstract]) => isAbstract).map(([name]) => name)
}
