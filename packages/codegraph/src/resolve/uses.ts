/** From the names that a file mentions and imports to what they stand for. */
import { hash53 } from "../hash.ts"
import type { Evaluator } from "./Evaluator.ts"
import type { LoadedFile, Value } from "./Value.ts"

/** A mention goes to a symbol's key, and an import to a `unitKey`. */
export type UseEdge = readonly [user: number, target: number]

export const unitKey = (unit: string): number => hash53(`${unit}#`)

/** The keys of the project's symbols that a name stands for. */
export const namedBy = (value: Value): Array<number> => {
  if (!value.origin && (value.kind === "union" || value.kind === "intersection")) return value.of.flatMap(namedBy)
  const declared = value.origin ??
    (value.kind === "class"
      ? value.generic
      : value.kind === "function" || (value.kind === "instance" && value.declared.kind === "object")
      ? value.declared
      : undefined)
  return declared?.key === undefined || declared.file.isPrelude ? [] : [declared.key]
}

export const usesOf = (evaluator: Evaluator, file: LoadedFile): Array<UseEdge> =>
  file.uses.flatMap(([ref, name, , user, isImport]) => {
    // An imported name matters here only where it may be a module. What is done with it is a mention or a call.
    if (isImport && name !== "" && !file.semantics.submodule) return []
    const value = evaluator.value(file, ref)
    const targets = !isImport ? namedBy(value) : value.kind === "module" ? [unitKey(value.unit)] : []
    return targets.filter((target) => target !== user).map((target): UseEdge => [user, target])
  })
