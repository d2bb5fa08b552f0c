/** Cycles among the imports that run when a module loads. One of types only, or inside a function, makes none. */
import type { Form } from "./forms/Form.ts"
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
    for (const each of next(node)) if (before.get(each)?.push(node)) stack.push({ node: each, isDone: false })
  }
  return finished.reverse().flatMap((start) => {
    const group = new Set(seen.delete(start) ? [start] : [])
    for (const node of group) for (const each of before.get(node) ?? []) if (seen.delete(each)) group.add(each)
    return group.size > 1 ? [group] : []
  })
}

const partsOf = (form: Form): ReadonlyArray<Form> =>
  "items" in form
    ? form.items
    : "value" in form
    ? [form.value]
    : form.is === "call"
    ? [form.callee, ...form.args]
    : form.is === "object"
    ? form.entries.map(([, value]) => value)
    : form.is === "member"
    ? [form.of]
    : []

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

/** Only where a file is a module that runs as it loads. Go forbids cycles, and elsewhere they cost nothing. */
export const cyclesOf = async (
  files: ReadonlyArray<StoredFile>,
  modules: Modules,
  pause: () => Promise<void>
): Promise<Array<Cycle>> => {
  const candidates = files.filter(({ path }) => modules.files.get(path)?.unit === path && !/\.(d\.\w+|pyi)$/.test(path))
  const imports = new Map<string, Map<string, number>>()
  for (const { path } of tangles(candidates, (file) => file.imports).flatMap((group) => [...group])) {
    await pause()
    imports.set(path, importsOf(path, modules))
  }
  const next = (path: string) => imports.get(path)?.keys() ?? []
  return tangles([...imports.keys()], next).map((group) => {
    const [start = ""] = [...group].sort()
    const ways = new Map([[start, [start]]])
    for (const [path, way] of ways) {
      for (const each of next(path)) if (group.has(each) && !ways.has(each)) ways.set(each, [...way, each])
    }
    const way = [...ways].find(([path]) => imports.get(path)?.has(start))?.[1] ?? []
    const steps = way.map((file, index) => ({ file, line: imports.get(file)?.get(way[index + 1] ?? start) ?? 1 }))
    return { size: group.size, steps }
  }).sort((a, b) => b.size - a.size)
}
