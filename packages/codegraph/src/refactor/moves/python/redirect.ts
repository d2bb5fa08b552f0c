/** Points the modules that take a moved declaration from its old module at its new one. */
import { offsetsOf } from "../../../facts/Spot.ts"
import { nameOf } from "../../../model/paths.ts"
import { descendants } from "../../../query/structure/trees.ts"
import { type Draft, placeAt, Refused } from "../../Draft.ts"
import { replacement, wordPattern } from "../../layout.ts"
import type { Snapshot } from "../Snapshot.ts"
import { TAKES_MODULE_NAME } from "./mendImports.ts"
import { isPackageFile, modulePath, resolveModule, splitName } from "./modules.ts"
import { importsInStrings } from "./programs.ts"
import type { LateImports } from "./provide.ts"
import type { Chain, ImportChanges, PythonFile } from "./PythonFile.ts"

export interface Relocation {
  readonly draft: Draft
  /** It already has the new file. */
  readonly project: Snapshot
  readonly source: PythonFile
  readonly target: PythonFile
  readonly name: string
  /** Whether `from … import *` gives the name. */
  readonly isPublic: boolean
  /** The name of a module in a file, in the style of `like` or else of that file. */
  readonly spell: (importer: string, unit: string, like?: { readonly name: string; readonly unit: string }) => string
}

/** With `late`, the declaration is imported in the functions that use it, where that can be done. */
export const redirect = (move: Relocation, file: PythonFile, changes: ImportChanges, late?: LateImports): void => {
  const { isPublic, name, project, source, spell, target } = move
  const isTarget = file === target
  for (const statement of file.statements) {
    const { from, isStar } = statement
    if (from === undefined || resolveModule(project, from, file.path) !== source.path) continue
    const items = file.items.filter((item) => item.statement === statement && item.name === name)
    const isNamed = file.uses.some((use) => use.name === name) || new RegExp(`["']${name}["']`).test(file.text)
    const isStarred = isStar && isPublic && !file.bindings.has(name) && (isNamed || isPassedOn(project, file, name))
    if (isTarget || (items.length === 0 && !isStarred)) continue
    const module = spell(file.path, target.path, { name: from, unit: source.path })
    if (isStarred) changes.addBeside(statement, { from: module, name })
    for (const item of items) {
      changes.drop(item)
      const uses = file.usesOf(item)
      const canWait = late && statement.parents.length === 1 && file.bindings.get(item.local)?.length === 1 &&
        uses.length > 0 && !uses.some(({ isWrite }) => isWrite) && !isPassedOn(project, file, item.local)
      if (canWait && late.tryAdd({ from: module, name, alias: item.alias }, uses, changes)) continue
      const present = file.statements.find((each) =>
        each.from === module && !each.isStar && each.parents[0] === statement.parents[0] &&
        each.node.start < statement.node.start
      )
      changes.addBeside(present ?? statement, { from: module, name, alias: item.alias })
    }
  }
  const chains = file.chains(project)
  const moved = chains.filter(({ member, modules }) => member?.name === name && modules.at(-1)?.unit === source.path)
  for (const chain of moved) redirectChain(move, file, chain, changes)
  for (const item of new Set(moved.map((chain) => chain.item))) {
    const isOnlyForThis = file.usesOf(item).every((use) => moved.some((chain) => chain.use === use))
    const isOwn = item.statement.from !== undefined || resolveModule(project, item.name, file.path) === source.path
    if (isOnlyForThis && isOwn && !isPassedOn(project, file, item.local)) changes.drop(item)
  }
}

const redirectChain = (
  { draft, name, source, spell, target }: Relocation,
  file: PythonFile,
  chain: Chain,
  changes: ImportChanges
) => {
  const { item, member, modules, use } = chain
  const span = { start: use.start, end: member?.end ?? use.end }
  const access = use.parents.find(({ end, start }) => start === span.start && end === span.end)
  if (access?.field === "left" && use.parents[use.parents.indexOf(access) + 1]?.type.endsWith("assignment")) {
    throw new Refused(`${name} is assigned to from another module, which would no longer reach all its uses.`, [
      placeAt(file, use.start)
    ])
  }
  if (file === target) return draft.edit(file.path, replacement(span, name))
  const { from } = item.statement
  const written = [
    ...from === undefined ? [] : [from.replace(/(?<!\.)$/, ".") + item.name],
    ...from === undefined && item.alias ? [item.name] : []
  ]
  const steps = modules.map((each) => each.name)
  const module = spell(file.path, target.path, {
    name: [written[0] ?? steps[0], ...steps.slice(1)].join("."),
    unit: source.path
  })
  const [holder, last] = splitName(module)
  const isFree = (word: string) =>
    file.items.some((each) => each.local === word && each.statement.from === undefined && !each.alias) ||
    !new RegExp(`(?<![\\w.])${word}\\b`).test(file.text.replace(/^[ \t]*from\s+\S+|#.*/gm, ""))
  const present = file.items.find((each) =>
    each.statement.scope === file.root && each.statement.parents.length === 1 && each.statement.from === holder &&
    each.name === last
  )
  if (present) return draft.edit(file.path, replacement(span, `${present.local}.${name}`))
  if (written.length === 0 && isFree(module.split(".", 1)[0] ?? "")) {
    changes.addBeside(item.statement, { from: undefined, name: module })
    return draft.edit(file.path, replacement(span, `${module}.${name}`))
  }
  if (last === "") {
    if (!isFree(name)) throw new Refused(`${file.path} has another ${name}.`, [placeAt(file, use.start)])
    changes.addBeside(item.statement, { from: module, name })
    return draft.edit(file.path, replacement(span, name))
  }
  let local = last
  while (!isFree(local) || (file.bindings.has(local) && holder !== undefined)) local = `${local}_module`
  changes.addBeside(item.statement, { from: holder, name: last, alias: local === last ? undefined : local })
  draft.edit(file.path, replacement(span, `${local}.${name}`))
}

/** Whether other code may take a name from a module that only imports it. */
export const isPassedOn = (project: Snapshot, file: PythonFile, name: string): boolean => {
  if (isPackageFile(file.path) || new RegExp(`__all__[^]*["']${name}["']`).test(file.text)) return true
  const own = nameOf(modulePath(file.path))
  const taken = new RegExp(
    `\\b${own}(\\.${name}\\b|\\s+as\\s|,\\s*["']${name}["']|\\s+import\\s*(\\*|(\\([^)]*|(.*\\\\\\n)*.*)\\b${name}\\b))`
  )
  return project.filesOf("python").some(([path, text]) =>
    path !== file.path && text.includes(own) && wordPattern(name).test(text) && taken.test(text)
  )
}

/** Strings that name the old module and then the declaration, as a mock's do. */
export const mendStrings = (
  move: Relocation,
  file: PythonFile,
  staysBound: boolean
): void => {
  const { draft, name, project, source, spell, target } = move
  const own = nameOf(modulePath(source.path))
  const user = importsInStrings(file).find(({ module, names, program }) => {
    const isSource = (dotted: string) => resolveModule(project, dotted, file.path) === source.path
    if (names.includes(name) && isSource(module)) return true
    const reachesSource = isSource(module) || (names.includes(own) && isSource(`${module}.${own}`))
    return reachesSource && offsetsOf(program, `${own}.${name}`).length > 0
  })
  if (user && !staysBound) {
    throw new Refused(`A program in a string takes ${name} from ${source.path}. Change that string first.`, [
      placeAt(file, user.start)
    ])
  }
  for (const { start, text } of descendants(file.root).filter(({ type }) => type === "string_content")) {
    const before = file.text.slice(Math.max(0, start - 200), start)
    const [, module = "", member = ""] = new RegExp(`^((?:[\\w.]+\\.)?${own})[.:](\\w+)[\\w.]*$`).exec(text) ?? []
    const isPatch = TAKES_MODULE_NAME.test(before)
    if (module === "" || resolveModule(project, module, file.path) !== source.path) {
      if (text === name && new RegExp(`\\b${own},\\s*["']$`).test(before)) {
        throw new Refused(`${name} is replaced here by its name, which would no longer reach its uses.`, [
          placeAt(file, start)
        ])
      }
    } else if (member === name && isPatch && !staysBound && file !== source) {
      draft.edit(file.path, {
        start,
        end: start + module.length,
        text: spell(file.path, target.path, { name: module, unit: source.path })
      })
    } else if (member === name && (isPatch || !staysBound)) draft.doubt(file, start, undefined, "string")
  }
}
