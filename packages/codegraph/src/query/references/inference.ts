/**
 * Weighs the places in untyped code that may mean a family's member. In order of strength, the evidence is: what flows
 * into the receiver, what its decorator makes, the other members that it is used with, and its name.
 */
import type { Ref } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { nameParts } from "../../resolve/untyped/Clues.ts"
import { usesOfValue } from "../../resolve/untyped/receivers.ts"
import { shapeId } from "../../resolve/untyped/shapes.ts"
import { sourcesOf } from "../../resolve/untyped/sources.ts"
import { alternatives, type Value } from "../../resolve/Value.ts"
import type { View } from "../Session.ts"
import { byKeys, named } from "../symbols.ts"
import type { Type } from "../untyped/Types.ts"
import { type Inquiry, isCommon } from "./memberMeaning.ts"
import type { Family, Occurrence, Usage } from "./Usage.ts"

/** Whether a place means the family. */
export type Inference = "yes" | "probably" | "unknown" | "no"

/** The places with the same receiver's name that must be known to mean the family, for that name to be a custom. */
const MIN_PRECEDENTS = 2
const PATCHED = /\b(?:setattr|patch\.object)\(\s*(?:\w+\.)*(\w+),\s*["']$/
const OWN_ATTRIBUTE = /\b(has|get|set|del)attr\(\s*(self|cls),\s*["']$/

export const inferrerFor = (view: View, usage: Usage, family: Family): (place: Occurrence) => Inference => {
  const { name, occurrences } = usage
  const { contentsOf, types } = view.inferred.values
  const holders = occurrences.filter(({ member }) => member && member.slot.owner?.kind !== "function")
  const idsOf = (isOwn: boolean) =>
    new Set(
      holders.filter((each) => family.occurrences.has(each) === isOwn)
        .flatMap(({ member }) => (member?.slot.owner && shapeId(member.slot.owner)) ?? [])
    )
  const [ownIds, rivalIds] = [idsOf(true), idsOf(false)]
  if (ownIds.size === 0) return (place) => ofPatch(place, usage, family)

  const withSubtypes = (ids: ReadonlySet<number>) =>
    [...ids].flatMap((id) => [types.byId(id) ?? [], types.subtypesOf(id)].flat())
  const holderOf = (type: Type) => types.lineageOf(type).find(({ id }) => ownIds.has(id) || rivalIds.has(id))
  const isOwn = (type: Type) => ownIds.has(holderOf(type)?.id ?? -1)
  const all = [...new Set([...withSubtypes(ownIds), ...withSubtypes(rivalIds)])]
  const isSoleHolder = holders.every((each) => family.occurrences.has(each))
  const isUsedOutside = occurrences.some(({ meaning: { doubt, receiver, slots } }) =>
    receiver !== undefined && slots.length === 0 && !doubt
  )
  const isOnlyInTests = all.filter(isOwn).every(({ file }) => file.isTest)
  const hasSeveralWords = nameParts(name).length > 1
  const namedIn = (text: string) => all.filter((type) => text.split(/[^\w$]+/).includes(type.name))

  const isCustomary = (receiver: string) => {
    const precedents = occurrences.filter(({ meaning: { doubt, receiver: ref }, spot }) =>
      ref !== undefined && !doubt && spot.nodes[1]?.children[0]?.text === receiver
    )
    return precedents.length >= MIN_PRECEDENTS && precedents.every((each) => family.occurrences.has(each))
  }

  /** The types that a function's outermost decorator is declared to put in its place. */
  const madeByDecorator = ({ file }: Occurrence, value: Value): Array<Type> => {
    const key = value.kind === "function" ? value.declared.key : undefined
    const symbol = key === undefined ? undefined : byKeys(view.sql, [key]).get(key)?.symbol
    if (symbol?.file !== file.path) return []
    const [, decorator] = /^\s*@(?:\w+\.)*(\w+)/.exec(file.source.lines(symbol.startLine, symbol.line)) ?? []
    const signatures = decorator === undefined ? [] : named(view.sql, decorator).map((each) => each.symbol.signature)
    return signatures.flatMap((signature) => namedIn(signature.split("->")[1] ?? ""))
  }

  const ofMember = (place: Occurrence, inquiry: Inquiry, ref: Ref): Inference => {
    const { evaluator, file } = inquiry
    const values = alternatives(evaluator.value(file, ref))
    const mayBeOutside = values.some(({ kind }) => kind === "outside")
    const isStandard = isCommon(inquiry) || file.semantics.naming?.standardMembers?.has(name) === true
    const isInTest = view.inferred.values.isTest(view.records.get(place.file.path)?.id ?? -1)

    const held = contentsOf(sourcesOf(evaluator, file, ref))
      .flatMap(({ key, kind }) => (kind === "function" ? [] : types.byId(key) ?? []))
    const given = [...held.filter(holderOf), ...values.flatMap((value) => madeByDecorator(place, value))]
    if (given.some(isOwn)) {
      // Flows leave out what comes from outside the project, and a test's class mostly stands in for such a thing.
      const mayBeOther = mayBeOutside || isStandard || (isOnlyInTests && !isInTest)
      return given.every(isOwn) && !mayBeOther ? "yes" : "probably"
    }
    if (isOnlyInTests && !isInTest) return "unknown"

    const { members, name: holder } = usesOfValue(file, ref)
    const receiver = containerOf(place) ?? holder
    const namesakes = all.filter((type) => isNamedFor(receiver, type))
    const isSuggested = namesakes.some(isOwn) || namedIn(casesAround(place)).some(isOwn)
    if (mayBeOutside) return isSuggested ? "probably" : "unknown"
    if (given.some((type) => isInTest || !type.file.isTest)) return isSuggested ? "unknown" : "no"

    const others = members.filter((each) => each !== name && !file.semantics.protocolMembers?.test(each))
    const fitting = all.filter((type) => others.every((each) => types.has(type, each)))
    // A base from outside the project may give a type the members that it seems to lack.
    const partial = all.filter(({ isPartial }) => isPartial)
    if (!fitting.some(isOwn)) {
      if (isSuggested) return namesakes.every(isOwn) && isCustomary(receiver) && !isStandard ? "yes" : "probably"
      return fitting.length > 0 && !partial.some(isOwn) ? "no" : "unknown"
    }

    const isShaped = [...fitting, ...partial].every(isOwn) &&
      others.some((each) => !file.semantics.commonMethods?.has(each))
    if (!isStandard) {
      if (isShaped || (namesakes.length > 0 && namesakes.every(isOwn) && isCustomary(receiver))) return "yes"
      if (isSoleHolder && !isUsedOutside && (hasSeveralWords || isSuggested)) return "yes"
    }
    return isShaped || isSuggested ? "probably" : "unknown"
  }

  /** A keyword that a function takes among any others, and makes an attribute of. */
  const ofKeyword = ({ file, spot }: Occurrence): Inference => {
    const call = spot.nodes[1]?.type === "keyword_argument" ? spot.nodes[3] : undefined
    const callees = named(view.sql, call?.children[0]?.text.split(".").at(-1) ?? "")
    const setsAttributes = callees.some(({ symbol }) => {
      const text = symbol.file === file.path ? file.source.lines(symbol.startLine, symbol.endLine) : ""
      const [, rest] = /\*\*(\w+)/.exec(symbol.signature) ?? []
      return rest !== undefined && text.includes(`${rest}.items()`) && text.includes("setattr(")
    })
    if (!setsAttributes) return "unknown"
    return isSoleHolder && callees.length === 1 ? "yes" : "probably"
  }

  /** A string by which a method asks for an attribute of its own receiver. */
  const ofString = ({ file: { path, source: { text } }, spot: { nodes, start } }: Occurrence): Inference => {
    const isAsked = OWN_ATTRIBUTE.test(text.slice(Math.max(0, start - 40), start)) &&
      /["']/.test(text[start + name.length] ?? "")
    const owner = isAsked ? nodes.find(({ type }) => type === "class_definition")?.get("name")?.text : undefined
    const owners = all.filter((type) => type.name === owner && type.file.path === path)
    return owners.length > 0 && owners.every(isOwn) ? "yes" : "unknown"
  }

  return (place) => {
    const { file, meaning: { doubt, receiver }, spot } = place
    if (spot.place === "string" && receiver === undefined) return ofString(place)
    const isCode = spot.place === "code" || spot.place === "string"
    const inquiry = isCode && doubt?.specifier === undefined ? usage.enter(file.path) : undefined
    if (!inquiry?.file.semantics.isDynamicallyTyped?.(file.path)) return "unknown"
    return receiver === undefined ? ofKeyword(place) : ofMember(place, inquiry, receiver)
  }
}

/** A string by which a test replaces a module's function, as in `monkeypatch.setattr(cart, "total", fake)`. */
const ofPatch = (
  { file: { source: { text } }, spot: { start } }: Occurrence,
  usage: Usage,
  family: Family
): Inference => {
  const [, module] = PATCHED.exec(text.slice(Math.max(0, start - 100), start)) ?? []
  if (module === undefined || !/["']/.test(text[start + usage.name.length] ?? "")) return "unknown"
  const bound = usage.occurrences.filter(({ file, meaning }) =>
    `/${file.path}`.replace("/__init__.py", ".py").endsWith(`/${module}.py`) &&
    meaning.slots.some(({ kind }) => kind === "top")
  )
  const meant = bound.some(({ symbol }) => symbol) ? bound.filter(({ symbol }) => symbol) : bound
  const own = meant.filter((each) => family.occurrences.has(each))
  if (own.length === 0) return "unknown"
  return own.length === meant.length ? "yes" : "probably"
}

/** For a member of an element, as in `carts[0].total`, the name of what has the element. */
const containerOf = ({ spot }: Occurrence): string | undefined => {
  const receiver = spot.nodes[1]?.children[0]
  return receiver?.type.startsWith("subscript") ? receiver.children[0]?.text.split(".").at(-1) : undefined
}

/** The decorators that give a test its arguments. */
const casesAround = ({ spot }: Occurrence): string =>
  spot.nodes.filter(({ type }) => type === "decorated_definition").flatMap(({ children }): ReadonlyArray<SyntaxNode> =>
    children.filter(({ text, type }) => type === "decorator" && /^@[\w.]*paramete?rize/.test(text))
  ).map(({ text }) => text).join("\n")

/** Whether a variable's last word is a type's, or short for it: `carts`, `param` and `ctx` are. */
const isNamedFor = (variable: string, { parts }: Type): boolean => {
  const [short = "", word = ""] = [nameParts(variable).at(-1)?.replace(/(?<=..[^s])s$/, ""), parts.at(-1)]
  if (short.length < 3 || short[0] !== word[0]) return false
  return word.startsWith(short) || (!/[aeiou]/.test(short) && short.split("").every((letter) => word.includes(letter)))
}
