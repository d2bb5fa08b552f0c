import { nameOf } from "../model/paths.ts"
import type { Language } from "./Language.ts"
import type { Semantics } from "./Semantics.ts"

export type Languages = ReturnType<typeof makeLanguages>

/** Look-ups over a list of languages. A later language takes over an extension or a name from an earlier one. */
export const makeLanguages = (all: ReadonlyArray<Language>) => {
  const byExtension = new Map(
    all.flatMap((language) => language.extensions.map((extension) => [extension, language] as const))
  )
  const byName = new Map(all.map((language) => [language.name, language]))
  /** A prelude is indexed like a file, in the first language that has its semantics, under a path that no file can have. */
  const preludes = new Map(
    all.toReversed().map((language) => [language.semantics, `/prelude${language.extensions[0]}`])
  )
  const configs = [...preludes.keys()].flatMap(({ configFiles }) => configFiles ?? [])

  return {
    /** Changes whenever a stored index would no longer fit. */
    fingerprint: all.map(({ extensions, name, semantics }) => `${name}${extensions.join("")}@${semantics.version}`)
      .join(" "),
    of: (path: string): Language | undefined => byExtension.get(path.slice(path.lastIndexOf(".")).toLowerCase()),
    named(name: string): Language {
      const language = byName.get(name)
      if (!language) throw new Error(`The index names an unknown language, ${name}.`)
      return language
    },
    isConfig: (path: string): boolean => configs.some((pattern) => pattern.test(nameOf(path))),
    preludes: Array.from(preludes, ([semantics, path]) => ({ semantics, path })),
    preludePath: (semantics: Semantics): string => preludes.get(semantics) ?? "",
    isPrelude: (path: string): boolean => path.startsWith("/")
  }
}
