/** The files that a JavaScript or Python file loads by name. */
import { orUndefined } from "@mortise/core"
import { execFileSync } from "node:child_process"
import * as Path from "node:path"
import { isFile, namesIn } from "../paths.ts"
import { findProgram, type ProgramPlace, trustedEnvironment } from "../programs.ts"

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\s]+)["'`]/g
const ENDINGS = ["", ".js", ".json", ".ts", ".tsx", ".mjs", ".cjs", "/index.js", "/index.ts"]

export const specifiersIn = (source: string): Array<string> =>
  Array.from(source.matchAll(SPECIFIER), ([, specifier = ""]) => specifier)

/** The file that a path without its ending stands for, after the missing ones that would come before it. */
export const moduleCandidates = (path: string): Array<string> => {
  const candidates = [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js$/, ".$1ts")]
  const found = candidates.findIndex(isFile)
  if (found < 0) return [path]
  const earlier = Path.extname(path) === "" ? candidates.slice(1, Math.min(found, 2)) : []
  return [...earlier, ...candidates.slice(found, found + 1)]
}

/** The top-level names. What a package imports from itself lies in its own folder. */
export const pythonImportsIn = (source: string): Array<string> =>
  Array.from(source.matchAll(/^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))/gm))
    .flatMap(([, from, list = ""]) => from ?? list.split(",").flatMap((item) => /\w+/.exec(item)?.[0] ?? []))

/** Whether Python would load a new entry of a folder on its path in place of an installed module. */
export const shadowsPythonModule = (entry: string, place: ProgramPlace): boolean => {
  const [, name] = /^(\w+)(\.pyc?|(\.[\w-]+)?\.so)?$/.exec(entry) ?? []
  // The standard library has a package of this name, which nothing imports.
  if (name === undefined || name === "test") return false
  const isInstalled = [".venv", "venv"].some((venv) =>
    namesIn(`${place.root}/${venv}/lib`).some((version) =>
      namesIn(`${place.root}/${venv}/lib/${version}/site-packages`).some((it) => it === name || it === `${name}.py`)
    )
  )
  return isInstalled || installedModules(place).has(name)
}

const LIST_MODULES = "import pkgutil; print(*(module.name for module in pkgutil.iter_modules()))"
let modules: ReadonlySet<string> | undefined

const installedModules = (place: ProgramPlace) => {
  const list = (python: string) =>
    execFileSync(python, ["-I", "-c", LIST_MODULES], {
      cwd: "/",
      env: trustedEnvironment(place),
      encoding: "utf8",
      stdio: "pipe",
      timeout: 10_000
    })
  if (!modules) {
    const python = findProgram("python3", place)
    modules = new Set(python === undefined ? [] : orUndefined(() => list(python))?.split(/\s+/))
  }
  return modules
}
