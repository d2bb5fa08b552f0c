/** Members that only a compiler misses: it knows no more of a value than its declared type says. */
import type { Ref } from "../facts/Facts.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { memberOf } from "../resolve/members.ts"
import { alternatives, type LoadedFile } from "../resolve/Value.ts"
import { isBuiltInMember, isClosed, isDynamic } from "./declaredTypes.ts"
import { wentWithBase } from "./unresolvedName.ts"
import { writtenTypesOf } from "./writtenTypes.ts"

/** Whether a member is read from a union that nothing narrows, and one of its types is without it. */
export const isMissingFromUnion = (evaluator: Evaluator, file: LoadedFile, ref: Ref): boolean => {
  const term = file.terms[ref]
  if (term?.[0] !== "member" || isBuiltInMember(file, term[2]) || !file.unnarrowed?.includes(ref)) return false
  const shapes = writtenTypesOf(evaluator, file, term[1])
  return !shapes.includes(undefined) && shapes.some((shape) => {
    const type = shape?.value
    return type?.kind === "instance" && type.declared.kind === "class" && !isDynamic(type.declared.file) &&
      isClosed(evaluator, type) && [term[2], "$index"].every((name) => !memberOf(evaluator, file, type, name))
  })
}

/** What a use needs of a base that is gone, as words that follow its verb. `count` is that of a call's arguments. */
export const lostWithBase = (
  evaluator: Evaluator,
  file: LoadedFile,
  { count, name, ref }: { readonly ref: Ref; readonly name: string; readonly count: number },
  lost: ReadonlySet<string>
): string | undefined => {
  const { checksLostBases, constructorName = "" } = file.semantics
  if (!checksLostBases || isDynamic(file)) return undefined
  const [term, value] = [file.terms[ref], evaluator.value(file, ref)]
  if (value.kind === "class") {
    return count > 0 && wentWithBase(evaluator, value.of, constructorName, lost)
      ? `${name}, whose constructor`
      : undefined
  }
  if (term?.[0] !== "member" || isBuiltInMember(file, name)) return undefined
  const owners = alternatives(evaluator.value(file, term[1]))
  return owners.every((owner) => wentWithBase(evaluator, owner, term[2], lost)) ? `${name}, which` : undefined
}
