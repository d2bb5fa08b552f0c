/** A folder's modules, how they depend on one another, and the lines that make one of them depend on another. */
import { GraphError } from "../../model/GraphError.ts"
import { addTo } from "../../model/groups.ts"
import { compare } from "../../model/paths.ts"
import { mostUsedFunctions } from "../architecture/stored.ts"
import { importsIn } from "../imports/list.ts"
import { type Codebase, readText } from "../structure/trees.ts"
import { type ProjectFile, projectFiles } from "./files.ts"
import type { Dependency, DependencyLines, ModuleMap } from "./model.ts"
import { commonFolder, divide, holds, moduleOutside } from "./parts.ts"

const MAX_CODE_LENGTH = 200

/** A module's own files. One that has only tests, say, is made of those. */
const filesOf = (all: ReadonlyArray<ProjectFile>, module: string) => {
  const within = all.filter(({ path }) => holds(module, path))
  const own = within.filter(({ aside }) => !aside)
  return own.length > 0 ? own : within
}

export const describeModules = ({ languages, run, toPath }: Codebase, written: string): Promise<ModuleMap> =>
  run((view) => {
    const all = projectFiles(view, languages)
    const plain = toPath(written)
    const isLoose = /(^|\/)\*$/.test(plain)
    const asked = plain === "" || isLoose ? plain : `${plain}/`
    const files = filesOf(all, asked)
    if (files.length === 0 && asked !== "") throw new GraphError("unknown", `There is no indexed code in ${asked}.`)

    const folder = commonFolder(files)
    const modules = [...divide(files)].sort(([a], [b]) => compare(a, b))
    const homes = new Map(modules.flatMap(([path, own]) => own.map((file) => [file, path] as const)))
    const homeOf = (file: ProjectFile) => homes.get(file) ?? (file.aside ? undefined : moduleOutside(folder, file.path))

    const found = { within: new Map<string, Array<string>>(), outside: new Map<string, Array<string>>() }
    for (const file of all) {
      const from = homeOf(file)
      if (from === undefined) continue
      const seen = new Set([from])
      for (const target of file.needs.keys()) {
        const to = homes.has(file) || homes.has(target) ? homeOf(target) : undefined
        if (to === undefined || seen.has(to)) continue
        seen.add(to)
        addTo(homes.has(file) && homes.has(target) ? found.within : found.outside, from, to)
      }
    }

    const aside = { test: 0, vendored: 0, example: 0, built: 0 }
    for (const file of all) if (file.aside && !homes.has(file) && holds(asked, file.path)) aside[file.aside]++
    return {
      path: isLoose ? asked : folder,
      modules: modules.map(([path, own]) => ({
        path,
        files: own.length,
        lines: own.reduce((sum, { lines }) => sum + lines, 0)
      })),
      dependencies: weigh(found.within),
      outside: weigh(found.outside),
      aside,
      mostUsed: mostUsedFunctions(view.sql, files.map(({ id }) => id))
    }
  })

/** `targets` has, for each module, one entry for each of its files and each module which that file needs. */
const weigh = (targets: ReadonlyMap<string, ReadonlyArray<string>>): Array<Dependency> =>
  [...targets].flatMap(([from, all]) => {
    const weights = new Map<string, number>()
    for (const to of all) weights.set(to, (weights.get(to) ?? 0) + 1)
    return Array.from(weights, ([to, weight]) => ({ from, to, weight }))
  }).sort((a, b) => b.weight - a.weight || compare(a.from, b.from) || compare(a.to, b.to))

export const dependencyLines = async (
  codebase: Codebase,
  { from, limit, to }: { readonly from: string; readonly to: string; readonly limit: number }
): Promise<DependencyLines> => {
  const all = await codebase.run((view) => projectFiles(view, codebase.languages))
  const targets = new Set(filesOf(all, to).map(({ path }) => path))
  const neededBy = (file: ProjectFile) => [...file.needs].filter(([{ path }]) => targets.has(path))
  const files = filesOf(all, from).filter((file) => neededBy(file).length > 0)
  const listed = files.slice(0, limit)
  const imports = await importsIn(codebase, listed.map(({ path }) => path), () => true)

  const items: Array<DependencyLines["items"][number]> = []
  for (const file of listed) {
    const lines = (await readText(codebase.source, file.path))?.split(/\r\n?|\n/) ?? []
    const written = imports.filter((each) => each.file === file.path && each.targets.some((path) => targets.has(path)))
    const names = neededBy(file).flatMap(([, name]) => name ?? [])
    const numbers = written.length > 0 ? written.map(({ line }) => line) : [firstUse(lines, names)]
    for (const line of new Set(numbers)) {
      items.push({
        file: file.path,
        line,
        code: lines[line - 1]?.trim().slice(0, MAX_CODE_LENGTH).toWellFormed() ?? ""
      })
    }
  }
  return { items, files: files.length }
}

const firstUse = (lines: ReadonlyArray<string>, names: ReadonlyArray<string>) =>
  lines.findIndex((line) =>
    !/^\s*(\/[/*]|\*|# )/.test(line) && line.split(/[^\p{L}\d_$]+/u).some((word) => names.includes(word))
  ) + 1
