/** Calls, mentions and imports that held for certain before a change, and for certain do not after it. */
import type { Ref } from "../facts/Facts.ts"
import type { Languages } from "../languages/Languages.ts"
import type { Problem } from "../model/changes.ts"
import { count as counted } from "../model/count.ts"
import { compare } from "../model/paths.ts"
import type { View } from "../query/Session.ts"
import { byKeys, inFile } from "../query/symbols.ts"
import { declaresGlobal } from "../query/users.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { memberOf, ownMember } from "../resolve/members.ts"
import { openProject } from "../resolve/Project.ts"
import { isCertain } from "../resolve/resolveFile.ts"
import { TermEvaluator } from "../resolve/TermEvaluator.ts"
import { namedBy } from "../resolve/uses.ts"
import { alternatives, isUnknown, type LoadedFile } from "../resolve/Value.ts"
import { fitsCount, onlyForm } from "./declaredTypes.ts"
import { filesAtRisk } from "./filesAtRisk.ts"
import { implicitAnyOf } from "./implicitAny.ts"
import { incompatibleDeclarationsIn } from "./incompatibleDeclaration.ts"
import { typeMismatchOf } from "./typeMismatch.ts"
import { isMissingFromUnion, lostWithBase } from "./unresolvedMember.ts"
import { isUnresolvedName } from "./unresolvedName.ts"

export interface Changed {
  readonly paths: ReadonlySet<string>
  /** The symbols that are gone, or have other parameters. */
  readonly names: ReadonlySet<string>
  /** Fuller facts than the index has of some files, in the state that is looked at. */
  readonly facts: ReadonlyMap<string, string>
}

interface Link {
  /** The same before and after. A changed file has one for each top-level name, and one for each member and user. */
  readonly id: string
  readonly verb: "calls" | "uses" | "imports"
  readonly ref: Ref
  readonly name: string
  readonly line: number
  readonly user: number
  readonly count: number
}

export interface Baseline {
  readonly files: ReadonlyArray<string>
  /** By link: the numbers of arguments that its callee took, "" if none are known, or false if it did not hold. */
  readonly links: ReadonlyMap<string, string | false>
  readonly clashes: ReadonlySet<string>
  /** By flow: whether it may have fitted. */
  readonly flows: ReadonlyMap<string, boolean>
  /** Those of the symbols in the changed files, by key. */
  readonly signatures: ReadonlyMap<number, string>
}

/** Run it on the index of the earlier state. */
export const baselineOf = (view: View, languages: Languages, changed: Changed): Baseline => {
  const files = [...new Set([...filesAtRisk(view, languages, changed.paths, changed.names), ...changed.facts.keys()])]
  const links = new Map<string, string | false>()
  const clashes = new Set<string>()
  const flows = new Map<string, boolean>()
  for (const { evaluator, file, found } of linksIn(view, languages, files, changed)) {
    for (const { id } of incompatibleDeclarationsIn(evaluator, file)) clashes.add(id)
    for (const flow of file.flows ?? []) {
      flows.set(flow.id, flows.get(flow.id) !== false && !typeMismatchOf(evaluator, file, flow))
    }
    for (const link of found) {
      const value = evaluator.value(file, link.ref)
      const takes = takenBy(evaluator, file, link)
      const holds = link.verb === "imports"
        ? (link.name === "" ? value.kind === "module" : !isUnknown(value))
        : namedBy(value).length > 0 && isCertain(evaluator, file, link.ref, value) &&
          (!takes || fitsCount(link.count, takes))
      links.set(
        link.id,
        holds && !isMissingFromUnion(evaluator, file, link.ref) && links.get(link.id) !== false && (takes?.join() ?? "")
      )
    }
  }
  const symbols = [...changed.paths].flatMap((path) => inFile(view.sql, path))
  return {
    files,
    links,
    clashes,
    flows,
    signatures: new Map(symbols.map(({ key, symbol }) => [key, symbol.signature]))
  }
}

export const regressionsSince = (
  view: View,
  languages: Languages,
  changed: Changed,
  held: Baseline
): Array<Problem> => {
  const problems: Array<Problem> = []
  /** These follow from other problems, so they come last, and only one for each file that has no other. */
  const consequences = new Map<string, Problem>()
  const isDeclared = (method: string) => view.store.methodsNamed(method).length > 0
  const isGlobal = ({ semantics, terms }: LoadedFile, { name, ref }: Link) =>
    semantics.hasGlobals === true && terms[ref]?.[0] === "global" && declaresGlobal(view.sql, name)
  for (const { evaluator, file, found } of linksIn(view, languages, held.files, changed)) {
    const follow = (line: number, find: () => string | undefined) => {
      const message = !consequences.has(file.path) && find()
      if (message) consequences.set(file.path, { kind: "consequence", file: file.path, line, message })
    }
    const clashes = incompatibleDeclarationsIn(evaluator, file).filter(({ id }) => !held.clashes.has(id))
    const clashing = byKeys(view.sql, clashes.map(({ key }) => key))
    for (const { key, kind, message } of clashes) {
      const at = clashing.get(key)
      if (at) problems.push({ kind, file: file.path, line: at.symbol.line, message: `${at.label} ${message}` })
    }
    for (const flow of file.flows ?? []) {
      const reason = held.flows.get(flow.id) && typeMismatchOf(evaluator, file, flow)
      const message = `${flow.argument ? "passes" : "gives"} ${reason}`
      if (reason) problems.push({ kind: "type", file: file.path, line: flow.line, message })
      else if (held.flows.get(flow.id)) follow(flow.line, () => implicitAnyOf(evaluator, file, flow, changed.names))
    }
    const lostImports = new Set<string>()
    for (const link of found) {
      const { count, line, name, ref, verb } = link
      const term = file.terms[ref]
      const took = held.links.get(link.id)
      if (took === undefined && term?.[0] === "global" && hadParameter(held, link)) {
        const message = `${verb} ${name}, which is no longer a parameter`
        if (isUnresolvedName(evaluator, file, ref, isDeclared) && !isGlobal(file, link)) {
          problems.push({ kind: "missing", file: file.path, line, message })
        }
      }
      if (took === undefined || took === false) continue
      const isGone = term?.[0] === "global" && lostImports.has(name) ||
        ((verb === "imports" || changed.names.has(name)) &&
          isUnresolvedName(evaluator, file, ref, isDeclared, verb === "calls") && !isGlobal(file, link))
      const takes = isGone ? undefined : takenBy(evaluator, file, link)
      if (isGone) {
        if (verb === "imports") lostImports.add(name)
        const isOwn = term?.[0] === "either" && file.terms[term[1][0] ?? 0]?.[0] === "global"
        const message = `${isOwn ? "names" : verb} ${term?.[0] === "module" ? term[1] : name}, which is no longer there`
        problems.push({ kind: "missing", file: file.path, line, message })
      } else if (takes && !fitsCount(count, takes) && took !== takes.join()) {
        const message = `calls ${name} with ${counted(count, "argument")}, but it now takes ${range(takes)}`
        problems.push({ kind: "arguments", file: file.path, line, message })
      } else if (changed.names.has(name) && isMissingFromUnion(evaluator, file, ref)) {
        const message = `${verb} ${name}, which one of the types in its union no longer has`
        problems.push({ kind: "missing", file: file.path, line, message })
      } else {
        follow(line, () => {
          const what = lostWithBase(evaluator, file, link, changed.names)
          return what && `${verb} ${what} came from a base that is no longer there`
        })
      }
    }
  }
  for (const { file } of problems) consequences.delete(file)
  return [problems, [...consequences.values()]].flatMap((list) =>
    list.sort((a, b) => compare(a.file, b.file) || a.line - b.line)
  )
}

const hadParameter = ({ signatures }: Baseline, { name, user }: Link) =>
  signatures.get(user)?.match(/(?<=[(,] ?(?:\.\.\.|\*\*?)?)[\w$]+/g)?.includes(name) ?? false

/** Imports come first in each file. */
function* linksIn({ records, store }: View, languages: Languages, paths: ReadonlyArray<string>, changed: Changed) {
  const project = openProject(store, records, languages, changed.facts)
  for (const path of paths) {
    const record = records.get(path)
    if (!record?.unit) continue
    const { file, lookups } = project.begin(record)
    const link = (verb: Link["verb"], ref: Ref, name: string, line: number, user: number, count = -1): Link => {
      const term = file.terms[ref]
      const what = term?.[0] === "module" ? term[1] : `${term?.[0]} ${name}`
      const place = !changed.paths.has(path) ? ref : term?.[0] === "global" ? "" : user
      return { id: `${path} ${verb} ${what} ${place}`, verb, ref, name, line, user, count }
    }
    const uses = (verb: Link["verb"]) =>
      file.uses.filter((use) => Boolean(use[4]) === (verb === "imports"))
        .map(([ref, name, line, user]) => link(verb, ref, name, line, user))
    const found = [...uses("imports"), ...file.sites.map((site) => link("calls", ...site)), ...uses("uses")]
    yield { evaluator: new TermEvaluator(lookups), file, found }
  }
}

type Takes = readonly [least: number, most: number]

const range = ([least, most]: Takes) =>
  most === -1 ? `at least ${least}` : least === most ? String(least) : `${least} to ${most}`

/** Undefined unless the call has a known count and goes to functions of the project, which have one form between them. */
const takenBy = (evaluator: Evaluator, file: LoadedFile, { count, ref }: Link): Takes | undefined => {
  const [term, callee] = [file.terms[ref], evaluator.value(file, ref)]
  const { callingClass, constructorName = "" } = file.semantics
  if (count === -1 || !isCertain(evaluator, file, ref, callee)) return undefined
  // Where classes are called, a method that is taken from its class, or stored, may get its receiver as an argument.
  if (callingClass && (callee.origin || (term?.[0] === "member" && evaluator.value(file, term[1]).kind === "class"))) {
    return undefined
  }
  const called = callee.kind !== "class" || callee.of.kind !== "instance"
    ? callee
    // There, too, a decorator may write a constructor that hides the inherited one.
    : callingClass
    ? ownMember(evaluator, file, callee.of.declared, constructorName)
    : memberOf(evaluator, file, callee.of, constructorName)
  // The receiver may have been narrowed to any one of its types.
  const forms = (called && term?.[0] === "member" && evaluator.value(file, term[1]).kind === "union"
    ? alternatives(called)
    : [called]).map((each) => onlyForm(each)?.takes)
  return forms.every((each) => each && each.join() === forms[0]?.join()) ? forms[0] : undefined
}
