/** Mends Python's imports, and the dotted uses of modules, around a move. */
import { folderOf, nameOf } from "../../../model/paths.ts"
import { descendants } from "../../../query/structure/trees.ts"
import { escapeRegExp, replacement, wordPattern } from "../../layout.ts"
import type { Move } from "../Move.ts"
import {
  absoluteName,
  isPackageFile,
  modulePath,
  resolveModule,
  roughImports,
  spellModule,
  splitName,
  submodule
} from "./modules.ts"
import { importsInStrings } from "./programs.ts"
import { type Chain, ImportChanges, type Item, PythonFile } from "./PythonFile.ts"

/** Calls whose first argument is a dotted name. */
export const TAKES_MODULE_NAME =
  /(\b(patch|import_module|importorskip|__import__|run_module)|\bmonkeypatch\.\w+attr|\bpatch\.\w+)\(\s*["']$/

export const mendPythonImports = async (move: Move): Promise<void> => {
  const { before, draft, files, from } = move
  const [word, isInit] = [wordPattern(nameOf(modulePath(from))), isPackageFile(from) && files.has(from)]
  for (const [path, text] of before.filesOf("python")) {
    if (!files.has(path) && !word.test(text) && !(isInit && path.startsWith(folderOf(from)))) continue
    const parsed = /\.py[iw]?$/.test(path) ? await draft.tryOpen(path) : undefined
    if (parsed) mendFile(move, new PythonFile(parsed))
    else if (/\bimport\b/.test(text) && word.test(text)) {
      draft.doubt({ path, text }, text.search(word), "not mended: it may import what moved")
    }
  }
}

/** A package with no `__init__.py` is its folder and a slash. */
const newUnit = (
  { newPath }: Move,
  unit: string
) => (unit.endsWith("/") ? `${newPath(unit.slice(0, -1))}/` : newPath(unit))

const mendFile = (move: Move, file: PythonFile) => {
  const { after, before, draft, newPath } = move
  const { path } = file
  const changes = new ImportChanges(file)
  const chains = file.chains(before)
  const unreachable = (start: number) => draft.doubt(file, start, "not mended: no import can name the new place")

  /** The name as it was, if that still holds. */
  const respell = (name: string, unit: string) =>
    resolveModule(after, name, newPath(path)) === newUnit(move, unit)
      ? name
      : spellModule(after, newPath(path), newUnit(move, unit), { name, unit })

  /** Gives a module's local name the module's new one, where nothing else can depend on the old. */
  const renamed = new Map<Item, string>()
  const bind = (item: Item, name: string): string | undefined => {
    if (item.alias !== undefined || item.local === name) return item.alias
    const isRenamed = [...renamed.values()].includes(name)
    if (isRenamed || !canRename(move, file, item, name)) return item.local
    renamed.set(item, name)
    return undefined
  }

  const mendPlainImport = (item: Item) => {
    const unit = resolveModule(before, item.name, path)
    const name = unit === undefined ? item.name : respell(item.name, unit)
    if (name === undefined) return unreachable(item.node.start)
    if (name === item.name) return
    changes.drop(item)
    const isBoundAsModule = item.alias !== undefined || !item.name.includes(".")
    const [head = ""] = name.split(".")
    const mayBeDotted = item.alias === undefined && (!isBoundAsModule || canRename(move, file, item, head))
    if (mayBeDotted && isBoundAsModule) renamed.set(item, name)
    if (mayBeDotted && !isFree(file, head)) draft.doubt(file, item.node.start, `${head} also means something else here`)
    changes.addBeside(item.statement, { from: undefined, name, alias: mayBeDotted ? undefined : item.local })
  }

  for (const statement of file.statements) {
    const items = file.items.filter((item) => item.statement === statement)
    const { from } = statement
    if (from === undefined) {
      items.forEach(mendPlainImport)
      continue
    }
    const holder = resolveModule(before, from, path)
    if (holder === undefined) {
      if (from.startsWith(".") && folderOf(path) !== folderOf(newPath(path))) unreachable(statement.node.start)
      continue
    }
    const leaving = items.filter((item) => {
      const unit = submodule(before, holder, item.name)
      return unit !== undefined && submodule(after, newUnit(move, holder), item.name) !== newUnit(move, unit)
    })
    for (const item of leaving) {
      const unit = submodule(before, holder, item.name) ?? ""
      const like = { name: from.endsWith(".") ? from + item.name : `${from}.${item.name}`, unit }
      let name = spellModule(after, newPath(path), newUnit(move, unit), like)
      if (name?.endsWith(".")) name = absoluteName(after, newPath(path), newUnit(move, unit))
      if (name === undefined) {
        unreachable(item.node.start)
        continue
      }
      const [package_, last] = splitName(name)
      changes.drop(item)
      changes.addBeside(statement, { from: package_, name: last, alias: bind(item, last) })
    }
    if (leaving.length === items.length && !statement.isStar) continue
    const name = respell(from, holder)
    if (name === undefined) unreachable(statement.node.start)
    else if (name !== from) changes.redirect(statement, name)
  }

  for (const chain of chains) mendChain(move, file, chain, changes, renamed.get(chain.item))
  for (const edit of changes.edits()) draft.edit(path, edit)
  mendStrings(move, file)
}

/** Whether a top-level package's name means nothing else in the file. */
const isFree = (file: PythonFile, name: string) =>
  !file.uses.some((use) => use.name === name && use.isWrite) &&
  (file.bindings.get(name) ?? []).every(({ type }) => !/definition$|^import_from/.test(type))

const canRename = ({ before }: Move, file: PythonFile, item: Item, name: string): boolean => {
  const [own, old] = [nameOf(modulePath(file.path)), item.local]
  const isTaken = file.uses.some((use) => use.name === name) || file.bindings.has(name) ||
    new RegExp(`[(,]\\s*\\**${name}\\s*[:=,)]`).test(file.text)
  const isPlainImport = file.items.some((each) =>
    each.local === name && each.statement.from === undefined && !each.alias
  )
  /** `import a.b` gets its new name along with `import a`. */
  const goesAlong = (other: Item) =>
    [item, other].every(({ alias, statement }) => statement.from === undefined && !alias)
  const isBoundOtherwise =
    file.items.some((each) =>
      each !== item && each.local === old && each.statement.scope === item.statement.scope && !goesAlong(each)
    ) ||
    file.usesOf(item).some(({ isWrite }) => isWrite) || new RegExp(`["']${old}["']`).test(file.text)
  const isPassedOn = before.filesOf("python").some(([, text]) =>
    text.includes(own) &&
    (text.includes(`${own}.${old}`) ||
      roughImports(text).some(({ from, items }) =>
        from?.endsWith(own) && items.some((each) => each === "*" || each.split(/\s/, 1)[0] === old)
      ))
  )
  return (!isTaken || isPlainImport) && !isBoundOtherwise && !isPackageFile(file.path) && !isPassedOn
}

const mendChain = (move: Move, file: PythonFile, chain: Chain, changes: ImportChanges, newHead: string | undefined) => {
  const { after, before, draft, newPath } = move
  const { item, modules, use } = chain
  const [first, last] = [modules[0], modules.at(-1)]
  if (!first || !last) return
  const importer = newPath(file.path)
  const isDottedImport = item.statement.from === undefined && item.alias === undefined && item.name.includes(".")
  const start = isDottedImport ? resolveModule(after, first.name, importer) : newUnit(move, first.unit)
  const reached = modules.slice(1).reduce(
    (unit, { name }) => (unit === undefined ? unit : submodule(after, unit, name)),
    start
  )
  const plainImports = file.items.filter(({ alias, statement }) => statement.from === undefined && alias === undefined)
  const willBe = (each: Item) => {
    const unit = resolveModule(before, each.name, file.path)
    return unit === undefined ? each.name : spellModule(after, importer, newUnit(move, unit), { name: each.name, unit })
  }
  const need = (name: string) => {
    if (!plainImports.some((each) => `${willBe(each)}.`.startsWith(`${name}.`))) {
      changes.addBeside(item.statement, { from: undefined, name })
    }
  }
  if (reached === newUnit(move, last.unit)) {
    if (newHead !== undefined) draft.edit(file.path, replacement(use, newHead))
    // The import that bound its first name may now bind another.
    if (isDottedImport && willBe(item) !== item.name) need(modules.map(({ name }) => name).join("."))
    return
  }
  const like = { name: modules.map(({ name }) => name).join("."), unit: last.unit }
  const name = item.statement.from === undefined && item.alias === undefined
    ? spellModule(after, importer, newUnit(move, last.unit), like)
    : absoluteName(after, importer, newUnit(move, last.unit))
  if (name === undefined || !isFree(file, name.split(".", 1)[0] ?? "")) {
    return draft.doubt(file, use.start, "not mended: this use of the module")
  }
  draft.edit(file.path, { start: use.start, end: last.end, text: name })
  need(name)
}

/** A dotted name is mended where a call is sure to import it. In any other string it is only listed. */
const mendStrings = ({ after, before, draft, from, newPath, to }: Move, file: PythonFile) => {
  const unitAt = (path: string, has: (path: string) => boolean) => [path, `${path}/__init__.py`].find(has) ?? `${path}/`
  const was = absoluteName(before, file.path, unitAt(from, (path) => before.has(path)))
  const is = absoluteName(after, newPath(file.path), unitAt(to, (path) => after.has(path)))
  if (was === undefined || was === is) return
  const named = new RegExp(`^${escapeRegExp(was)}(?=[.:]\\w|$)`)
  for (const { module, names, start } of importsInStrings(file)) {
    const imported = [module, ...names.map((name) => `${module}.${name}`)]
    if (imported.some((each) => named.test(each))) {
      draft.doubt(file, start, "not mended: a program in a string", "string")
    }
  }
  for (const { start, text } of descendants(file.root).filter(({ type }) => type === "string_content")) {
    if (!named.test(text)) continue
    if (is !== undefined && TAKES_MODULE_NAME.test(file.text.slice(Math.max(0, start - 200), start))) {
      draft.edit(file.path, { start, end: start + was.length, text: is })
    } else if (/[.:]/.test(text)) draft.doubt(file, start, undefined, "string")
  }
}
