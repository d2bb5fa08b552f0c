/**
 * Puts modules in rows, each above those that it depends on, and chooses the lines worth drawing. No row is wider than
 * the screen, which is what layout libraries cannot promise.
 */
import type { Dependency, ModuleMap } from "@mortise/codegraph"
import { groupBy } from "../../format.ts"
import { type Cycles, makeReach } from "./cycles.ts"

export interface Layers {
  readonly rows: ReadonlyArray<ReadonlyArray<string>>
  /** All between the modules in the rows, and those of them that show the structure. */
  readonly dependencies: ReadonlyArray<Dependency>
  readonly main: ReadonlyArray<Dependency>
}

export const MAX_DRAWN = 40
/** So many lines can all be followed by eye. */
const FEW_LINES = 16
const MAX_CLOSING = 4
/** Within a cycle, a dependency of less than this share of its module's heaviest does not decide the rows. */
const SLIGHT = 0.5

/** Those with the most weight on their dependencies. One with none is no part of the picture. */
const chooseModules = (dependencies: ReadonlyArray<Dependency>) => {
  const weights = new Map<string, number>()
  for (const { from, to, weight } of dependencies) {
    for (const path of [from, to]) weights.set(path, (weights.get(path) ?? 0) + weight)
  }
  return new Set([...weights].sort((a, b) => b[1] - a[1]).slice(0, MAX_DRAWN).map(([path]) => path))
}

/** `downward` has no cycle. The modules with the longest way down go first. */
const fillRows = (paths: ReadonlyArray<string>, downward: ReadonlyArray<Dependency>, perRow: number) => {
  const [leaving, entering] = [groupBy(downward, ({ from }) => from), groupBy(downward, ({ to }) => to)]
  const heights = new Map<string, number>()
  const heightOf = (path: string): number => {
    const height = heights.get(path) ?? Math.max(0, ...(leaving.get(path) ?? []).map(({ to }) => heightOf(to) + 1))
    heights.set(path, height)
    return height
  }
  const rows: Array<Array<string>> = []
  const left = new Set(paths.toSorted((a, b) => heightOf(b) - heightOf(a)))
  while (left.size > 0) {
    const ready = [...left].filter((path) => !entering.get(path)?.some(({ from }) => left.has(from)))
    const highest = heightOf(ready[0] ?? "")
    // One that nothing needs waits until it can stand just above what it needs.
    const row = ready.filter((path) => entering.has(path) || heightOf(path) === highest).slice(0, perRow)
    for (const path of row) left.delete(path)
    rows.push(row)
  }
  return rows
}

/** Fewer lines cross once each module stands near the middle of its neighbours. */
const untangle = (rows: ReadonlyArray<Array<string>>, lines: ReadonlyArray<Dependency>) => {
  const places = new Map<string, number>()
  const note = (row: ReadonlyArray<string>) =>
    row.forEach((path, index) => places.set(path, index - (row.length - 1) / 2))
  const middleOf = (path: string) => {
    const others = lines.flatMap(({ from, to }) =>
      [from, to].includes(path) ? places.get(from === path ? to : from) ?? [] : []
    )
    return others.reduce((sum, each) => sum + each, 0) / Math.max(1, others.length)
  }
  rows.forEach(note)
  for (const row of [...rows, ...rows.toReversed(), ...rows, ...rows.toReversed()]) {
    note(row.sort((a, b) => middleOf(a) - middleOf(b)))
  }
}

export const layersOf = (map: Pick<ModuleMap, "dependencies">, { closing, groups }: Cycles, perRow: number): Layers => {
  const chosen = chooseModules(map.dependencies)
  const dependencies = map.dependencies.filter(({ from, to }) => chosen.has(from) && chosen.has(to))
  const paths = [...new Set(dependencies.flatMap(({ from, to }) => [from, to]))].sort()
  const isSmall = dependencies.length <= FEW_LINES
  const forward = dependencies.filter((each) => !closing.has(each))

  // If every dependency in a dense cycle counted, each row would have one module.
  const heaviest = (end: "from" | "to", path: string) => forward.find((each) => each[end] === path)
  const isSlight = (each: Dependency) =>
    groups.some((group) => group.includes(each.from) && group.includes(each.to)) &&
    each.weight < (heaviest("from", each.from)?.weight ?? 0) * SLIGHT && each !== heaviest("to", each.to)
  const downward = forward.filter((each) => isSmall || !isSlight(each))
  const rows = fillRows(paths, downward, perRow)

  const reach = makeReach(downward)
  const isImplied = ({ from, to }: Dependency) => downward.some((step) => step.from === from && reach(step.to).has(to))
  const main = new Set(isSmall ? dependencies : downward.filter((each) => !isImplied(each)))
  for (const each of dependencies.filter((one) => closing.has(one)).slice(0, MAX_CLOSING)) main.add(each)
  for (const each of forward.slice(0, perRow + 2)) main.add(each)
  untangle(rows, [...main])
  return { rows, dependencies, main: dependencies.filter((each) => main.has(each)) }
}
