/** Which file depends on which, from the index alone. */
import { OPENED } from "../../facts/bindings.ts"
import type { Ref } from "../../facts/Facts.ts"
import { ROWS_PER_FILE } from "../../index/store/schema.ts"
import type { Languages } from "../../languages/Languages.ts"
import { asidesAmong, isAmongTests } from "../../model/asides.ts"
import { groupBy } from "../../model/groups.ts"
import { openProject } from "../../resolve/Project.ts"
import { unitKey } from "../../resolve/uses.ts"
import type { View } from "../Session.ts"
import { FROM_SYMBOLS } from "../symbols.ts"
import type { ModuleMap } from "./model.ts"

export interface ProjectFile {
  readonly id: number
  readonly path: string
  readonly unit: string
  readonly language: string
  readonly lines: number
  readonly aside: keyof ModuleMap["aside"] | undefined
  /** The files that it depends on, each with a name that it uses of theirs, if it uses any. */
  readonly needs: Map<ProjectFile, string | undefined>
}

const known = new WeakMap<View["textsOf"], ReadonlyArray<ProjectFile>>()

/** By path. The session makes a new reader of texts whenever the index has changed. */
export const projectFiles = (view: View, languages: Languages): ReadonlyArray<ProjectFile> => {
  const files = known.get(view.textsOf) ?? readFiles(view, languages)
  known.set(view.textsOf, files)
  return files
}

const readFiles = ({ records, sql, store }: View, languages: Languages) => {
  const rows = sql.rows<[number, string, string, string, number, number]>(
    "SELECT id, path, unit, language, lines, test FROM files WHERE unit <> '' AND path NOT LIKE '/%' ORDER BY path"
  )
  const asideOf = asidesAmong(rows.flatMap(([, path, , , , test]) => (test ? [] : path)))
  const files = rows.map(([id, path, unit, language, lines, test]): ProjectFile => {
    const aside = test || isAmongTests(path) ? "test" : asideOf(path)
    return { id, path, unit, language, lines, aside, needs: new Map() }
  })
  const byId = new Map(files.map((file) => [file.id, file]))
  const units = groupBy(files, ({ unit }) => unitKey(unit))

  const imports = groupBy(
    sql.list<[file: number, unit: number]>(
      `SELECT json_group_array(json_array(file, target)) FROM (SELECT DISTINCT id / ${ROWS_PER_FILE} AS file, target
         FROM uses WHERE target IN (SELECT value FROM json_each(?)))`,
      JSON.stringify([...units.keys()])
    ),
    ([id]) => id
  )
  // A member is reached through a value, which may come from anywhere, so only what is named outright counts.
  const uses = groupBy(
    sql.list<[file: number, other: number, name: string]>(
      `SELECT json_group_array(json_array(file, other, name)) FROM (
         SELECT e.file, f.id AS other, min(s.name) AS name FROM (SELECT id / ${ROWS_PER_FILE} AS file, target FROM uses
           UNION SELECT id / ${ROWS_PER_FILE}, target FROM calls WHERE confidence = 0) e CROSS JOIN ${FROM_SYMBOLS}
         WHERE s.key = e.target AND f.id <> e.file AND s.kind NOT IN ('method', 'field', 'constructor', 'module', 'namespace')
         GROUP BY 1, 2)`
    ),
    ([id]) => id
  )

  const project = openProject(store, records, languages)
  for (const file of files) {
    const imported = (imports.get(file.id) ?? []).map(([, key]) => units.get(key) ?? [])
    const used = new Map<ProjectFile, string>()
    for (const [, id, name] of uses.get(file.id) ?? []) {
      const other = byId.get(id)
      if (other) used.set(other, name)
    }
    // Files that share a unit need no import to use one another.
    for (const [other, name] of used) if (other.unit === file.unit) file.needs.set(other, name)
    for (const unit of imported) {
      const own = unit.filter((each) => !each.aside)
      const meant = unit.filter((each) => used.has(each))
      const targets = meant.length > 0 ? meant : [...own, ...unit].slice(0, 1)
      for (const target of targets) if (target !== file) file.needs.set(target, used.get(target))
    }
    const record = records.get(file.path)
    if (record && file.needs.size > 1 && languages.named(file.language).semantics.submodule) {
      dropWaysThrough(file, project.begin(record))
    }
  }
  return files
}

/** `from shop import cart` and `import shop.cart` name the package only as the way there, unless more is taken from it. */
const dropWaysThrough = (
  { needs }: ProjectFile,
  { file, lookups }: ReturnType<ReturnType<typeof openProject>["begin"]>
) => {
  const [ways, ends] = [new Set<string>(), new Set<string>()]
  const unitOf = (ref: Ref) => {
    const written = file.terms[ref]
    const [bound = ref] = (written?.[0] === "global" && file.names.get(written[1])) || []
    const term = file.terms[bound]
    return term?.[0] === "module" ? lookups.resolveImport(file, term[1]) : undefined
  }
  const specifiers = file.terms.flatMap((term) => (term[0] === "module" ? term[1] : []))
  for (const term of file.terms) {
    if (term[0] === "module" && specifiers.some((each) => each.startsWith(`${term[1]}.`) && /^\w+$/.test(term[1]))) {
      ways.add(lookups.resolveImport(file, term[1]) ?? "")
    }
    const unit = term[0] === "member" ? unitOf(term[1]) : undefined
    if (term[0] !== "member" || unit === undefined) continue
    if (lookups.submodule(file.semantics, unit, term[2]) === undefined) ends.add(unit)
    else ways.add(unit)
  }
  for (const ref of file.names.get(OPENED) ?? []) ends.add(unitOf(ref) ?? "")
  for (const target of needs.keys()) if (ways.has(target.unit) && !ends.has(target.unit)) needs.delete(target)
}
