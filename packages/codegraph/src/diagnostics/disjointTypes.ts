/** Types that have nothing in common, told from what sort of thing each is and from the names of its members. */
import { parameterOf } from "../resolve/calls.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { memberOf } from "../resolve/members.ts"
import { membersOf } from "../resolve/ownMembers.ts"
import type { Bound, Declared, Value } from "../resolve/Value.ts"
import { isBuiltInMember, isUnbounded, listsAll, neededNames } from "./declaredTypes.ts"
import { type WrittenType, writtenTypesAt } from "./writtenTypes.ts"

/** A type in words. */
export const nounOf = (value: Value): string => {
  switch (value.kind) {
    case "outside":
      return `a ${value.name}`
    case "function":
    case "class":
      return `a ${value.kind}`
    case "parameter":
      return "a type parameter"
    default:
      return "an object"
  }
}

/** Whether no value of the first type is of the second. A type parameter here is one that may stand for anything. */
export const neverFits = (evaluator: Evaluator, given: Value, { isPartial, value: wanted }: WrittenType): boolean => {
  if (wanted.kind === "outside" || wanted.kind === "parameter") {
    if (given.kind === "outside") return wanted.kind === "parameter" || given.name !== wanted.name
    if (given.kind === "parameter") return wanted.kind === "outside"
    // An interface with no members stands for primitives too.
    return given.kind === "function" || given.kind === "class" ||
      (given.kind === "instance" && listsAll(evaluator, given) && membersOf(given.declared).size > 0)
  }
  if (wanted.kind !== "instance") return given.kind === "outside" || given.kind === "parameter"
  const needed = isPartial ? [] : neededNames(evaluator, wanted)
  switch (given.kind) {
    case "outside":
      return needed.some((name) => !isBuiltInMember(wanted.declared.file, name, given.name))
    case "parameter":
      return needed.length > 0
    case "instance":
      return listsAll(evaluator, given) && needed.some((name) => !memberOf(evaluator, given.declared.file, given, name))
    default:
      // One with a name may be given properties.
      return given.kind === "function" && given.declared.key === undefined &&
        needed.some((name) => !isBuiltInMember(wanted.declared.file, name, "function"))
  }
}

/**
 * How two functions differ in a parameter, if neither's type for it fits the other's. `whose` names the second.
 * Of type parameters, only those of the class `within` count: any other may stand for just what is needed.
 */
export const parameterMismatch = (
  evaluator: Evaluator,
  own: Bound,
  other: Bound,
  whose: string,
  within?: Declared
): string | undefined => {
  const free = evaluator.valuesOf(within?.file ?? own.declared.file, within?.typeParameters)
    .flatMap((name) => (name.kind === "class" && name.of.kind === "parameter" ? name.of.declared : []))
    .filter(isUnbounded)
  const typesOf = (form: Bound, position: number) => {
    const { file, parameters = [], variadic } = form.declared
    const type = variadic && position >= parameters.length - 1 ? undefined : parameters[position]
    return type === undefined ? [] : writtenTypesAt(evaluator, { home: file, type }).map((shape, _, { length }) => {
      if (shape?.value.kind !== "parameter") return shape
      const value = parameterOf(evaluator, form, String(position))
      return length === 1 && value.kind === "parameter" && free.includes(value.declared)
        ? { ...shape, value }
        : undefined
    })
  }
  /** One of the first types that fits none of the second. */
  const stray = (from: Array<WrittenType | undefined>, to: Array<WrittenType | undefined>) =>
    from.find((shape) =>
      shape && !shape.isPartial && to.length > 0 && to.every((each) => each && neverFits(evaluator, shape.value, each))
    )
  for (const position of own.declared.parameters?.keys() ?? []) {
    const [mine, theirs] = [typesOf(own, position), typesOf(other, position)]
    const [takes, gets] = [stray(mine, theirs), stray(theirs, mine)]
    if (!takes || !gets) continue
    const [first, second] = [nounOf(takes.value), nounOf(gets.value)]
    return `takes ${first} as argument ${position + 1}, where ${whose} takes ${
      first === second ? "one of another type" : second
    }`
  }
  return undefined
}
