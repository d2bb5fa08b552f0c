/** Plans a rename. It is refused unless every name means, in the project as it would be, what it means now. */
import { offsetsOf } from "../facts/Spot.ts"
import { SourceText } from "../facts/syntax/SyntaxNode.ts"
import type { Naming } from "../languages/Naming.ts"
import { count } from "../model/count.ts"
import { GraphError } from "../model/GraphError.ts"
import { groupBy } from "../model/groups.ts"
import { isNotebook } from "../model/sourceText.ts"
import { judgeRest, placeAt, placeOf } from "../query/references/doubts.ts"
import { type FileText, readHaving, type Searchable, type TracedFile } from "../query/references/readFiles.ts"
import { type Findings, findOccurrences, traceAll } from "../query/references/search.ts"
import { findTarget } from "../query/references/target.ts"
import { type Occurrence, resolveUsage } from "../query/references/Usage.ts"
import { editText } from "./applyEdits.ts"
import { exposedByRename } from "./exposures.ts"
import { listSome } from "./layout.ts"
import { type FilePlan, type Plan, type Refusal, refusal, type TextEdit } from "./Plan.ts"
import { refuseProbable, refuseUnchangeable, refuseUnsure } from "./refusals.ts"
import { objectionTo } from "./renameRules.ts"

/** An edit, and where the new name stands in its text. */
interface NameEdit extends TextEdit {
  readonly nameAt: number
  readonly occurrence: Occurrence
}

const MAX_NAME_LENGTH = 200
const KEPT = "It is still registered under its old name, which its decorator now gives."

export const planRename = async (codebase: Searchable, written: string, newName: string): Promise<Plan> => {
  if (typeof newName !== "string") throw new GraphError("invalid", "The new name must be a string.")
  const target = await findTarget(codebase, written)
  const { name, path } = target
  const language = codebase.languages.of(path)
  const naming = language?.semantics.naming
  if (!naming) {
    return refusal(`Renaming is not offered for ${language?.name} files. Ask for the references, and edit those.`)
  }
  if (newName === name) return refusal(`${name} has that name already.`)
  if (!naming.identifier.test(newName) || newName.length > MAX_NAME_LENGTH) {
    return refusal(
      `${
        JSON.stringify(newName.slice(0, MAX_NAME_LENGTH))
      } is not a valid name. Give the plain name, with no type or path.`
    )
  }

  if (isNotebook(path)) return refusal("Renaming is not offered for what a notebook declares. Edit its cells.")
  const findings = withoutNotebooks(await findOccurrences(codebase, target, { byChoice: true, infers: true }))
  const edits = new Map(
    Array.from(groupBy(findings.confirmed, ({ file }) => file), ([file, here]) => [file, editsOf(here, newName)])
  )
  const refused = await objectionTo(codebase, findings, naming, newName) ??
    refuseInseparable(naming, findings) ??
    refuseUnsure(name, findings.unsure) ??
    refuseProbable(name, findings.probable.map(placeOf)) ??
    refuseUnchangeable([...edits.keys()]) ??
    await refuseOtherMeaning(codebase, findings, edits, newName)
  if (refused) return refused
  const exposed = await exposedByRename(codebase, findings, newName)
  if ("status" in exposed) return exposed

  const files = Array.from(edits, ([{ digest, path: file }, all]): FilePlan => {
    const movesTo = pathAfter(naming, file, all, newName)
    return {
      path: file,
      digest,
      edits: [
        ...all.map(({ end, start, text }) => ({ start, end, text })),
        ...exposed.kept.filter((each) => each.path === file).map(({ edit }) => edit)
      ].sort((a, b) => a.start - b.start),
      ...movesTo && { movesTo }
    }
  })
  const [taken] = await readHaving(
    codebase.source,
    files.flatMap(({ movesTo }) => (movesTo ? [{ path: movesTo }] : []))
  )
  if (taken) return refusal(`${taken.path} already exists.`)
  return {
    status: "ready",
    summary: summarize(findings, files, newName) + (exposed.kept.length > 0 ? `\n${KEPT}` : ""),
    files,
    unsure: [...exposed.unsure, ...findings.unsure]
  }
}

/** A notebook is searched as the view of its cells, and a plan can edit only a file's own text. */
const withoutNotebooks = (findings: Findings): Findings => {
  const isLeft = ({ file }: Occurrence) => isNotebook(file.path)
  const left = findings.confirmed.filter(isLeft).map((each) => ({ ...placeOf(each), reason: "text" as const }))
  return {
    ...findings,
    confirmed: findings.confirmed.filter((each) => !isLeft(each)),
    inferred: findings.inferred.filter((each) => !isLeft(each)),
    probable: findings.probable.filter((each) => !isLeft(each)),
    unsure: [
      ...left,
      ...findings.unsure.map((each) => (isNotebook(each.file) ? { ...each, reason: "text" as const } : each))
    ]
  }
}

const editsOf = (occurrences: ReadonlyArray<Occurrence>, newName: string): Array<NameEdit> =>
  Array.from(groupBy(occurrences, ({ spot }) => spot).values()).flatMap(([occurrence, otherPart]) => {
    if (!occurrence) return []
    const { name, source, start } = occurrence.spot
    const edit = { start, end: start + name.length, text: newName, nameAt: 0, occurrence }
    if (otherPart || occurrence.part === "whole") return edit
    // A binding's own words, such as `ref mut`, go with the value.
    const words = /((ref|mut)\s+)*$/.exec(source.text.slice(Math.max(0, start - 20), start))?.[0] ?? ""
    const [key, value] = occurrence.part === "key" ? [newName, name] : [name, newName]
    const text = `${key}: ${words}${value}`
    return {
      ...edit,
      start: start - words.length,
      text,
      nameAt: occurrence.part === "key" ? 0 : text.length - newName.length
    }
  })

const refuseInseparable = (naming: Naming, { confirmed, name }: Findings): Refusal | undefined => {
  const stuck = confirmed.filter(({ part, spot }) => part !== "whole" && naming.isInseparable?.(spot))
  const reason = `${name} is both a property and its value here. Write the two out first:`
  return stuck.length > 0 ? refusal(reason, stuck.map(placeOf)) : undefined
}

const pathAfter = (naming: Naming, path: string, edits: ReadonlyArray<NameEdit>, newName: string) =>
  edits.flatMap(({ occurrence: { spot, symbol } }) => (symbol && naming.pathAfter?.(spot, path, newName)) ?? [])[0]

/** Resolves the new name in the edited texts. Its family must be the edited places, and no others. */
const refuseOtherMeaning = async (
  codebase: Searchable,
  { confirmed, inferred, isLocal, name, seed, semantics, usage }: Findings,
  edits: ReadonlyMap<TracedFile, ReadonlyArray<NameEdit>>,
  newName: string
): Promise<Refusal | undefined> => {
  const edited = new Map<string, NameEdit>()
  const texts = new Map<string, FileText>(usage.files.map((file) => [file.path, file]))
  const listed = isLocal
    ? []
    : await codebase.run(({ listing, records }) => listing.files.filter(({ path }) => records.get(path)?.unit), false)
  for (const file of await readHaving(codebase.source, listed.filter(({ path }) => !texts.has(path)), [newName])) {
    if (offsetsOf(file.source.text, newName).length > 0) texts.set(file.path, file)
  }
  for (const [file, all] of edits) {
    texts.set(file.path, { ...file, source: new SourceText(editText(file.source.text, all)) })
    let growth = 0
    for (const edit of all) {
      edited.set(`${file.path} ${edit.start + growth + edit.nameAt}`, edit)
      growth += edit.text.length - (edit.end - edit.start)
    }
  }
  // A file that has neither name matters only for the values that it passes.
  const due = [...texts.values()].filter(({ source }) => semantics.naming?.hasShapes || source.text.includes(newName))
  const files = await traceAll(codebase, semantics, due, newName)
  const broken = files.find(({ path, tree }) =>
    tree.errors > (usage.files.find((each) => each.path === path)?.tree.errors ?? Infinity)
  )
  if (broken) return refusal(`${broken.path} would no longer parse with the name ${newName}.`)

  return codebase.run((view) => {
    const after = resolveUsage(view, codebase.languages, files, newName)
    const editOf = ({ file, spot }: Occurrence) => edited.get(`${file.path} ${spot.start}`)
    const seeds = after.occurrences.filter((each) =>
      editOf(each)?.occurrence.spot === seed.spot && (each.part === seed.part || each.part === "whole")
    )
    const family = after.familyOf(seeds, { byChoice: true, byCustom: (each) => editOf(each) !== undefined }, [
      ...usage.linked
    ])
    const meant = [...family.occurrences, ...judgeRest(view, codebase.languages, after, family).proven]

    const joined = meant.filter((each) => !each.isDoc && !editOf(each))
    if (joined.length > 0) {
      const declared = joined.filter(({ member, symbol }) => member ?? symbol)
      const places = (declared.length > 0 ? declared : joined).map((each) => {
        const before = usage.files.find(({ path }) => path === each.file.path) ?? each.file
        const place = placeOf(each)
        return {
          ...place,
          code: placeAt(
            before,
            before.source.lines(1, place.line).length - before.source.lines(place.line, place.line).length
          ).code
        }
      })
      return refusal(`The name ${newName} is taken: ${name} would clash with it, or hide it, here:`, places)
    }
    const kept = new Set(meant.map((each) => editOf(each)?.occurrence.spot))
    const lost = confirmed.filter((each) => !each.isDoc && !kept.has(each.spot) && !inferred.includes(each))
    return lost.length > 0
      ? refusal(`As ${newName}, ${name} would mean something else here:`, lost.map(placeOf))
      : undefined
  }, false)
}

const summarize = (
  { confirmed, inferred, name, seed, symbol, symbols }: Findings,
  files: ReadonlyArray<FilePlan>,
  newName: string
): string => {
  const labelOf = (id: string) => id.slice(id.indexOf("#") + 1).replace(/~\d+/g, "")
  const subject = symbol ? labelOf(symbol.id) : name
  const others = [...symbols.values()].filter((each) =>
    each.symbol.kind !== "constructor" && each.key !== seed.symbol?.key
  )
  const along = [...new Set(others.map((each) => labelOf(each.symbol.id)))].filter((label) => label !== subject)
  const lines = [...new Set(inferred.map(placeOf).map(({ file, line }) => `${file}:${line}`))]
  const places = count(new Set(confirmed.map(({ spot }) => spot)).size, "place")
  return [
    `Renamed ${subject} to ${newName} at ${places} in ${count(files.length, "file")}: ${
      listSome(files.map(({ path }) => path))
    }.`,
    ...along.length > 0 ? [`Renamed with it: ${listSome(along)}.`] : [],
    ...lines.length > 0 ? [`Changed on inference, in untyped code: ${listSome(lines)}.`] : [],
    ...files.flatMap(({ movesTo, path }) => (movesTo ? [`Moved ${path} to ${movesTo}.`] : []))
  ].join("\n")
}
