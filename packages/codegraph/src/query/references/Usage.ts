/** The second half of a search: what each place with a name means, and which of those meanings belong together. */
import { isKeyOf, type NotedSpot } from "../../facts/NameLog.ts"
import type { Spot } from "../../facts/Spot.ts"
import type { Languages } from "../../languages/Languages.ts"
import type { Naming } from "../../languages/Naming.ts"
import { addTo } from "../../model/groups.ts"
import { openProject } from "../../resolve/Project.ts"
import { namedBy } from "../../resolve/uses.ts"
import type { Declared } from "../../resolve/Value.ts"
import type { View } from "../Session.ts"
import { byKeys, named } from "../symbols.ts"
import type { Inquiry } from "./memberMeaning.ts"
import { noteMeaning, spotSlot } from "./noteMeaning.ts"
import type { TracedFile } from "./readFiles.ts"
import { doubtful, type Meaning, merged, NO_MEANING, PARAMETER, type Slot, symbolSlot } from "./Slot.ts"
import { flowingSlots, implementingSlots, inheritedSlots, type Shape, shapeOf } from "./ties.ts"
import { TracingEvaluator } from "./TracingEvaluator.ts"

export interface Occurrence {
  readonly file: TracedFile
  readonly spot: Spot
  /** A name that stands for a key and for its value is two occurrences. */
  readonly part: "whole" | "key" | "value"
  readonly meaning: Meaning
  /** It is in a comment or a string, and the code does not depend on it. */
  readonly isDoc: boolean
  /** The symbols that it calls, if it is a call. */
  readonly call: { readonly count: number; readonly targets: ReadonlyArray<number> } | undefined
  readonly symbol: NotedSpot["symbol"]
  /** The member that it declares, and the type that has it. */
  readonly member: { readonly slot: Slot; readonly shape: Shape } | undefined
}

export interface Family {
  readonly occurrences: ReadonlySet<Occurrence>
  readonly slots: ReadonlyMap<string, Slot>
}

export interface Ties {
  /** Whether a member of a value that may be of several types ties those types' members together. */
  readonly byChoice: boolean
  /** Whether an occurrence follows a custom. */
  readonly byCustom: (occurrence: Occurrence) => boolean
}

export type Usage = ReturnType<typeof resolveUsage>

/** The traced files stand in for the stored ones, so they may be the project as it would be. Use the result within `view`. */
export const resolveUsage = (view: View, languages: Languages, files: ReadonlyArray<TracedFile>, name: string) => {
  const { records, store } = view
  const traced = new Map(files.map((file) => [records.get(file.path)?.id, file]))
  const project = openProject(
    {
      contentOf: (id) => traced.get(id)?.facts ?? store.contentOf(id),
      methodsNamed: store.methodsNamed,
      boundNames: (ids) =>
        new Map(Array.from(store.boundNames(ids), ([id, names]) => [id, traced.get(id)?.names ?? names]))
    },
    records,
    languages
  )
  const enter = (path: string): Inquiry | undefined => {
    const record = records.get(path)
    const entered = record?.unit ? project.begin(record) : undefined
    return entered && { evaluator: new TracingEvaluator(entered.lookups), file: entered.file, name }
  }
  const namingOf = (path: string): Naming | undefined => languages.of(path)?.semantics.naming

  const occurrences = files.flatMap((file) => {
    const inquiry = enter(file.path)
    return inquiry
      ? file.log.noted.filter(({ spot }) => spot.name === name).flatMap((each) => occurrencesOf(inquiry, file, each))
      : []
  })
  const bySlot = new Map<string, Array<Occurrence>>()
  for (const occurrence of occurrences) {
    const { customary = [], slots } = occurrence.meaning
    for (const { id } of [...slots, ...customary]) addTo(bySlot, id, occurrence)
  }

  const tied = new Map<string, Array<Slot>>()
  /** The members that override one of the project's own. */
  const overriding = new Set<string>()
  const tie = (slots: ReadonlyArray<Slot>) => {
    const [first, ...rest] = slots
    if (!first) return
    for (const other of rest) {
      addTo(tied, first.id, other)
      addTo(tied, other.id, first)
    }
  }
  for (const group of sameSymbols(view, languages, name)) tie(group)

  const members = occurrences.flatMap((
    { file, member, spot }
  ) => (member ? [{ ...member, spot, path: file.path }] : []))
  const keys = [...new Set(members.map(({ slot }) => slot.key))]
  const structural = members.filter(({ path, spot }) => namingOf(path)?.isStructural?.(spot))
  const hidden = new Set(
    members.filter(({ path, spot }) => namingOf(path)?.isVisible?.(spot, path, "") === false).map(({ slot }) => slot.id)
  )
  // Overloads share a slot, and a private one does not hide the others.
  for (const { path, slot, spot } of members) {
    if (namingOf(path)?.isVisible?.(spot, path, "") !== false) hidden.delete(slot.id)
  }
  const isInheritable = ({ id }: Slot) => bySlot.has(id) && !hidden.has(id)

  const linked = new Set<string>()
  const link = (path: string) => {
    const inquiry = linked.has(path) ? undefined : enter(path)
    linked.add(path)
    if (!inquiry) return
    const log = traced.get(records.get(path)?.id)?.log
    for (const type of typesOf(inquiry, log?.noted ?? [])) {
      for (const group of inheritedSlots(inquiry, type, keys)) {
        const present = group.filter(isInheritable)
        tie(present)
        if (present.length > 1 && present[0] === group[0]) overriding.add(present[0]?.id ?? "")
      }
      for (const { shape, slot } of structural) tie([slot, ...implementingSlots(inquiry, type, shape, slot.key)])
    }
    if (log && members.length > 0 && namingOf(path)?.hasShapes) flowingSlots(inquiry, log.flows).forEach(tie)
  }

  /** The files of the types that extend these, at any distance. One may tie two members without naming either. */
  const filesExtending = (owners: ReadonlyArray<Declared>): Array<string> => {
    const found = new Set(owners.flatMap(({ key }) => key ?? []))
    for (const key of found) for (const subtype of view.dispatch.linked("extends", "source", key)) found.add(subtype)
    return Array.from(byKeys(view.sql, found).values(), ({ symbol }) => symbol.file)
  }

  const spread = (seeds: ReadonlyArray<Occurrence>, { byChoice, byCustom }: Ties): Family => {
    const found = new Set<Occurrence>()
    const slots = new Map<string, Slot>()
    const join = (occurrence: Occurrence, isSeed: boolean) => {
      const { isDoc, meaning: { customary = [], isChoice, slots: own } } = occurrence
      found.add(occurrence)
      if (!isSeed && (isDoc || (isChoice && !byChoice))) return
      for (const slot of byCustom(occurrence) ? [...own, ...customary] : own) {
        if (!slots.has(slot.id)) slots.set(slot.id, slot)
      }
    }
    for (const seed of seeds) join(seed, true)
    for (const id of slots.keys()) {
      for (const slot of tied.get(id) ?? []) if (!slots.has(slot.id)) slots.set(slot.id, slot)
      for (const each of bySlot.get(id) ?? []) {
        if (!found.has(each) && (byCustom(each) || each.meaning.slots.some((slot) => slot.id === id))) join(each, false)
      }
    }
    return { occurrences: found, slots }
  }

  /** All that must have the same name as the seeds. `paths` are files that may tie members, besides those that this finds. */
  const familyOf = (seeds: ReadonlyArray<Occurrence>, ties: Ties, paths: ReadonlyArray<string> = []): Family => {
    for (;;) {
      const family = spread(seeds, ties)
      const owners = [...family.slots.values()].flatMap(({ owner }) => owner ?? [])
      const due = owners.length === 0 ? [] : [...files.map(({ path }) => path), ...paths, ...filesExtending(owners)]
      if (due.every((path) => linked.has(path))) return family
      due.forEach(link)
    }
  }

  return { name, files, occurrences, enter, familyOf, linked, overrides: ({ id }: Slot) => overriding.has(id) }
}

const occurrencesOf = (
  inquiry: Inquiry,
  file: TracedFile,
  noted: NotedSpot
): Array<Occurrence> => {
  const { evaluator, file: loaded } = inquiry
  const { call, plain, spot, symbol } = noted
  // Without a language's own notes, a call says the most.
  const stated: NotedSpot["stated"] = call && !symbol && !loaded.semantics.naming
    ? [{ kind: "term", ref: call.callee }]
    : noted.stated
  const isNoted = plain !== undefined || stated.length > 0
  if (spot.place === "keyword" && !isNoted) return []
  const isDoc = spot.place === "comment" || (spot.place === "string" && spot.nodes.slice(1, 4).some(isBareString))
  const occurrence = (part: Occurrence["part"], notes: NotedSpot["stated"]): Occurrence => {
    const meanings = notes.map((note) => noteMeaning(inquiry, note))
    const found = isNoted ? merged(meanings) : doubtful({})
    const own = part === "key" || found.slots.length === 0 || isDoc ? [] : [spotSlot(file.path, spot.start)]
    const slot = meanings.find(({ slots: [first] }, at) => first?.owner && /^(member|top)$/.test(notes[at]?.kind ?? ""))
      ?.slots[0]
    return {
      file,
      spot,
      part,
      isDoc,
      meaning: spot.place === "code" || isNoted ? { ...found, slots: [...found.slots, ...own] } : NO_MEANING,
      call: call && { count: call.count, targets: namedBy(evaluator.value(loaded, call.callee)) },
      symbol,
      member: slot?.owner && { slot, shape: shapeOf(inquiry, slot.owner) }
    }
  }
  if (!plain || !loaded.semantics.naming?.isShorthand?.(spot)) return [occurrence("whole", [...plain ?? [], ...stated])]
  // A variable that a pattern declares is a symbol, and its key is none.
  const isOfKey = ({ kind }: NotedSpot["stated"][number]) => kind === "term" || kind === "member"
  const key = stated.some(isOfKey)
    ? occurrence("key", stated.filter(isOfKey))
    : { ...occurrence("key", []), meaning: doubtful({ isMember: true }) }
  return [{ ...key, symbol: undefined }, occurrence("value", [...plain, ...stated.filter((note) => !isOfKey(note))])]
}

const isBareString = ({ children, type }: Spot["nodes"][number]) =>
  type === "expression_statement" && children[0]?.type === "string"

/** The types that a file declares, and whatever else it declares a wanted member of. */
const typesOf = (inquiry: Inquiry, noted: ReadonlyArray<NotedSpot>): Set<Declared> => {
  const declared = inquiry.file.types.flatMap((ref) => {
    const term = inquiry.file.terms[ref]
    return term?.[0] === "declaration" ? term[1] as Declared : []
  })
  const notes = noted.flatMap(({ stated }) => stated).filter((note) =>
    (note.kind === "member" || note.kind === "top") &&
    (isKeyOf(note.key, inquiry.name) || note.key === PARAMETER + inquiry.name)
  )
  return new Set([
    ...declared,
    ...notes.flatMap((note) => noteMeaning(inquiry, note).slots.flatMap(({ owner }) => owner ?? []))
  ])
}

/** Symbols that are one thing: a class and its constructors, and a declaration and its twin in a file of types. */
const sameSymbols = ({ sql }: View, languages: Languages, name: string): Array<Array<Slot>> => {
  const groups = new Map<string, Array<Slot>>()
  for (const { key, label, symbol: { file, kind, name: own } } of named(sql, name)) {
    if (own !== name) continue
    const twins = languages.of(file)?.semantics.naming?.twinsOf?.(file) ?? []
    const owner = kind === "constructor" ? label.slice(0, label.lastIndexOf(".")) : label
    addTo(groups, `${[file, ...twins].toSorted()[0]}#${owner}`, symbolSlot(key))
  }
  return [...groups.values()]
}
