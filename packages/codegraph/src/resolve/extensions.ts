/** Members and bases that are declared apart from their type, in any file. See `FactsBuilder.extend`. */
import { EXTENDS } from "../facts/bindings.ts"
import type { Evaluator } from "./Evaluator.ts"
import type { Bound, Declared, LoadedFile, Value } from "./Value.ts"

const filedUnder = (evaluator: Evaluator, units: ReadonlyArray<string>, name: string): Array<Declared> =>
  units.flatMap((unit) => evaluator.project.filesBinding(unit, EXTENDS + name)).flatMap((file) =>
    (file.names.get(EXTENDS + name) ?? []).flatMap((ref) => {
      const term = file.terms[ref]
      return term?.[0] === "declaration" ? term[1] as Declared : []
    })
  )

/** What adds to a type, each with its own type parameters in terms of the type's. Those with no bases come first. */
export const extensionsOf = (evaluator: Evaluator, declared: Declared): Array<Bound> => {
  const { file, kind, name, partial } = declared
  const { hasExtensions, sharedUnit = file.unit } = file.semantics
  if (!hasExtensions || name === undefined || kind !== "class") return []
  const parametersOf = ({ file: home, typeParameters }: Declared) =>
    evaluator.valuesOf(home, typeParameters).map((each) => evaluator.instantiate(each, []))
  return filedUnder(evaluator, [...new Set([file.unit, sharedUnit])], name).flatMap((extension): Array<Bound> => {
    if (extension === declared) return []
    if (extension.partial !== undefined) {
      const env = evaluator.bind(extension, parametersOf(declared))
      return extension.partial === partial ? [{ kind: "instance", declared: extension, env }] : []
    }
    const target = evaluator.value(extension.file, extension.extends)
    if (target.kind !== "instance") return []
    if (target.declared !== declared && (partial === undefined || target.declared.partial !== partial)) return []
    const env = new Map<Declared, Value>()
    for (const [own, given] of target.env ?? []) {
      if (given.kind === "parameter" && typeof own !== "symbol") {
        env.set(given.declared, { kind: "parameter", declared: own })
      }
    }
    return [{ kind: "instance", declared: extension, env }]
  }).sort((a, b) => Number(a.declared.bases !== undefined) - Number(b.declared.bases !== undefined))
}

/** What adds a `member` to the outside type of this name or, with no name, to every type. */
export const looseExtensions = (
  evaluator: Evaluator,
  from: LoadedFile,
  name: string,
  member: string,
  receiver: Value
): Array<Bound> =>
  (evaluator.shared(`${from.unit} ${name}`, (own) => looseIndex(own, from, name))?.get(member) ?? []).flatMap(
    (declared): Array<Bound> => {
      const target = evaluator.value(declared.file, declared.extends)
      if (name !== "" && target.kind !== "outside") return []
      if (target.kind !== "parameter") return [{ kind: "instance", declared }]
      const bound = evaluator.value(target.declared.file, target.declared.value)
      const holds = (bound.kind === "intersection" ? bound.of : [bound]).every((each) =>
        each.kind !== "instance" || each.declared.file.isPrelude || evaluator.inherits(receiver, each)
      )
      return holds ? [{ kind: "instance", declared, env: new Map([[target.declared, receiver]]) }] : []
    }
  )

/** Those extensions by the members that they and their direct bases list. Most searches that fail come here. */
const looseIndex = (evaluator: Evaluator, from: LoadedFile, name: string): ReadonlyMap<string, Array<Declared>> => {
  const index = new Map<string, Array<Declared>>()
  for (const extension of filedUnder(evaluator, [from.unit], name)) {
    const bases = evaluator.valuesOf(extension.file, extension.bases)
      .flatMap((base) => (base.kind === "instance" && !base.declared.file.isPrelude ? base.declared : []))
    for (const [member] of [extension, ...bases].flatMap(({ members = [] }) => members)) {
      const list = index.get(member)
      if (!list) index.set(member, [extension])
      else if (list.at(-1) !== extension) list.push(extension)
    }
  }
  return index
}

/** Whether an entry of a type's lineage is more of that same type, and no base. */
export const isPartOf = (entry: Declared, type: Declared): boolean =>
  entry.extends !== undefined || (entry.partial !== undefined && entry.partial === type.partial)
