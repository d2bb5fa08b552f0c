/** Names that may be in any of several places, and qualified names. */
import type { Term } from "../facts/Facts.ts"
import type { Evaluator } from "./Evaluator.ts"
import { memberOf } from "./members.ts"
import { preludeValue } from "./names.ts"
import { isReal, type LoadedFile, outsideNamed, unknown, type Value } from "./Value.ts"

/** The first of a "lookup" term's places to have its name. A base from outside the project counts as not having it. */
export const placeOf = (
  evaluator: Evaluator,
  file: LoadedFile,
  [, places, name]: Extract<Term, { 0: "lookup" }>
): { readonly place: Value; readonly value: Value } | undefined => {
  for (const ref of places) {
    const place = evaluator.value(file, ref)
    const value = memberOf(evaluator, file, place, name)
    if (value && (place.kind === "module" || isReal(value))) return { place, value }
  }
  return undefined
}

/** A step of a qualified name. One that has left the project may come to something that the prelude declares. */
export const pathValue = (evaluator: Evaluator, file: LoadedFile, parent: Value, name: string): Value => {
  const isForeignModule = parent.kind === "outside" && parent.name === undefined
  const found = isForeignModule ? parent : memberOf(evaluator, file, parent, name) ?? unknown
  return parent.kind !== "outside" || isReal(found) ? found : preludeValue(evaluator, file, name) ?? outsideNamed(name)
}
