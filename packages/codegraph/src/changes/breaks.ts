/** Calls, mentions and imports that held for certain before a change, and for certain do not after it. */
import type { Ref } from "../facts/Facts.ts"
import type { Languages } from "../languages/Languages.ts"
import { compare } from "../paths.ts"
import { Key } from "../resolve/dependencies.ts"
import { Evaluator } from "../resolve/Evaluator.ts"
import { memberOf, ownMember } from "../resolve/members.ts"
import { openProject } from "../resolve/Project.ts"
import { isCertain } from "../resolve/resolveFile.ts"
import { namedBy } from "../resolve/uses.ts"
import { isUnknown, type LoadedFile } from "../resolve/Value.ts"
import type { View } from "../session.ts"
import { isAbsent } from "./absent.ts"
import type { Problem } from "./model.ts"

/** Of the files that depend on the changed ones, no more than this are checked. */
const MAX_FILES = 500

export interface Changed {
  readonly paths: ReadonlySet<string>
  /** The symbols that are gone, or have other parameters. */
  readonly names: ReadonlySet<string>
}

interface Link {
  /** The same before and after. Lines move in a changed file, so there it is one for each symbol and name. */
  readonly id: string
  readonly verb: "calls" | "uses" | "imports"
  readonly ref: Ref
  readonly name: string
  readonly line: number
  readonly count: number
}

export interface Held {
  readonly files: ReadonlyArray<string>
  /** By link: the numbers of arguments that its callee took, "" if none are known, or false if it did not hold. */
  readonly links: ReadonlyMap<string, string | false>
}

/** Run it on the index of the earlier state. */
export const heldBefore = (view: View, languages: Languages, changed: Changed): Held => {
  const { store } = view
  const records = [...view.records.values()]
  const own = records.filter(({ path, unit }) => unit !== "" && changed.paths.has(path))
  const bound = store.boundNames(own.map(({ id }) => id))
  const asked = store.filesThatAsked(
    new Set(own.flatMap(({ id, path, unit }) => [
      Key.file(path),
      ...(bound.get(id) ?? []).map((name) => Key.binding(unit, name))
    ]))
  )
  const others = records.filter(({ id, path }) => asked.has(id) && !changed.paths.has(path)).map(({ path }) => path)
  const files = [...own.map(({ path }) => path), ...others.sort(compare).slice(0, MAX_FILES)]
  const links = new Map<string, string | false>()
  for (const { evaluator, file, found } of linksIn(view, languages, files, changed)) {
    for (const link of found) {
      const value = evaluator.value(file, link.ref)
      const takes = takenBy(evaluator, file, link)
      const holds = link.verb === "imports"
        ? (link.name === "" ? value.kind === "module" : !isUnknown(value))
        : namedBy(value).length > 0 && isCertain(evaluator, file, link.ref, value) && (!takes || fits(link, takes))
      links.set(link.id, holds && links.get(link.id) !== false && (takes?.join() ?? ""))
    }
  }
  return { files, links }
}

export const brokenNow = (view: View, languages: Languages, changed: Changed, held: Held): Array<Problem> => {
  const problems: Array<Problem> = []
  const isDeclared = (method: string) => view.store.methodsNamed(method).length > 0
  for (const { evaluator, file, found } of linksIn(view, languages, held.files, changed)) {
    const lostImports = new Set<string>()
    for (const link of found) {
      const { count, line, name, ref, verb } = link
      const took = held.links.get(link.id) ?? false
      if (took === false) continue
      const term = file.terms[ref]
      const isGone = term?.[0] === "global" && lostImports.has(name) ||
        ((verb === "imports" || changed.names.has(name)) && isAbsent(evaluator, file, ref, isDeclared))
      const takes = isGone ? undefined : takenBy(evaluator, file, link)
      if (isGone) {
        if (verb === "imports") lostImports.add(name)
        const isOwn = term?.[0] === "either" && file.terms[term[1][0] ?? 0]?.[0] === "global"
        const message = `${isOwn ? "names" : verb} ${term?.[0] === "module" ? term[1] : name}, which is no longer there`
        problems.push({ kind: "missing", file: file.path, line, message })
      } else if (takes && !fits(link, takes) && took !== takes.join()) {
        const message = `calls ${name} with ${count} argument${count === 1 ? "" : "s"}, but it now takes ${
          range(takes)
        }`
        problems.push({ kind: "arguments", file: file.path, line, message })
      }
    }
  }
  return problems.sort((a, b) => compare(a.file, b.file) || a.line - b.line)
}

/** Imports come first in each file. */
function* linksIn({ records, store }: View, languages: Languages, paths: ReadonlyArray<string>, changed: Changed) {
  const project = openProject(store, records, languages)
  for (const path of paths) {
    const record = records.get(path)
    if (!record?.unit) continue
    const { file, lookups } = project.begin(record)
    const link = (verb: Link["verb"], ref: Ref, name: string, line: number, user: number, count = -1): Link => {
      const term = file.terms[ref]
      const what = term?.[0] === "module" ? term[1] : `${term?.[0]} ${name}`
      return { id: `${user} ${verb} ${what} ${changed.paths.has(path) ? "" : ref}`, verb, ref, name, line, count }
    }
    const uses = (verb: Link["verb"]) =>
      file.uses.filter((use) => Boolean(use[4]) === (verb === "imports"))
        .map(([ref, name, line, user]) => link(verb, ref, name, line, user))
    const found = [...uses("imports"), ...file.sites.map((site) => link("calls", ...site)), ...uses("uses")]
    yield { evaluator: new Evaluator(lookups), file, found }
  }
}

type Takes = readonly [least: number, most: number]

const fits = ({ count }: Link, [least, most]: Takes) => count >= least && (most === -1 || count <= most)

const range = ([least, most]: Takes) =>
  most === -1 ? `at least ${least}` : least === most ? String(least) : `${least} to ${most}`

/** Undefined unless the call has a known count and goes to one function of the project, with one form. */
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
  if (called?.kind !== "function" || called.declared.file.isPrelude) return undefined
  const { overloads, takes } = called.declared
  return (overloads?.length ?? 0) > Number(called.declared.file.terms[overloads?.[0] ?? 0]?.[1] === called.declared)
    ? undefined
    : takes
}
