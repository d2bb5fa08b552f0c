/** Finds the modules that depend on one another in a circle, and the lightest dependencies that close those circles. */
import type { Dependency } from "@mortise/codegraph"
import { groupBy } from "../../format.ts"

export interface Cycles {
  /** Each group's modules all reach one another. Those that the others need least come first. */
  readonly groups: ReadonlyArray<ReadonlyArray<string>>
  /** The dependencies that run against that order. Without them there is no cycle. */
  readonly closing: ReadonlySet<Dependency>
}

/** Gives, for a module, all that it depends on at any remove. */
export const makeReach = (dependencies: ReadonlyArray<Dependency>): (from: string) => ReadonlySet<string> => {
  const leaving = groupBy(dependencies, ({ from }) => from)
  const known = new Map<string, Set<string>>()
  return (from) => {
    const reached = known.get(from) ?? new Set(leaving.get(from)?.map(({ to }) => to))
    if (known.has(from)) return reached
    for (const each of reached) for (const { to } of leaving.get(each) ?? []) reached.add(to)
    known.set(from, reached)
    return reached
  }
}

const PASSES = 4

/** Moves each module in turn to the place at which the least weight points backwards. The best order is too hard to find. */
const order = (group: ReadonlyArray<string>, dependencies: ReadonlyArray<Dependency>) => {
  const pulls = new Map(group.map((path) => [path, new Map<string, number>()]))
  const pull = (a: string, b: string) => pulls.get(a)?.get(b) ?? 0
  for (const { from, to, weight } of dependencies.filter((each) => pulls.has(each.from) && pulls.has(each.to))) {
    pulls.get(from)?.set(to, pull(from, to) + weight)
    pulls.get(to)?.set(from, pull(to, from) - weight)
  }
  const total = (path: string) => [...pulls.get(path)?.values() ?? []].reduce((sum, each) => sum + each, 0)
  let ordered = group.toSorted((a, b) => total(b) - total(a))
  for (let pass = 0; pass < PASSES; pass++) {
    for (const path of group) {
      const others = ordered.filter((each) => each !== path)
      const costs = [0]
      for (const other of others) costs.push((costs.at(-1) ?? 0) + pull(path, other))
      const least = Math.min(...costs)
      if (costs[ordered.indexOf(path)] !== least) ordered = others.toSpliced(costs.indexOf(least), 0, path)
    }
  }
  return ordered
}

export const findCycles = (dependencies: ReadonlyArray<Dependency>): Cycles => {
  const reach = makeReach(dependencies)
  const groups: Array<Array<string>> = []
  const places = new Map<string, { readonly group: number; readonly index: number }>()
  for (const { from } of dependencies) {
    if (places.has(from) || !reach(from).has(from)) continue
    const group = order([...reach(from)].filter((each) => reach(each).has(from)).sort(), dependencies)
    for (const [index, path] of group.entries()) places.set(path, { group: groups.length, index })
    groups.push(group)
  }
  const closes = ({ from, to }: Dependency) => {
    const [start, end] = [places.get(from), places.get(to)]
    return start !== undefined && start.group === end?.group && start.index > end.index
  }
  return { groups, closing: new Set(dependencies.filter(closes)) }
}
