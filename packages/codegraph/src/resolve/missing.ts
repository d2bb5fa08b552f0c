/** Whether a name is certainly not there, in a language that finds names by namespace. */
import type { Ref } from "../facts/Facts.ts"
import { qualify } from "../facts/FactsBuilder.ts"
import type { Evaluator } from "./Evaluator.ts"
import { lineageOf, memberOf } from "./members.ts"
import { OPENED } from "./names.ts"
import { isReal, type LoadedFile, type Value } from "./Value.ts"

export const isMissing = (evaluator: Evaluator, file: LoadedFile, ref: Ref): boolean => {
  const term = file.terms[ref]
  if (term?.[0] === "overload") return isMissing(evaluator, file, term[1])
  if (term?.[0] !== "member" && term?.[0] !== "path" && term?.[0] !== "lookup") return false
  const [name, { commonMethods, isPredeclared }] = [term[2], file.semantics]
  const lacks = (place: Ref) => {
    const value = evaluator.value(file, place)
    const found = memberOf(evaluator, file, value, name)
    if (value.kind === "module" ? found : found && isReal(found)) return false
    return isClosed(evaluator, file, value, commonMethods?.has(name.replace(/\W+$/, "")) !== false, new Set())
  }
  if (term[0] !== "lookup") return lacks(term[1])
  const last = file.terms[term[3]]
  return term[1].every(lacks) && (last?.[0] === "builtin"
    ? isPredeclared?.(name) === false && !isReal(evaluator.value(file, term[3]))
    : isMissing(evaluator, file, term[3]))
}

/** Whether we see every member that a place has. Any type may have a method with a common name unseen. */
const isClosed = (
  evaluator: Evaluator,
  file: LoadedFile,
  place: Value,
  isCommon: boolean,
  seen: Set<string>
): boolean => {
  if (place.kind === "module") {
    if (seen.has(place.unit)) return true
    seen.add(place.unit)
    const key = qualify(place.unit, OPENED)
    return evaluator.project.filesBinding(file.unit, key)
      .flatMap((each) => evaluator.valuesOf(each, each.names.get(key)))
      .every((opened) => isClosed(evaluator, file, opened, isCommon, seen))
  }
  const type = place.kind === "class" || place.kind === "self" || place.kind === "super" ? place.of : place
  if (type.kind !== "instance" || isCommon) return false
  const { delegateName, rootName } = file.semantics
  if (delegateName !== undefined && memberOf(evaluator, file, type, delegateName)?.kind === "class") return false
  return lineageOf(evaluator, type.declared).every((base) =>
    base.kind === "instance" &&
    (!base.declared.file.isPrelude || (rootName !== undefined && base.declared.name === rootName))
  )
}
