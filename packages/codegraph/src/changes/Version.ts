/** One version of one file, read with no index. */
import type { SymbolFact } from "../facts/Facts.ts"
import { FactsBuilder } from "../facts/FactsBuilder.ts"
import { MAX_FILE_BYTES, parserFor } from "../indexing/extractFile.ts"
import type { Language } from "../languages/Language.ts"
import { decodeSource } from "../sources/decode.ts"
import type { Backend, Tree } from "../syntax/Parser.ts"
import { loadPatiently } from "./patient.ts"

export interface Version {
  readonly text: string
  readonly tree: Tree
  readonly symbols: ReadonlyArray<SymbolFact>
  /** What other code can rely on, each with its name: symbols, their numbers of parameters, and top-level names. */
  readonly surface: ReadonlyMap<string, string>
}

export type ReadVersion = (
  language: Language,
  path: string,
  content: string | Uint8Array
) => Promise<Version | undefined>

/** Gives undefined for what cannot be parsed. What one edit leaves, the next starts from, so the last is remembered. */
export const versionReader = (backend: Backend): ReadVersion => {
  const loaded = new Set<Language>()
  let last: { readonly path: string; readonly version: Version } | undefined
  return async (language, path, content) => {
    const text = content.length > MAX_FILE_BYTES ? undefined : decodeSource(Buffer.from(content))
    if (text === undefined) return undefined
    if (last?.path === path && last.version.text === text) return last.version
    try {
      const load = () => parserFor(language, backend)
      const parse = await (loaded.has(language) ? load() : loadPatiently(load))
      loaded.add(language)
      const first = parse(text)
      const second = first?.errors && language.mend ? parse(language.mend(text)) : undefined
      const tree = first && second && second.errors < first.errors ? second : first
      if (!tree) return undefined
      const builder = new FactsBuilder(path, { hoists: language.semantics.hoists, withBodies: false })
      language.extract(tree.root, builder, parse)
      last = { path, version: { text, tree, symbols: builder.symbols, surface: surfaceOf(builder) } }
      return last.version
    } catch {
      // The index notes such a file, and says why.
      return undefined
    }
  }
}

const surfaceOf = (builder: FactsBuilder) => {
  const { bindings, terms } = builder.finish()
  const takes = new Map(terms.flatMap((term) => (term[0] === "declaration" ? [[term[1].key, term[1].takes]] : [])))
  return new Map([
    ...builder.symbols.map(({ key, label, name }) => [`#${label} ${takes.get(key)?.join() ?? ""}`, name] as const),
    // A name such as "*" is bound once for each module that is opened.
    ...bindings.map(([name, refs]) => [`${name} ${refs.length}`, name] as const),
    [`unit ${builder.unit}`, ""]
  ])
}
