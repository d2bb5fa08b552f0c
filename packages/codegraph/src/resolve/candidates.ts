/** All the members of one name that a value has, for a choice among overloads. `members.ts` finds only the first. */
import { UNHIDES } from "../facts/bindings.ts"
import type { Evaluator } from "./Evaluator.ts"
import { isPartOf, looseExtensions } from "./extensions.ts"
import { lineageOf } from "./lineage.ts"
import { membersOf, staticKey } from "./ownMembers.ts"
import { type Declared, type LoadedFile, outside, SELF, substitute, type Value, withoutOrigin } from "./Value.ts"

const MAX_HOPS = 6

/** A list for each type of the value's lineage, nearest first. `outside` stands for a base that we cannot see into. */
export const everyMember = (
  evaluator: Evaluator,
  from: LoadedFile,
  value: Value,
  name: string
): Array<Array<Value>> => {
  const type = typeBehind(evaluator, value)
  if (type.kind === "outside" && type.name !== undefined) {
    const added = looseExtensions(evaluator, from, type.name, name, type)
    return [[outside], ...added.map(({ declared }) => evaluator.valuesOf(declared.file, membersOf(declared).get(name)))]
  }
  if (type.kind !== "instance") return []

  const { declared } = type
  const { constructorName, hidesOverloads } = from.semantics
  const key = value.kind === "class" ? staticKey(from, name) : name
  const env = new Map(type.env).set(SELF, withoutOrigin(receiverOf(value, type)))
  /** The type whose members hide those of all further bases. Its own extensions still count. */
  let hider: Declared | undefined
  return lineageOf(evaluator, declared).map((base): Array<Value> => {
    const isHidden = hider !== undefined && !(base.kind === "instance" && isPartOf(base.declared, hider))
    if (isHidden) return []
    const isOwn = base.kind === "instance" && (base.declared === declared || isPartOf(base.declared, declared))
    if (isOwn && value.kind === "super") return []
    if (!isOwn && name === constructorName) return []
    if (base.kind !== "instance") return [outside]

    const { file, kind } = base.declared
    const members = membersOf(base.declared)
    const found = evaluator.valuesOf(file, members.get(key))
    const canHide = hidesOverloads && kind === "class" && !file.isPrelude
    if (canHide && found.length > 0 && !members.has(UNHIDES + key)) hider = base.declared
    const candidates = found.map((each) => substitute(substitute(each, base.env), env))
    // The prelude declares only some of a built-in type's overloads.
    return base.declared === declared && file.isPrelude ? [outside, ...candidates] : candidates
  })
}

/** The type whose members a value has: a type parameter's bound, or what a class, `self` or `super` is of. */
const typeBehind = (evaluator: Evaluator, value: Value): Value => {
  let type = value
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    if (type.kind === "parameter") type = evaluator.value(type.declared.file, type.declared.value)
    else if (type.kind === "class" || type.kind === "self" || type.kind === "super") type = type.of
    else break
  }
  return type
}

/** What `self` stands for in a member that is read from `value`. */
const receiverOf = (value: Value, type: Value): Value => {
  if (value.kind === "class") return type
  return value.kind === "super" ? value.of : value
}
