/** The imports of a file, and the imports of it by others. The files are parsed for them on demand. */
import { ROWS_PER_FILE } from "../../index/store/schema.ts"
import type { Language } from "../../languages/Language.ts"
import { GraphError } from "../../model/GraphError.ts"
import { compare, folderOf, nameOf } from "../../model/paths.ts"
import { importWordOf, wordsOf } from "../../model/words.ts"
import { unitKey } from "../../resolve/uses.ts"
import type { View } from "../Session.ts"
import { type Codebase, readText, wholeParser } from "../structure/trees.ts"
import type { Import, Imports, WrittenImport } from "./model.ts"
import { makeTargets } from "./targets.ts"
import { IMPORT_READERS } from "./written.ts"

export const importsOf = async (codebase: Codebase, written: string, limit: number): Promise<Imports> => {
  const file = codebase.toPath(written)
  await codebase.run((view) => recordOf(view, file))
  const items = await importsIn(codebase, [file], () => true)
  return { file, items: items.slice(0, limit), total: items.length }
}

export const importersOf = async (codebase: Codebase, written: string, limit: number): Promise<Imports> => {
  const { languages } = codebase
  const file = codebase.toPath(written)
  const { candidates, gaps, words } = await codebase.run((view) => {
    const { id, language, unit } = recordOf(view, file)
    const { semantics } = languages.named(language)
    const gaps = view.unindexed.holding([[file, [importWordOf(file)]]])
    if (!semantics.hasNamespaces) {
      const users = view.sql.rows<[string]>(
        `SELECT DISTINCT f.path FROM uses u CROSS JOIN files f ON f.id = u.id / ${ROWS_PER_FILE} WHERE u.target = ?`,
        unitKey(unit)
      )
      return { candidates: users.flat(), words: undefined, gaps }
    }
    // Such an import names the file, its folder, or something that it declares. Rust's may name a parent.
    const declared = (view.store.boundNames([id]).get(id) ?? []).flatMap((name) => wordsOf(name).slice(-2))
    const words = [importWordOf(file), nameOf(folderOf(file)), ...declared, "super", "crate"]
    const candidates = [...view.records.keys()]
      .filter((path) => !languages.isPrelude(path) && languages.of(path)?.semantics === semantics)
    return { candidates, words: new Set(words.map((word) => word.toLowerCase())), gaps }
  })
  const mayImport = (text: string) =>
    !words || Array.from(text.matchAll(IMPORT_LINE), ([line]) => wordsOf(line.toLowerCase())).flat()
      .some((word) => words.has(word))
  const items = (await importsIn(codebase, candidates.sort(compare), mayImport))
    .filter(({ targets }) => targets.includes(file))
  return { file, items: items.slice(0, limit), total: items.length, ...gaps }
}

const IMPORT_LINE = /\b(?:use\s[^;]{0,2000}|(?:import|using|mod|include|require\w*)\b.*)/g

const recordOf = ({ records }: View, path: string) => {
  const record = records.get(path)
  if (record?.unit) return record
  throw new GraphError(
    "unknown",
    `${path} is not indexed: it does not exist, is ignored or too large, or is in a language that the graph lacks.`
  )
}

export const importsIn = async (
  { languages, run, source }: Codebase,
  paths: ReadonlyArray<string>,
  isWorthParsing: (text: string) => boolean
): Promise<Array<Import>> => {
  const readerOf = ({ name, semantics }: Language) =>
    IMPORT_READERS[name] ?? IMPORT_READERS[languages.of(languages.preludePath(semantics))?.name ?? ""]
  const found: Array<{ readonly file: string; readonly language: Language; readonly written: WrittenImport }> = []
  for (const file of paths) {
    const [language, text] = [languages.of(file), await readText(source, file)]
    if (!language || text === undefined || !isWorthParsing(text)) continue
    const root = (await wholeParser(language))(text)?.root
    for (const written of (root && readerOf(language)?.(root)) ?? []) found.push({ file, language, written })
  }
  return run((view) => {
    const targetsOf = makeTargets(view, languages)
    return found.map(({ file, language, written }) => {
      const { line, names, specifier } = written
      return { file, line, specifier, names, targets: targetsOf(file, language, written) }
    })
  })
}
