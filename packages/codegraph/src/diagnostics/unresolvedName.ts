/** Whether a name is certainly not there. Resolution only says that it found nothing, which is much weaker. */
import type { Ref } from "../facts/Facts.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { lineageOf, memberOf, membersOf, ownMember } from "../resolve/members.ts"
import { OPENED, preludeValue, WHOLE } from "../resolve/names.ts"
import { alternatives, type LoadedFile, type Value } from "../resolve/Value.ts"
import { isUnresolvedPath } from "./unresolvedPath.ts"

/** There a member may come from a subclass, or be put on from anywhere. */
export const UNTYPED: RegExp = /\.(py[iw]?|[cm]?jsx?|rb|php)$/i

/** `isDeclared` tells whether any type in the project has a method of some name. */
export const isUnresolvedName = (
  evaluator: Evaluator,
  file: LoadedFile,
  ref: Ref,
  isDeclared: (method: string) => boolean,
  isCalled = false
): boolean => {
  if (file.semantics.sharedUnit !== undefined) return !UNTYPED.test(file.path) && isUnresolvedPath(evaluator, file, ref)
  const term = file.terms[ref]
  const { exportPrefix = "", isPredeclared, staticPrefix = "", uncallable } = file.semantics
  const isUnbound = (name: string) =>
    (isPredeclared?.(name.replace(/^:/, "")) === false || (isCalled && uncallable?.test(name) === true)) &&
    !preludeValue(evaluator, file, name) &&
    !mayGive(evaluator, file, file.unit, "", [name])
  const lacks = (owner: Value, name: string) => {
    const type = withoutSelf(owner.kind === "class" || owner.kind === "super" ? owner.of : owner)
    if (type.kind !== "instance" || name in Object.prototype || name.startsWith("__")) return false
    if (UNTYPED.test(file.path) && (type.declared.kind !== "class" || isDeclared(name))) return false
    if (owner.kind === "super") {
      return lineageOf(evaluator, type.declared).slice(1).every((base) =>
        base.kind === "instance" && !base.declared.file.isPrelude && !ownMember(evaluator, file, base.declared, name)
      )
    }
    const catchAlls = type.declared.kind === "class" ? ["__getattr__", "__getattribute__", "$index"] : []
    return [owner.kind === "class" ? staticPrefix + name : name, ...catchAlls].every((each) =>
      !memberOf(evaluator, file, { ...type, origin: owner.origin }, each)
    )
  }
  switch (term?.[0]) {
    case "either": {
      // An import or an export, which a value or a type of that name satisfies.
      const [first = 0] = term[1]
      const inner = file.terms[first]
      return (inner?.[0] !== "global" || isUnbound(`:${inner[1]}`)) &&
        isUnresolvedName(evaluator, file, first, isDeclared)
    }
    case "module":
      // A plain name may now be that of an installed package.
      return /[./]/.test(term[1]) && evaluator.value(file, ref).kind === "outside"
    case "global":
      return isUnbound(term[1])
    case "member": {
      const [owner, name] = [evaluator.value(file, term[1]), term[2]]
      if (owner.kind === "module") {
        return !mayGive(evaluator, file, owner.unit, exportPrefix, [name.replace(/^:/, ""), name.replace(/^:?/, ":")])
      }
      // Narrowing may have left any one of the alternatives.
      return alternatives(owner).every((each) => lacks({ ...each, origin: owner.origin ?? each.origin }, name))
    }
    default:
      return false
  }
}

/** Whether a member is gone since a base that may have given it is, while every other base is known and lacks it. */
export const wentWithBase = (evaluator: Evaluator, owner: Value, name: string, lost: ReadonlySet<string>): boolean => {
  const type = withoutSelf(owner)
  if (type.kind !== "instance") return false
  const unseen = lineageOf(evaluator, type.declared).flatMap((each) =>
    each.kind !== "instance" ?
      [] :
      each.declared.file.isPrelude || membersOf(each.declared).has("$index") || membersOf(each.declared).has(name)
      ? [false]
      : (each.declared.bases ?? []).filter((base) => evaluator.value(each.declared.file, base).kind !== "instance")
        .map((base) => namesNothing(evaluator, each.declared.file, base, lost))
  )
  return unseen.length > 0 && !unseen.includes(false)
}

/** Whether a type is written as one of the `lost` names, or as one whose import leads nowhere. */
export const namesNothing = (evaluator: Evaluator, file: LoadedFile, ref: Ref, lost: ReadonlySet<string>): boolean => {
  const term = file.terms[ref]
  if (term?.[0] === "first") return namesNothing(evaluator, file, term[1][0] ?? 0, lost)
  if (term?.[0] === "type") return namesNothing(evaluator, file, term[1], lost)
  if (term?.[0] !== "global") return false
  // Any other name with no declaration may be an ambient one.
  const meanings = file.names.get(term[1]) ?? (lost.has(term[1]) ? [ref] : undefined)
  return meanings?.every((each) => isUnresolvedName(evaluator, file, each, () => true)) ?? false
}

const withoutSelf = (value: Value) => (value.kind === "self" ? value.of : value)

/** Whether a unit binds one of the names, opens a module that may, or makes up its names as it runs. */
const mayGive = (
  evaluator: Evaluator,
  from: LoadedFile,
  unit: string,
  prefix: string,
  names: ReadonlyArray<string>,
  seen = new Set<string>()
): boolean => {
  const { project } = evaluator
  if (seen.has(unit)) return false
  seen.add(unit)
  const binds = (each: string) => project.filesBinding(unit, prefix + each).length > 0
  if ([...names, WHOLE, "__getattr__"].some(binds) || unit === project.preludeOf(from.semantics)) return true
  if (names.some((name) => project.submodule(from.semantics, unit, name) !== undefined)) return true
  return project.filesBinding(unit, prefix + OPENED)
    .flatMap((file) => evaluator.valuesOf(file, file.names.get(prefix + OPENED)))
    .some((opened) =>
      opened.kind !== "module" || mayGive(evaluator, from, opened.unit, from.semantics.exportPrefix ?? "", names, seen)
    )
}
