/** The members that must have one name: a method and what overrides or implements it, and members whose values are mixed. */
import type { Ref } from "../../facts/Facts.ts"
import { signaturesOf } from "../../resolve/calls.ts"
import { lineageOf } from "../../resolve/lineage.ts"
import { membersOf } from "../../resolve/ownMembers.ts"
import { alternatives, type Declared, isReal, substitute, type Value } from "../../resolve/Value.ts"
import { hasMember, type Inquiry, memberMeaning } from "./memberMeaning.ts"
import { memberSlot, PARAMETER, type Slot } from "./Slot.ts"

/** A type's members, inherited ones too. */
export interface Shape {
  readonly members: ReadonlyMap<string, Declared | undefined>
  /** Those that a value of it is sure to have. */
  readonly required: ReadonlyArray<string>
  /** The names of the bases that the graph cannot see into. One whose name it does not know is empty. */
  readonly outsideBases: ReadonlyArray<string>
}

const MAX_ANCESTORS = 100

const typesIn = (value: Value): Array<Value> => {
  if (value.kind === "union" || value.kind === "intersection") return value.of.flatMap(typesIn)
  return value.kind === "self" ? typesIn(value.of) : [value]
}

/** A type, and then all that it extends or implements. What is added to it elsewhere has ancestors of its own. */
const ancestryOf = ({ evaluator }: Inquiry, declared: Declared) => {
  const types = new Set([declared])
  const outsideBases: Array<string> = []
  for (const each of types) {
    const isSpreadOut = each.kind === "function" || each.partial !== undefined
    const written = evaluator.valuesOf(each.file, [...each.bases ?? [], ...each.implements ?? []])
    for (const base of [...written, ...isSpreadOut ? lineageOf(evaluator, each) : []].flatMap(typesIn)) {
      if (base.kind !== "instance") outsideBases.push((base.kind === "outside" ? base.name : undefined) ?? "")
      else if (base.declared.file.isPrelude) outsideBases.push(base.declared.name ?? "")
      else if (types.size < MAX_ANCESTORS) types.add(base.declared)
    }
  }
  return { types: [...types], outsideBases }
}

export const shapeOf = (inquiry: Inquiry, declared: Declared): Shape => {
  const { outsideBases, types } = ancestryOf(inquiry, declared)
  const members = new Map<string, Declared | undefined>()
  const required: Array<string> = []
  for (const type of types) {
    for (const [key, [ref = 0]] of membersOf(type)) {
      const term = type.file.terms[ref]
      const member = term?.[0] === "declaration" ? term[1] as Declared : undefined
      if (members.has(key) || /^\$(index|element)$| |^constructor$/.test(key)) continue
      members.set(key, member)
      if (type.abstract ? member?.abstract : type.kind === "class" && member?.kind === "function") required.push(key)
    }
  }
  return { members, required, outsideBases }
}

/** For each key, the slots of a type and of its ancestors, its own first. Those that are declared, or used, are tied. */
export const inheritedSlots = (inquiry: Inquiry, type: Declared, keys: ReadonlyArray<string>): Array<Array<Slot>> => {
  const { evaluator, file: { semantics }, name } = inquiry
  if (type.overloads) {
    const forms = [type, ...functionsIn(evaluator.valuesOf(type.file, type.overloads))]
    return [forms.map((form) => memberSlot(evaluator, form, PARAMETER + name))]
  }
  const { types } = ancestryOf(inquiry, type)
  if (semantics.embedsBases || types.length < 2) return []
  const groups = keys.map((key) => types.map((each) => memberSlot(evaluator, each, key)))
  for (const method of keys.includes(PARAMETER + name) ? membersOf(type).keys() : []) {
    const functions = types.flatMap((each) => functionsIn(evaluator.valuesOf(each.file, membersOf(each).get(method))))
    const having = functions.filter(({ parameterNames }) => parameterNames?.includes(name))
    if (method !== semantics.constructorName) {
      groups.push(having.map((each) => memberSlot(evaluator, each, PARAMETER + name)))
    }
  }
  return groups
}

const functionsIn = (values: ReadonlyArray<Value>) =>
  values.flatMap((each) => (each.kind === "function" ? each.declared : []))

/** The slots by which a type implements an interface that it does not name. Empty if it lacks a member. */
export const implementingSlots = (inquiry: Inquiry, type: Declared, shape: Shape, key: string): ReadonlyArray<Slot> => {
  const { evaluator, file } = inquiry
  const value: Value = { kind: "instance", declared: type }
  if (!lineageOf(evaluator, type).some((base) => base.kind === "instance" && hasMember(inquiry, base.declared, key))) {
    return []
  }
  const fits = Array.from(shape.members).every(([name, wanted]) => {
    if (file.semantics.embedsBases && wanted?.kind !== "function") return true
    const member = evaluator.member(file, value, name)
    if (!member || !file.semantics.structural) return member !== undefined && isReal(member)
    if (member.kind !== "function" || member.origin) return !isReal(member)
    const results = ({ file: home, value: result }: Declared) => {
      const term = result === undefined ? undefined : home.terms[result]
      return term?.[0] === "tuple" ? term[1].length : Number(result !== undefined)
    }
    return String(member.declared.takes) === String(wanted?.takes) &&
      results(member.declared) === (wanted && results(wanted))
  })
  return fits ? memberMeaning(inquiry, value, key).slots : []
}

const MAX_NESTING = 4
const MAX_COMPARED_MEMBERS = 60

/** Where a value is used as another type, the slots that stand for each other, at any depth of the two. */
export const flowingSlots = (
  inquiry: Inquiry,
  flows: ReadonlyArray<readonly [value: Ref, type: Ref]>
): Array<ReadonlyArray<Slot>> => {
  const { evaluator, file, name } = inquiry
  const groups: Array<ReadonlyArray<Slot>> = []
  const compared = new Map<Declared, Set<Declared>>()

  const plain = (value: Value): ReadonlyArray<Value> =>
    alternatives(value).flatMap(typesIn).flatMap((each) =>
      each.kind === "parameter" ? typesIn(evaluator.value(each.declared.file, each.declared.value)) : each
    )
  const relate = (value: Value | undefined, type: Value | undefined, depth: number): void => {
    if (!value || !type || depth > MAX_NESTING) return
    const wanted = plain(type)
    for (const given of plain(value)) {
      const same = wanted.filter((each) => evaluator.inherits(given, each))
      for (const each of same.length > 0 && type.kind !== "intersection" ? same : wanted) compare(given, each, depth)
    }
  }
  const tieMembers = (given: Value, wanted: Value) => {
    const [own, other] = [memberMeaning(inquiry, given, name).slots, memberMeaning(inquiry, wanted, name).slots]
    if (own.length > 0 && other.length > 0) groups.push([...own, ...other])
  }
  const compare = (given: Value, wanted: Value, depth: number): void => {
    const member = (value: Value, key: string) => evaluator.member(file, value, key)
    if (given.kind === "class") return relate(given.of, wanted.kind === "class" ? wanted.of : undefined, depth + 1)
    if (given.kind === "tuple") {
      return given.of.forEach((each, at) => relate(each, member(wanted, String(at)), depth + 1))
    }
    if (given.kind === "function") {
      if (wanted.kind === "instance") tieMembers(given, wanted)
      const [[own], [other]] = [
        signaturesOf(evaluator, file, given, false),
        signaturesOf(evaluator, file, wanted, false)
      ]
      if (!own?.declared || !other?.declared) return
      const part = ({ declared, env }: typeof own, ref: Ref | undefined) =>
        declared && substitute(evaluator.value(declared.file, ref), env)
      relate(part(own, own.declared.value), part(other, other.declared.value), depth + 1)
      for (const [at, ref] of own.declared.parameters?.entries() ?? []) {
        relate(part(other, other.declared.parameters?.[at]), part(own, ref), depth + 1)
      }
      return
    }
    if (given.kind !== "instance" || wanted.kind !== "instance") return
    if (given.declared.file.isPrelude || wanted.declared.file.isPrelude) {
      const inner = given.declared.kind === "object" ? [...membersOf(given.declared).keys()] : []
      for (const key of inner.slice(0, MAX_COMPARED_MEMBERS)) {
        relate(member(given, key), member(wanted, "$index"), depth + 1)
      }
      for (const role of ["$element", "$index", "$awaited"]) {
        relate(member(given, role), member(wanted, role), depth + 1)
      }
    }
    for (const [parameter, argument] of given.declared === wanted.declared ? given.env ?? [] : []) {
      if (typeof parameter !== "symbol" && argument !== wanted.env?.get(parameter)) {
        relate(argument, wanted.env?.get(parameter), depth + 1)
      }
    }
    const known = compared.get(given.declared) ?? new Set()
    if (known.has(wanted.declared) || evaluator.inherits(given, wanted) || wanted.declared.file.isPrelude) return
    compared.set(given.declared, known.add(wanted.declared))
    tieMembers(given, wanted)
    for (const key of [...shapeOf(inquiry, wanted.declared).members.keys()].slice(0, MAX_COMPARED_MEMBERS)) {
      relate(member(given, key), member(wanted, key), depth + 1)
    }
  }
  for (const [value, type] of flows) {
    const given = evaluator.value(file, value)
    if (isReal(given)) relate(given, evaluator.value(file, type), 0)
  }
  return groups
}
