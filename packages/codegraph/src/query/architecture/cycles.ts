/** Cycles of imports, among files or among folders. An import of types only, or inside a function, makes none. */
import { folderOf, foldersAbove } from "../../model/paths.ts"
import { type Codebase, readText } from "../structure/trees.ts"
import type { Form } from "./forms/Form.ts"
import { includesOf } from "./includes.ts"
import type { Cycle } from "./model.ts"
import type { Modules } from "./Modules.ts"
import type { StoredFile } from "./stored.ts"

/** The groups of two or more that all reach one another. This is Kosaraju's algorithm, without recursion. */
const tangles = <A>(nodes: ReadonlyArray<A>, next: (node: A) => Iterable<A>): Array<Set<A>> => {
  const before = new Map(nodes.map((node) => [node, [] as Array<A>]))
  const [finished, seen] = [[] as Array<A>, new Set<A>()]
  const stack = nodes.map((node) => ({ node, isDone: false }))
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { isDone, node } = top
    if (isDone) finished.push(node)
    if (seen.has(node)) continue
    seen.add(node)
    stack.push({ node, isDone: true })
    for (const each of next(node)) {
      const predecessors = before.get(each)
      if (!predecessors) continue
      predecessors.push(node)
      stack.push({ node: each, isDone: false })
    }
  }
  return finished.reverse().flatMap((start) => {
    const group = new Set(seen.delete(start) ? [start] : [])
    for (const node of group) for (const each of before.get(node) ?? []) if (seen.delete(each)) group.add(each)
    return group.size > 1 ? [group] : []
  })
}

const partsOf = (form: Form): ReadonlyArray<Form> => {
  if ("items" in form) return form.items
  if ("value" in form) return [form.value]
  if (form.is === "call") return [form.callee, ...form.args]
  if (form.is === "object") return form.entries.map(([, value]) => value)
  return form.is === "member" ? [form.of] : []
}

/** The line at which a file first imports each unit. */
const importsOf = (path: string, modules: Modules): Map<string, number> => {
  const lines = new Map<string, number>()
  const visit = (form: Form, name?: string): void => {
    if (form.is !== "import") {
      return partsOf(form).forEach((part) => visit(part, form.is === "member" ? form.name : undefined))
    }
    const unit = form.typesOnly || form.node.text.startsWith("import(") ? undefined : modules.resolve(form.from, path)
    const target = (unit !== undefined && name !== undefined && modules.submodule(unit, name, path)) || unit
    if (target !== undefined && target !== path && !lines.has(target)) lines.set(target, form.node.line)
  }
  const file = modules.files.get(path)
  const form = file && modules.formOf(file)
  if (form) visit(form)
  return lines
}

/** The shortest way round from the first member of each tangle. */
const roundsOf = (graph: ReadonlyMap<string, ReadonlyMap<string, unknown>>) => {
  const next = (node: string) => graph.get(node)?.keys() ?? []
  return tangles([...graph.keys()], next).map((group) => {
    const [start = ""] = [...group].sort()
    const ways = new Map([[start, [start]]])
    for (const [node, way] of ways) {
      for (const each of next(node)) if (group.has(each) && !ways.has(each)) ways.set(each, [...way, each])
    }
    const way = [...ways].find(([node]) => graph.get(node)?.has(start))?.[1] ?? []
    return { size: group.size, steps: way.map((from, index) => ({ from, to: way[index + 1] ?? start })) }
  })
}

/** Among files that run, or are included, as they load. */
const fileCycles = async (
  codebase: Codebase,
  files: ReadonlyArray<StoredFile>,
  modules: Modules,
  pause: () => Promise<void>
) => {
  const candidates = files.filter(({ path }) => modules.files.get(path)?.unit === path && !/\.(d\.\w+|pyi)$/.test(path))
  const imports = await includesOf(codebase, files, pause)
  for (const { path } of tangles(candidates, (file) => file.imports).flatMap((group) => [...group])) {
    await pause()
    imports.set(path, importsOf(path, modules))
  }
  return roundsOf(imports).map(({ size, steps }): Cycle => ({
    of: "files",
    size,
    steps: steps.map(({ from, to }) => ({ file: from, line: imports.get(from)?.get(to) ?? 1 }))
  }))
}

/** Here files need no imports within a package, and may depend on one another at no cost. */
const PACKAGED = /^(java|kotlin|csharp|php|rust)$/

interface Use {
  readonly file: string
  readonly name: string
}

const folderCycles = ({ source }: Codebase, files: ReadonlyArray<StoredFile>) => {
  const graph = new Map<string, Map<string, Use>>()
  for (const { aside, language, names, path } of files) {
    if (aside || !PACKAGED.test(language)) continue
    const from = folderOf(path)
    const own = graph.get(from) ?? new Map<string, Use>()
    graph.set(from, own)
    for (const [target, name] of names) {
      const to = folderOf(target.path)
      // A Rust module and those within it are one another's parts.
      const isNested = language === "rust" &&
        (foldersAbove(path).includes(to) || foldersAbove(target.path).includes(from))
      if (to !== from && !target.aside && !isNested && !own.has(to)) own.set(to, { file: path, name })
    }
  }
  const placeOf = async ({ file, name } = { file: "", name: "" }) => {
    const lines = (await readText(source, file))?.split(/\r\n?|\n/) ?? []
    const at = lines.findIndex((line) => !/^\s*(\/[/*]|\*)/.test(line) && line.split(/[^\p{L}\d_$]+/u).includes(name))
    return { file, line: Math.max(at, 0) + 1 }
  }
  return Promise.all(
    roundsOf(graph).map(async ({ size, steps }): Promise<Cycle> => ({
      of: "folders",
      size,
      steps: await Promise.all(steps.map(({ from, to }) => placeOf(graph.get(from)?.get(to))))
    }))
  )
}

/** Go forbids cycles. */
export const cyclesOf = async (
  codebase: Codebase,
  files: ReadonlyArray<StoredFile>,
  modules: Modules,
  pause: () => Promise<void>
): Promise<Array<Cycle>> =>
  [...await fileCycles(codebase, files, modules, pause), ...await folderCycles(codebase, files)].sort((a, b) =>
    b.size - a.size
  )
