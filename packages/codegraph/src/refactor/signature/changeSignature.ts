/** Plans a change of a function's parameters, in all its declarations and all its calls. */
import type { Naming } from "../../languages/Naming.ts"
import { count } from "../../model/count.ts"
import { listFiles } from "../../model/gaps.ts"
import { groupBy } from "../../model/groups.ts"
import type { UnsurePlace } from "../../model/references.ts"
import type { Searchable } from "../../query/references/readFiles.ts"
import { findOccurrences } from "../../query/references/search.ts"
import { findTarget, type Target } from "../../query/references/target.ts"
import { oneLine } from "../../query/structure/trees.ts"
import { inFile } from "../../query/symbols.ts"
import { Draft, placeAt, planned, Refused, stopAt } from "../Draft.ts"
import { listSome } from "../layout.ts"
import { readProject } from "../moves/readProject.ts"
import type { Snapshot } from "../moves/Snapshot.ts"
import type { Plan } from "../Plan.ts"
import { refuseProbable, refuseUnsure } from "../refusals.ts"
import { objectionTo } from "../renameRules.ts"
import { adapterAt } from "./adapters.ts"
import { changeFile } from "./changeFile.ts"
import { constructorMembers } from "./constructorMembers.ts"
import type { Dialect, Site } from "./Dialect.ts"
import { go } from "./dialects/go.ts"
import { areApart, java } from "./dialects/java.ts"
import { python } from "./dialects/python.ts"
import { rust } from "./dialects/rust.ts"
import { script } from "./dialects/script.ts"
import { mendDocLinks } from "./docLinks.ts"
import { functionMembers } from "./functionMembers.ts"
import { IMPORTS } from "./imports.ts"
import { type Members, offsetOf } from "./Members.ts"
import type { ParameterEntry } from "./model.ts"
import type { Change } from "./rewriteCall.ts"
import { itemsOf, newListOf } from "./rewriteDeclaration.ts"
import { isCompatible, partOf, slotsOf } from "./slots.ts"

const DIALECTS = [script, python, go, java, rust]

export const planSignature = (
  codebase: Searchable,
  written: string,
  entries: ReadonlyArray<ParameterEntry>
): Promise<Plan> =>
  planned(async () => {
    const { languages } = codebase
    const dialectOf = (path: string) =>
      DIALECTS.find(({ language }) => languages.named(language).semantics === languages.of(path)?.semantics)
    const target = await findTarget(codebase, written)
    const [dialect, semantics] = [dialectOf(target.path), languages.of(target.path)?.semantics]
    if (!dialect || !semantics?.naming) {
      throw new Refused("Signatures can be changed in TypeScript, JavaScript, Python, Go, Java and Rust.")
    }
    const { naming } = semantics
    const members = await membersOf(codebase, dialect, naming, target)
    const { calls, family, seed } = members
    const slots = slotsOf(dialect, naming, seed, entries)
    if (slots.length === seed.parameters.length && slots.every(({ old }, index) => old === seed.parameters[index])) {
      throw new Refused(`${target.name} has those parameters already.`)
    }
    const change: Change = { dialect, seed, family, slots, isCompatible: isCompatible(seed, slots) }
    const draft = new Draft(codebase)
    checkOverloads(change, members)
    const adapted = members.values.map((site) => (members.overloads.length === 0 ? adapterAt(change, site) : undefined))
    const adapters = adapted.filter((each) => each !== undefined)
    checkValues(change, members.values.filter((_, index) => !adapted[index]), draft)
    if (adapters.length > 0) {
      draft.note(
        `It is passed as a value in ${count(adapters.length, "place")}, where a closure now keeps the old parameters.`
      )
    }
    const keepsCalls = change.isCompatible && slots.every(({ added }) => added?.value === undefined)
    const { frozen = [], inferred = [], probable = [], unsure: doubts = [] }: Partial<Members> = keepsCalls
      ? {}
      : members
    const unsure = doubts.filter((place) => mayCall(place, target.name))
    stopAt(refuseUnsure(target.name, unsure) ?? refuseProbable(target.name, probable))
    if (frozen.length > 0) {
      throw new Refused(
        "A string calls it, or names it for a test's stand-in, with the old parameters. Take the call out of the string, or let the stand-in take *args, first:",
        frozen
      )
    }
    const lines = [...new Set(inferred.map(({ file, line }) => `${file}:${line}`))]
    if (lines.length > 0) draft.note(`Changed on inference, in untyped code: ${listSome(lines)}.`)

    let project: Promise<Snapshot> | undefined
    const importsOf = async (path: string) => {
      project ??= readProject(codebase, draft, new Set([semantics]))
      const context = { draft, project: await project, home: await draft.open(seed.site.file.path) }
      return (IMPORTS[dialect.language] as (typeof IMPORTS)[string])(context, await draft.open(path))
    }
    const isPredeclared = (name: string) => dialect !== rust && (semantics.isPredeclared?.(name) ?? false)
    const unique = [
      ...new Map([...family, ...calls, ...adapters].map((each) => [`${each.site.file.path} ${each.list.start}`, each]))
        .values()
    ]
    let changed = 0
    for (const here of groupBy(unique, ({ site }) => site.file.path).values()) {
      const file = here[0]?.site.file
      if (file) changed += await changeFile(change, { draft, naming, isPredeclared, importsOf }, file, here)
    }
    if (dialect === java) await mendDocLinks(change, members.docs, draft)
    draft.checkOwnership()
    await draft.checkSyntax()
    const list = itemsOf(
      change,
      seed,
      newListOf(change, seed),
      ({ end, start }) => seed.site.file.text.slice(start, end)
    )
    const plan = draft.finish((paths) =>
      `Changed to ${target.name}(${oneLine(list.map(({ text }) => text).join(", "), 300)}): ${
        count(family.length, "declaration")
      } and ${count(changed, "call")} in ${count(paths.length, "file")}: ${listFiles(paths, 8)}.`
    )
    return plan.status === "ready" ? { ...plan, unsure: [...plan.unsure, ...unsure] } : plan
  })

const membersOf = async (codebase: Searchable, dialect: Dialect, naming: Naming, target: Target): Promise<Members> => {
  const found = typeof target.at === "number" ? undefined : target.at
  if (target.others && dialect === java) throw target.others.error
  if (found?.symbol.kind === "class" || found?.symbol.kind === "enum") {
    return constructorMembers(codebase, dialect, target, undefined)
  }
  if (found && (found.symbol.kind === "constructor" || found.symbol.name === "__init__")) {
    if (
      target.others?.keys.length &&
      new Set(target.others.error.candidates.map(({ id }) => id.replace(/~\d+$/, ""))).size > 1
    ) throw target.others.error
    const label = found.label.slice(0, found.label.lastIndexOf("."))
    const type = await codebase.run(({ sql }) => inFile(sql, target.path).find((each) => each.label === label), false)
    if (type) {
      return constructorMembers(
        codebase,
        dialect,
        { path: target.path, name: type.symbol.name, at: type },
        found.symbol
      )
    }
  }
  const findings = await findOccurrences(codebase, target, { byChoice: true, infers: true })
  const members = await functionMembers(codebase, dialect, findings)
  // What fixes a function's name, such as a base from outside the project, fixes its parameters too.
  const own = new Set([...members.family, ...members.calls].map(({ site }) => `${site.file.path} ${offsetOf(site)}`))
  const confirmed = findings.confirmed.filter(({ call, file, spot, symbol }) => {
    const mayBeOfOverload = symbol ?? (findings.semantics.hasOverloads && call)
    return !mayBeOfOverload || own.has(`${file.path} ${spot.start}`)
  })
  stopAt(await objectionTo(codebase, { ...findings, confirmed }, naming, `${target.name}Changed`))
  return members
}

/** Prose that only names a function stays true. */
const mayCall = ({ code, reason }: UnsurePlace, name: string) => {
  if (reason === "comment" || reason === "text") return code.includes(`${name}(`) && !code.includes(`${name}()`)
  return reason !== "string" || code.includes(`${name}(`) ||
    new RegExp(`["'.]${name.replaceAll("$", "")}["']`).test(code)
}

/** A function that is passed on is called where nothing can be changed. */
const checkValues = (
  { dialect, isCompatible: staysValid, seed, slots }: Change,
  values: ReadonlyArray<Site>,
  draft: Draft
) => {
  const dropsTail = dialect === script && slots.every(({ old }, index) => old && old === seed.parameters[index])
  const breaks = values.filter(({ nodes }) => {
    const call = nodes.slice(1, 4).find(({ type }) => type === "call_expression")
    // An array's methods pass an index too, which a new optional parameter would get.
    const getsMore = /\.(map|flatMap|forEach|filter|find\w*|some|every|reduce\w*|from|replace\w*)$/.test(
      call?.get("function")?.text ?? ""
    )
    if (dropsTail) return !nodes.slice(1, 3).some(({ type }) => type === "arguments")
    return !staysValid || !dialect.hasDefaults || (dialect === script && getsMore)
  })
  if (breaks.length > 0) {
    throw new Refused(
      "It is also used as a value, where its calls cannot be changed. Wrap it in a function there first:",
      breaks.map((site) => placeAt(site.file, offsetOf(site)))
    )
  }
  for (const site of dialect === script && !dropsTail ? values : []) {
    draft.doubt(site.file, offsetOf(site), "whatever calls it here may pass more arguments")
  }
}

/** A compiler must still tell the overloads apart, in each call. */
const checkOverloads = ({ seed, slots }: Change, { calls, overloads }: Members) => {
  const parts = slots.map(partOf)
  for (const other of overloads) {
    const hasRest = [...parts, ...other.parameters].some(({ kind }) => kind === "rest")
    const shared = Math.min(parts.length, other.parameters.length)
    if (parts.length !== other.parameters.length && !hasRest) continue
    const mayBeNull = (index: number) => {
      const position = seed.parameters.findIndex((each) => each === slots[index]?.old)
      const isPrimitive = [parts[index], other.parameters[index]].some((each) => /^[a-z]+$/.test(each?.type ?? ""))
      return !isPrimitive &&
        (slots[index]?.added?.value === "null" ||
          calls.some(({ args }) => args[position]?.node.type === "null_literal"))
    }
    const isApart = parts.slice(0, shared).some((part, index) =>
      part.kind === "plain" && areApart(part.type, other.parameters[index]?.type) && !mayBeNull(index)
    )
    const fixedOf = (all: typeof parts) => all.filter(({ kind }) => kind === "plain").length
    const isTooShort = (short: typeof parts, long: typeof parts) =>
      fixedOf(short) === short.length && short.length < fixedOf(long)
    if (isApart || isTooShort(parts, [...other.parameters]) || isTooShort([...other.parameters], parts)) continue
    throw new Refused("A call could then mean this overload as well:", [placeAt(other.site.file, offsetOf(other.site))])
  }
}
