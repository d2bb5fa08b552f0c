/** Calls, mentions, imports and declarations that held for certain before a change, and for certain do not after it. */
import type { Languages } from "../languages/Languages.ts"
import type { Problem } from "../model/changes.ts"
import { count as counted } from "../model/count.ts"
import { compare } from "../model/paths.ts"
import type { View } from "../query/Session.ts"
import { byKeys } from "../query/symbols.ts"
import { declaresGlobal } from "../query/users.ts"
import type { LoadedFile } from "../resolve/Value.ts"
import { fitsCount } from "./declaredTypes.ts"
import { implicitAnyOf } from "./implicitAny.ts"
import { incompatibleDeclarationsIn } from "./incompatibleDeclaration.ts"
import { typeMismatchOf } from "./typeMismatch.ts"
import { isMissingFromUnion, lostWithBase } from "./unresolvedMember.ts"
import { isUnresolvedName } from "./unresolvedName.ts"

import type { Baseline } from "./baseline.ts"
import { arityOf, describeArity } from "./mismatchedArgCount.ts"
import { type Changed, type CheckedFile, type Reference, referencesIn } from "./references.ts"

interface Comparison {
  readonly view: View
  readonly changed: Changed
  readonly baseline: Baseline
}

/** A problem of one file. */
type Finding = Omit<Problem, "file">

/** Consequences follow from other problems. So they come last, and only one for each file that has no other problem. */
export const regressionsSince = (
  view: View,
  languages: Languages,
  changed: Changed,
  baseline: Baseline
): Array<Problem> => {
  const comparison = { view, changed, baseline }
  const problems: Array<Problem> = []
  const consequences: Array<Problem> = []
  for (const checked of referencesIn(view, languages, baseline.files, changed)) {
    const file = checked.file.path
    const findings = [
      ...brokenDeclarations(comparison, checked),
      ...brokenFlows(comparison, checked),
      ...brokenReferences(comparison, checked)
    ]
    for (const { kind, line, message } of findings) problems.push({ kind, file, line, message })
    const consequence = findings.length === 0 ? firstConsequence(comparison, checked) : undefined
    if (consequence) consequences.push({ kind: "consequence", file, ...consequence })
  }
  const byPlace = (a: Problem, b: Problem) => compare(a.file, b.file) || a.line - b.line
  return [...problems.sort(byPlace), ...consequences.sort(byPlace)]
}

const brokenDeclarations = ({ baseline, view }: Comparison, { evaluator, file }: CheckedFile): Array<Finding> => {
  const fresh = incompatibleDeclarationsIn(evaluator, file).filter(({ id }) => !baseline.incompatible.has(id))
  const symbols = byKeys(view.sql, fresh.map(({ key }) => key))
  return fresh.flatMap(({ key, kind, message }) => {
    const found = symbols.get(key)
    return found ? [{ kind, line: found.symbol.line, message: `${found.label} ${message}` }] : []
  })
}

const brokenFlows = ({ baseline }: Comparison, { evaluator, file }: CheckedFile): Array<Finding> =>
  (file.flows ?? []).flatMap((flow): Array<Finding> => {
    const reason = baseline.flows.get(flow.id) && typeMismatchOf(evaluator, file, flow)
    if (!reason) return []
    return [{ kind: "type", line: flow.line, message: `${flow.argument ? "passes" : "gives"} ${reason}` }]
  })

const brokenReferences = ({ baseline, changed, view }: Comparison, checked: CheckedFile): Array<Finding> => {
  const { evaluator, file } = checked
  const findings: Array<Finding> = []
  const lostImports = new Set<string>()
  const isTopLevel = ({ ref }: Reference) => file.terms[ref]?.[0] === "global"
  const isDeclared = (method: string) => view.store.methodsNamed(method).length > 0
  const isUnresolved = (reference: Reference, isCalled: boolean) => {
    if (!isUnresolvedName(evaluator, file, reference.ref, isDeclared, isCalled)) return false
    return !(file.semantics.hasGlobals && isTopLevel(reference) && declaresGlobal(view.sql, reference.name))
  }
  const isGone = (reference: Reference) => {
    const { name, verb } = reference
    if (isTopLevel(reference) && lostImports.has(name)) return true
    return (verb === "imports" || changed.names.has(name)) && isUnresolved(reference, verb === "calls")
  }

  for (const reference of checked.references) {
    const { count, line, name, ref, verb } = reference
    const before = baseline.references.get(reference.id)
    if (before === false) continue
    if (before === undefined) {
      // A local is no reference. The use of a parameter becomes one when that parameter is dropped.
      if (isTopLevel(reference) && wasParameter(baseline, reference) && isUnresolved(reference, false)) {
        findings.push({ kind: "missing", line, message: `${verb} ${name}, which is no longer a parameter` })
      }
      continue
    }
    if (isGone(reference)) {
      if (verb === "imports") lostImports.add(name)
      findings.push({ kind: "missing", line, message: `${describe(file, reference)}, which is no longer there` })
      continue
    }
    const arity = arityOf(evaluator, file, reference)
    if (arity && !fitsCount(count, arity) && before !== arity.join()) {
      const message = `calls ${name} with ${counted(count, "argument")}, but it now takes ${describeArity(arity)}`
      findings.push({ kind: "arguments", line, message })
    } else if (changed.names.has(name) && isMissingFromUnion(evaluator, file, ref)) {
      const message = `${verb} ${name}, which one of the types in its union no longer has`
      findings.push({ kind: "missing", line, message })
    }
  }
  return findings
}

const wasParameter = ({ signatures }: Baseline, { name, user }: Reference) =>
  signatures.get(user)?.match(/(?<=[(,] ?(?:\.\.\.|\*\*?)?)[\w$]+/g)?.includes(name) ?? false

/** As "calls total". A list of exports "names" the file's own declarations. */
const describe = ({ terms }: LoadedFile, { name, ref, verb }: Reference): string => {
  const term = terms[ref]
  if (term?.[0] === "module") return `${verb} ${term[1]}`
  const isOwn = term?.[0] === "either" && terms[term[1][0] ?? 0]?.[0] === "global"
  return `${isOwn ? "names" : verb} ${name}`
}

const firstConsequence = (
  { baseline, changed }: Comparison,
  { evaluator, file, references }: CheckedFile
): Pick<Problem, "line" | "message"> | undefined => {
  for (const flow of file.flows ?? []) {
    const message = baseline.flows.get(flow.id) && implicitAnyOf(evaluator, file, flow, changed.names)
    if (message) return { line: flow.line, message }
  }
  for (const reference of references) {
    const held = typeof baseline.references.get(reference.id) === "string"
    const what = held && lostWithBase(evaluator, file, reference, changed.names)
    if (what) {
      return { line: reference.line, message: `${reference.verb} ${what} came from a base that is no longer there` }
    }
  }
  return undefined
}
