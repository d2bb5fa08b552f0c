/** Python's modules. A module's unit is its file; a package with no `__init__.py` is its folder and a "/". */
import { folderOf, foldersAbove, joinPath } from "../../model/paths.ts"
import { PRELUDE, type ProjectView } from "../Semantics.ts"
import { MODELLED_MODULES } from "./prelude.ts"

const moduleAt = (path: string, project: ProjectView): string | undefined =>
  [joinPath(path, "__init__.py"), `${path}.py`, joinPath(path, "__init__.pyi"), `${path}.pyi`].find((file) =>
    project.has(file)
  )

const moduleOrFolder = (path: string, project: ProjectView) =>
  moduleAt(path, project) ?? (project.hasFolder(path) ? `${path}/` : undefined)

export const submoduleOf = (unit: string, name: string, project: ProjectView): string | undefined =>
  /(^|\/)(__init__\.pyi?)?$/.test(unit) ? moduleOrFolder(joinPath(folderOf(unit), name), project) : undefined

export const resolvePythonImport = (specifier: string, importer: string, project: ProjectView): string | undefined => {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0
  const path = specifier.slice(dots).replaceAll(".", "/")
  const above = foldersAbove(importer)
  if (dots > 0) return dots > above.length ? undefined : moduleOrFolder(joinPath(above[dots - 1] ?? "", path), project)

  // A folder inside a package is not on the search path: there, `import json` is not its own json.py.
  const outermost = above.findLastIndex((folder) => project.has(joinPath(folder, "__init__.py")))
  const near = above.filter((folder, index) =>
    index > outermost || (folder !== "" && !project.has(joinPath(folder, "__init__.py")))
  )
  const declared = ["pyproject.toml", "setup.cfg"].flatMap((name) => project.named(name).map(folderOf))
  const roots = [...new Set([...near, ...declared].flatMap((folder) => [folder, joinPath(folder, "src")]))]
  for (const root of roots) {
    const found = moduleAt(joinPath(root, path), project)
    if (found !== undefined) return found
  }
  if (MODELLED_MODULES.has(specifier)) return PRELUDE
  const folder = roots.map((root) => joinPath(root, path)).find((each) => project.hasFolder(each))
  return folder === undefined ? undefined : `${folder}/`
}
