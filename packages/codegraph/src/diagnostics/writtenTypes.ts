/** Types as they are written. Resolution reads `Omit<A, "b">` as `A` and drops what it cannot tell, which a comparison must not. */
import type { Ref } from "../facts/Facts.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { lineageOf } from "../resolve/lineage.ts"
import { membersOf } from "../resolve/ownMembers.ts"
import { type Bound, type LoadedFile, outsideNamed, type Value } from "../resolve/Value.ts"
import { declarationAt, isClosed } from "./declaredTypes.ts"

/** A type, in the file that writes it. */
export interface TypeRef {
  readonly home: LoadedFile
  readonly type: Ref
}

export interface WrittenType {
  /** A function, an instance, a class, a type parameter, or a primitive by its name. */
  readonly value: Value
  /** Whether every member is optional. */
  readonly isPartial: boolean
}

const MAX_ALIASES = 8

/** A type's alternatives, less null. Undefined stands for one that may take anything. */
export const writtenTypesAt = (
  evaluator: Evaluator,
  { home, type }: TypeRef,
  depth = 0
): Array<WrittenType | undefined> => {
  const term = home.terms[type]
  const within = (file: LoadedFile, ref = 0) => writtenTypesAt(evaluator, { home: file, type: ref }, depth + 1)
  if (!term || depth > MAX_ALIASES) return [undefined]
  if (term[0] === "nothing") return []
  if (term[0] === "primitive") return [{ value: outsideNamed(term[1]), isPartial: false }]
  if (term[0] === "union") return term[1].flatMap((ref) => within(home, ref))
  if (term[0] !== "type") {
    const value = evaluator.value(home, type)
    const isPlain = term[0] === "declaration"
      ? value.kind === "function" || value.kind === "instance"
      : term[0] === "global" && value.kind === "class"
    return [isPlain && !value.origin ? { value, isPartial: false } : undefined]
  }
  const [named, name] = [evaluator.value(home, term[1]), home.terms[term[1]]]
  if (named.kind === "class" && named.of.kind === "parameter" && !named.generic) {
    return [{ value: named.of, isPartial: false }]
  }
  const declared = named.kind === "class" && !named.origin ? named.generic : undefined
  const wrapper = declared?.file.isPrelude && name?.[0] === "global" && home.semantics.wrapperTypes?.get(name[1])
  if (wrapper === "optional") {
    return within(home, term[2][0]).map((shape) =>
      shape?.value.kind === "instance" ? { ...shape, isPartial: true } : undefined
    )
  }
  if (wrapper === "same") return within(home, term[2][0])
  if (!declared || declared.file.isPrelude) return [undefined]
  return declared.kind === "alias"
    ? within(declared.file, declared.value).map((shape) => shape?.value.kind === "parameter" ? undefined : shape)
    : [{ value: { kind: "instance", declared }, isPartial: false }]
}

/** The types that an expression is declared with. A member's type may be filled in by what it is read from. */
export const writtenTypesOf = (evaluator: Evaluator, file: LoadedFile, ref: Ref): Array<WrittenType | undefined> => {
  const [kind] = file.terms[ref] ?? []
  const { origin } = evaluator.value(file, ref)
  const isNamed = origin && (kind === "global" || kind === "member")
  return writtenTypesAt(evaluator, isNamed ? { home: origin.file, type: origin.value ?? 0 } : { home: file, type: ref })
    .map((shape) => (shape?.value.kind === "parameter" ? undefined : shape))
}

/** Where the type of a member is written. */
export const memberPlace = (evaluator: Evaluator, type: Bound, name: string): TypeRef | undefined => {
  for (const each of isClosed(evaluator, type) ? lineageOf(evaluator, type.declared) : []) {
    const [ref, ...more] = each.kind === "instance" ? membersOf(each.declared).get(name) ?? [] : []
    if (each.kind !== "instance" || ref === undefined) continue
    const home = each.declared.file
    const member = declarationAt(home, ref)
    if (!member || more.length > 0) return undefined
    return { home, type: member.kind === "variable" ? member.value ?? 0 : ref }
  }
  return undefined
}
