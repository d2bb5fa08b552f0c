/** The project's modules as forms, parsed when first asked for, and the imports between them. */
import type { Parse } from "../../facts/syntax/Parser.ts"
import type { Language } from "../../languages/Language.ts"
import type { ProjectView } from "../../languages/Semantics.ts"
import { groupBy } from "../../model/groups.ts"
import { folderOf, foldersAbove, nameOf } from "../../model/paths.ts"
import type { Dialect, Form } from "./forms/Form.ts"
import { go } from "./forms/go.ts"
import { java } from "./forms/java.ts"
import { python } from "./forms/python.ts"
import { script } from "./forms/script.ts"

export interface SourceFile {
  readonly path: string
  readonly language: Language
  readonly unit: string
  readonly text: string
}

export type Modules = ReturnType<typeof makeModules>

export const DIALECTS: Readonly<Record<string, Dialect>> = {
  typescript: script,
  tsx: script,
  javascript: script,
  python,
  go,
  java
}

export const makeModules = (
  sources: ReadonlyArray<SourceFile>,
  configs: ReadonlyMap<string, string>,
  parsers: ReadonlyMap<Language, Parse>
) => {
  // A Java package is found by its name alone, wherever its files lie.
  const all = sources.map((file) =>
    file.language.name === "java" ? { ...file, unit: /^[ \t]*package\s+([\w.]+)/m.exec(file.text)?.[1] ?? "" } : file
  )
  const files = new Map(all.map((file) => [file.path, file]))
  const units = groupBy(all, ({ unit }) => unit)
  const inFolder = groupBy(all, ({ path }) => folderOf(path))
  const folders = new Set(all.flatMap(({ path }) => foldersAbove(path)))
  const named = groupBy(configs.keys(), nameOf)
  const parsed = new Map<unknown, Map<string, unknown>>()
  const forms = new Map<string, Form | undefined>()

  const view: ProjectView = {
    has: (path) => files.has(path) || configs.has(path),
    hasFolder: (path) => folders.has(path),
    named: (name) => named.get(name) ?? [],
    unitsIn: (folder) => [...new Set(inFolder.get(folder)?.map(({ unit }) => unit))],
    config<A>(path: string, parse: (text: string) => A) {
      const [text, known] = [configs.get(path), parsed.get(parse) ?? new Map<string, unknown>()]
      if (text !== undefined && !known.has(path)) parsed.set(parse, known.set(path, parse(text)))
      return known.get(path) as A | undefined
    }
  }
  const own = (
    unit: string | undefined
  ) => (unit !== undefined && (units.has(unit) || unit.endsWith("/")) ? unit : undefined)

  return {
    files,
    configs,
    filesOf: (unit: string): ReadonlyArray<SourceFile> => units.get(unit) ?? [],

    formOf({ language, path, text }: SourceFile): Form | undefined {
      if (!forms.has(path)) {
        const root = parsers.get(language)?.(text)?.root
        forms.set(path, root && DIALECTS[language.name]?.lower(root))
      }
      return forms.get(path)
    },

    /** The unit that a specifier names, if it is the project's. */
    resolve(specifier: string, importer: string): string | undefined {
      const language = files.get(importer)?.language
      return own(language?.name === "java" ? specifier : language?.semantics.resolveImport(specifier, importer, view))
    },

    submodule: (unit: string, name: string, importer: string): string | undefined =>
      own(files.get(importer)?.language.semantics.submodule?.(unit, name, view))
  }
}
