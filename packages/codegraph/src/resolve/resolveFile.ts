/** From one file's facts to its edges. */
import type { Ref } from "../facts/Facts.ts"
import { Evaluator } from "./Evaluator.ts"
import { lineageOf, memberOf, ownMember } from "./members.ts"
import type { Lookups } from "./Project.ts"
import { alternatives, type Declared, type LoadedFile, type Value } from "./Value.ts"

/** From most to least sure. */
export const CONFIDENCES = ["exact", "likely", "guess"] as const
export type Confidence = (typeof CONFIDENCES)[number]

/** Symbols are given by key, and confidence by its position. */
export type CallEdge = readonly [caller: number, target: number, line: number, name: string, confidence: number]

/** From a base to what extends it; from a method to one that overrides or implements it; from a class to its constructor. */
export type Link = readonly [kind: "extends" | "dispatch" | "constructor", source: number, target: number]

const [EXACT, LIKELY, GUESS] = [0, 1, 2]

/** A receiver that could be of more types than this says little about any of them. */
const MAX_TARGETS = 6

export const resolveFile = (project: Lookups, file: LoadedFile): { calls: Array<CallEdge>; links: Array<Link> } => {
  const evaluator = new Evaluator(project)
  const calls: Array<CallEdge> = []
  for (const [ref, name, line, caller] of file.sites) {
    const callee = evaluator.value(file, ref)
    const targets = [...new Set(targetsOf(file, callee))]
    const confidence = targets.length === 1 && isCertain(evaluator, file, ref, callee) ? EXACT : LIKELY
    for (const target of targets.slice(0, MAX_TARGETS)) calls.push([caller, target, line, name, confidence])
    const guessed = targets.length === 0 ? guess(evaluator, file, ref, name) : undefined
    if (guessed !== undefined) calls.push([caller, guessed, line, name, GUESS])
  }
  return { calls, links: file.types.flatMap((ref) => linksOf(evaluator, file, evaluator.value(file, ref))) }
}

const keyOf = (
  declared: Declared
): Array<number> => (declared.key === undefined || declared.file.isPrelude ? [] : [declared.key])

const targetsOf = (file: LoadedFile, callee: Value): Array<number> => {
  if (callee.origin) return keyOf(callee.origin)
  switch (callee.kind) {
    case "function":
      return keyOf(callee.declared)
    case "class": {
      const made = callee.of.kind === "self" ? callee.of.of : callee.of
      return made.kind === "instance" && file.semantics.callingClass !== "converts" ? keyOf(made.declared) : []
    }
    case "union":
    case "intersection":
      return callee.of.flatMap((each) => targetsOf(file, each))
    default:
      return []
  }
}

const NAMING = new Set(["global", "declaration", "intersection", "invoked"])

/** Not if the callee is a local that merely holds it, or if it might as well be something outside. */
const isCertain = (evaluator: Evaluator, file: LoadedFile, ref: Ref, callee: Value): boolean => {
  const term = file.terms[ref]
  if (!callee.origin && alternatives(callee).some(({ kind }) => kind === "outside")) return false
  if (term?.[0] === "member") {
    return alternatives(evaluator.value(file, term[1])).every(({ kind }) => kind !== "outside")
  }
  return NAMING.has(term?.[0] ?? "")
}

/** A method call on a receiver of unknown type goes to the project's only method of that name, unless the name is common. */
const guess = (evaluator: Evaluator, file: LoadedFile, ref: Ref, name: string): number | undefined => {
  const term = file.terms[ref]
  if (term?.[0] !== "member" || !file.semantics.commonMethods || file.semantics.commonMethods.has(name)) {
    return undefined
  }
  const receiver = evaluator.value(file, term[1])
  const isUntyped = receiver.kind === "unknown" || receiver.kind === "nothing"
  return isUntyped ? evaluator.project.onlyMethodNamed(file.semantics, name) : undefined
}

const linksOf = (evaluator: Evaluator, file: LoadedFile, type: Value): Array<Link> => {
  if (type.kind !== "class" || type.of.kind !== "instance" || type.of.declared.key === undefined) return []
  const { declared } = type.of
  const own = type.of.declared.key
  const instances = (values: ReadonlyArray<Value>) =>
    values.flatMap(alternatives).flatMap((each) => (each.kind === "instance" ? each.declared : []))
  const direct = instances(evaluator.valuesOf(file, [...declared.bases ?? [], ...declared.implements ?? []]))
  const links = direct.flatMap(keyOf).map((base): Link => ["extends", base, own])

  const { constructorName, structural } = file.semantics
  const constructor = constructorName === undefined ? undefined : memberOf(evaluator, file, type.of, constructorName)
  for (const key of constructor?.kind === "function" ? keyOf(constructor.declared) : []) {
    links.push(["constructor", own, key])
  }
  // Embedding promotes methods, and a call through the embedded type never reaches the outer one.
  if (structural) return links

  const ancestors = new Set<Declared>()
  const visit = (from: Declared) => {
    for (const base of instances([...lineageOf(evaluator, from), ...evaluator.valuesOf(from.file, from.implements)])) {
      if (ancestors.has(base) || ancestors.size > 100) continue
      ancestors.add(base)
      visit(base)
    }
  }
  visit(declared)
  ancestors.delete(declared)
  // What a class inherits may be what implements its interfaces, so their names count too.
  const named = [declared, ...instances(evaluator.valuesOf(file, declared.implements))]
  for (
    const name of ancestors.size === 0
      ? []
      : new Set(named.flatMap(({ members = [] }) => members.map(([each]) => each)))
  ) {
    const mine = name === constructorName ? undefined : memberOf(evaluator, file, type.of, name)
    if (mine?.kind !== "function") continue
    for (const target of targetsOf(file, mine)) {
      for (const ancestor of ancestors) {
        const theirs = ownMember(evaluator, file, ancestor, name)
        for (const source of theirs ? targetsOf(file, theirs) : []) {
          if (source !== target) links.push(["dispatch", source, target])
        }
      }
    }
  }
  return links
}
