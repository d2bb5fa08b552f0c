/** Go modules. A package's unit is its folder and its name, as in "net/http:http". */
import { folderOf, foldersAbove, joinPath } from "../../model/paths.ts"
import { PRELUDE, type ProjectView } from "../Semantics.ts"

const parseModule = (text: string) => ({
  name: /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? "",
  /** Modules that are replaced by a folder. */
  replaced: Array.from(
    text.matchAll(/^\s*(?:replace\s+)?(\S+)(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(\.\S*)/gm),
    ([, name = "", path = ""]) => ({ name, path })
  )
})

export const resolveGoImport = (specifier: string, importer: string, project: ProjectView): string | undefined => {
  const above = foldersAbove(importer)
  const modules = project.named("go.mod").flatMap((path) => {
    const { name = "", replaced = [] } = project.config(path, parseModule) ?? {}
    const folder = folderOf(path)
    const isOwn = above.includes(folder)
    // The standard library's module is called "std", and its packages are imported with no prefix.
    return [
      { name: name === "std" ? "" : name, folder, isOwn },
      ...(isOwn ? replaced : []).map((each) => ({ name: each.name, folder: joinPath(folder, each.path), isOwn }))
    ]
  })
  const folders = modules
    .filter(({ name }) => name === "" || specifier === name || specifier.startsWith(`${name}/`))
    .sort((a, b) => b.name.length - a.name.length || Number(b.isOwn) - Number(a.isOwn))
    .map(({ folder, name }) => joinPath(folder, specifier.slice(name.length)))
  // With no go.mod, the project is some tail of its import paths.
  const names = specifier.split("/")
  const tails = modules.length === 0 && names[0]?.includes(".")
    ? names.map((_, index) => names.slice(index).join("/"))
    : []

  for (const folder of specifier.startsWith(".") ? [joinPath(folderOf(importer), specifier)] : [...folders, ...tails]) {
    const units = project.unitsIn(folder).filter((unit) => !/:main$|_test$/.test(unit))
    const unit = units.find((each) => each.endsWith(`:${names.at(-1)}`)) ?? units[0]
    if (unit !== undefined) return unit
  }
  return /^(iter|maps|slices|sync\/atomic)$/.test(specifier) ? PRELUDE : undefined
}
