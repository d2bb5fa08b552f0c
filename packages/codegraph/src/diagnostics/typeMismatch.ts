/** Values that certainly do not fit where they go. It compares sorts of value, names of members and parameters, and no more. */
import type { Flow } from "../facts/Facts.ts"
import { count } from "../model/count.ts"
import { signaturesOf } from "../resolve/calls.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { asInstanceOf, lineageOf } from "../resolve/lineage.ts"
import { memberOf } from "../resolve/members.ts"
import { membersOf } from "../resolve/ownMembers.ts"
import { alternatives, type Bound, type LoadedFile, type Value } from "../resolve/Value.ts"
import {
  fitsCount,
  isBuiltInMember,
  isInheritable,
  listsAll,
  neededNames,
  onlyForm,
  shortfall
} from "./declaredTypes.ts"
import { neverFits, nounOf, parameterMismatch } from "./disjointTypes.ts"
import { memberPlace, type TypeRef, type WrittenType, writtenTypesAt, writtenTypesOf } from "./writtenTypes.ts"

/** How far into members and results a comparison goes. */
const MAX_DEPTH = 3

/** Why a value does not fit, as words that follow "passes" or "gives". Undefined if it may. */
export const typeMismatchOf = (evaluator: Evaluator, file: LoadedFile, flow: Flow): string | undefined => {
  // Which of several forms a call takes is only an estimate.
  const term = file.terms[flow.value]
  if (term?.[0] === "call" && signaturesOf(evaluator, file, evaluator.value(file, term[1]), false).length !== 1) {
    return undefined
  }
  const reasons = placesOf(evaluator, file, flow).map((place) => place && reasonAt(evaluator, file, flow, place))
  return reasons.includes(undefined) ? undefined : reasons[0]
}

type Parameter = TypeRef & { readonly acceptsAny?: boolean | undefined }

/** One for each overload that takes so many arguments, undefined if nothing is known of it. */
const placesOf = (evaluator: Evaluator, file: LoadedFile, { argument, to }: Flow): Array<Parameter | undefined> => {
  if (!argument) {
    const term = file.terms[to]
    const field = term?.[0] === "member" && file.terms[term[1]]?.[0] === "self" && evaluator.value(file, to).origin
    return [field ? { home: field.file, type: field.value ?? 0 } : { home: file, type: to }]
  }
  const { count: given, isNew, position } = argument
  const callee = evaluator.value(file, to)
  if (alternatives(callee).some((each) => signaturesOf(evaluator, file, each, isNew).length === 0)) return []
  return signaturesOf(evaluator, file, callee, isNew).flatMap(({ declared }) => {
    if (!declared?.takes || declared.file.isPrelude) return [undefined]
    const { acceptsAny, parameters = [], takes } = declared
    if (!fitsCount(given, takes)) return []
    const type = takes[1] === -1 && position >= parameters.length - 1 ? undefined : parameters[position]
    return [type === undefined ? undefined : { home: declared.file, type, acceptsAny: acceptsAny?.[position] }]
  })
}

const reasonAt = (evaluator: Evaluator, file: LoadedFile, { form, value }: Flow, place: Parameter) => {
  if (place.acceptsAny) {
    return form === "callback" && file.semantics.needsTypes?.(file.path, evaluator.project)
      ? "a callback where any type is now taken, which leaves its parameters with no type"
      : undefined
  }
  const given = evaluator.value(file, value)
  const shapes = writtenTypesAt(evaluator, place)
  const written = writtenTypesOf(evaluator, file, value)
  // A value of several types may have been narrowed to any one of them.
  const own = written.includes(undefined) ? [given] : written.flatMap((shape) => shape?.value ?? [])
  const [[first], [wanted]] = [own, shapes]
  const isApart = (each: Value) =>
    shapes.every((shape) => shape && isSortApart(each, shape.value, form) && neverFits(evaluator, each, shape))
  if (first && wanted && own.every(isApart)) return `${nounOf(first)} where ${nounOf(wanted.value)} is needed`
  const extra = form === "object" ? excessOf(evaluator, file, given, shapes) : undefined
  return extra === undefined
    ? compare(evaluator, file, given, place, 0)
    : `an object with ${extra}, which its type lacks`
}

/** The pairs that `compare` has nothing to say of. A type parameter may be filled in, or narrowed, to anything. */
const isSortApart = (given: Value, wanted: Value, form: Flow["form"]) =>
  given.kind === "outside"
    ? given.name !== undefined && wanted.kind !== "parameter"
    : given.kind !== "parameter" &&
      (wanted.kind === "outside" || (wanted.kind === "instance" && (form === "function" || form === "callback")))

/** It has to misfit every alternative. */
const compare = (
  evaluator: Evaluator,
  file: LoadedFile,
  given: Value,
  place: TypeRef,
  depth: number
): string | undefined => {
  if (depth > MAX_DEPTH) return undefined
  const value = given.kind === "self" ? given.of : given
  const term = place.home.terms[place.type]
  if (term?.[0] === "intersection") {
    return term[1].map((type) => compare(evaluator, file, given, { home: place.home, type }, depth)).find(Boolean)
  }
  const reasons = writtenTypesAt(evaluator, place).map((shape): string | undefined =>
    shape && (value.kind === "instance"
      ? asInstance(evaluator, file, value, shape, depth)
      : asCallable(evaluator, file, value, shape.value, depth))
  )
  return reasons.includes(undefined) ? undefined : reasons[0]
}

const asCallable = (evaluator: Evaluator, file: LoadedFile, given: Value, wanted: Value, depth: number) => {
  if (given.kind !== "function" && given.kind !== "class") return undefined
  const isNew = given.kind === "class"
  const only = (value: Value) => {
    const [first, ...more] = signaturesOf(evaluator, file, value, isNew)
    return more.length > 0 || first?.declared?.file.isPrelude ? undefined : first?.declared
  }
  const [own, other] = [only(given), only(wanted)]
  const short = shortfall(own, other)
  if (short) {
    return `a ${isNew ? "class" : "function"} that needs ${count(short.needs, "argument")} but will get ${short.gets}`
  }
  const clash = own && other &&
    parameterMismatch(evaluator, { kind: "function", declared: own }, { kind: "function", declared: other }, "its type")
  if (clash) return `a ${isNew ? "class" : "function"} that ${clash}`
  const result = given.kind === "class"
    ? given.of.kind === "instance" && wanted.kind === "class" &&
      asInstance(evaluator, file, given.of, { value: wanted.of, isPartial: false }, depth + 1)
    : own && other?.value !== undefined &&
      compare(evaluator, file, evaluator.value(own.file, own.value), { home: other.file, type: other.value }, depth + 1)
  return result ? `a ${isNew ? "class" : "function"} that gives ${result}` : undefined
}

const asInstance = (
  evaluator: Evaluator,
  file: LoadedFile,
  given: Bound,
  { isPartial, value: wanted }: WrittenType,
  depth: number
): string | undefined => {
  if (!listsAll(evaluator, given)) return undefined
  const own = (name: string) => memberOf(evaluator, file, given, name)
  if (wanted.kind === "function") {
    return own(file.semantics.callName ?? "") ? undefined : "an object where a function is needed"
  }
  if (wanted.kind !== "instance" || given.declared === wanted.declared) return undefined
  const isPlain = (name: string) => isInheritable(file, name) && !isBuiltInMember(file, name)
  const lacking = isPartial ? undefined : neededNames(evaluator, wanted).find((name) => !own(name))
  if (lacking !== undefined) return `an object without ${lacking}, which its type needs`
  const base = asInstanceOf(evaluator, given, wanted.declared)
  for (const name of namesIn(evaluator, given).filter(isPlain)) {
    const place = memberPlace(evaluator, wanted, name)
    const value = place && own(name)
    const reason = place && value && compare(evaluator, file, value, place, depth + 1)
    if (reason) return `an object whose ${name} is ${reason}`
    // Only a base's type parameters are known to be filled in by those of the class.
    const inherited = base && memberOf(evaluator, file, base, name)
    const clash = value?.kind === "function" && inherited?.kind === "function" && onlyForm(value) &&
      onlyForm(inherited) &&
      parameterMismatch(evaluator, value, inherited, "that of its base", given.declared)
    if (clash) return `an object whose ${name} ${clash}`
  }
  return undefined
}

const namesIn = (evaluator: Evaluator, { declared }: Bound) =>
  lineageOf(evaluator, declared).flatMap((
    each
  ) => (each.kind === "instance" ? [...membersOf(each.declared).keys()] : []))

/** A name in an object literal that no alternative of its type has. A type with no members at all takes any. */
const excessOf = (
  evaluator: Evaluator,
  file: LoadedFile,
  literal: Value,
  shapes: ReadonlyArray<WrittenType | undefined>
) => {
  const types = shapes.map((shape) => shape?.value).filter((type) => type?.kind !== "function")
  const lists = types.map((
    type
  ) => (type?.kind === "instance" && listsAll(evaluator, type) ? namesIn(evaluator, type) : []))
  if (literal.kind !== "instance" || lists.length === 0) return undefined
  if (lists.some((names) => names.length === 0 || names.includes("$index"))) return undefined
  const sort = types.length < shapes.length ? "function" : "object"
  return [...membersOf(literal.declared).keys()].find((name) =>
    isInheritable(file, name) && !isBuiltInMember(file, name, sort) &&
    !lists.some((names) => names.includes(name))
  )
}
