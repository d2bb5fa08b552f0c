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
const FEW_LINES = 18
const MAX_CLOSING = 4
/** Within a cycle, a dependency of less than this share of its module's heaviest may stay within a row. */
const SLIGHT = 0.5

/** Those with the most weight on their dependencies. One with none is no part of the picture. */
const chooseModules = (dependencies: ReadonlyArray<Dependency>) => {
  const weights = new Map<string, number>()
  for (const { from, to, weight } of dependencies) {
    for (const path of [from, to]) weights.set(path, (weights.get(path) ?? 0) + weight)
  }
  return new Set([...weights].sort((a, b) => b[1] - a[1]).slice(0, MAX_DRAWN).map(([path]) => path))
}

/**
 * `forward` has no cycle, and none of it will point up. What `isSlight` may stay within a row. The modules with the longest
 * way down go first.
 */
const fillRows = (forward: ReadonlyArray<Dependency>, isSlight: (each: Dependency) => boolean, perRow: number) => {
  const [leaving, entering] = [groupBy(forward, ({ from }) => from), groupBy(forward, ({ to }) => to)]
  const heights = new Map<string, number>()
  const heightOf = (path: string): number => {
    const below = () => (leaving.get(path) ?? []).map((each) => heightOf(each.to) + (isSlight(each) ? 0 : 1))
    const height = heights.get(path) ?? Math.max(0, ...below())
    heights.set(path, height)
    return height
  }
  const rows: Array<Array<string>> = []
  const left = new Set([...leaving.keys(), ...entering.keys()].sort().sort((a, b) => heightOf(b) - heightOf(a)))
  while (left.size > 0) {
    const row: Array<string> = []
    const highest = Math.max(...[...left].map(heightOf))
    const isPlaced = (each: Dependency) => row.includes(each.from) ? isSlight(each) : !left.has(each.from)
    // One that nothing needs waits until it can stand just above what it needs.
    const isReady = (path: string) => entering.get(path)?.every(isPlaced) ?? heightOf(path) === highest
    while (row.length < perRow) {
      const next = [...left].find(isReady)
      if (next === undefined) break
      left.delete(next)
      row.push(next)
    }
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
  const isSmall = dependencies.length <= FEW_LINES
  const forward = dependencies.filter((each) => !closing.has(each))

  // If every dependency in a dense cycle counted, each row would have one module.
  const heaviest = (end: "from" | "to", path: string) => forward.find((each) => each[end] === path)
  const isSlight = (each: Dependency) =>
    !isSmall && groups.some((group) => group.includes(each.from) && group.includes(each.to)) &&
    each.weight < (heaviest("from", each.from)?.weight ?? 0) * SLIGHT && each !== heaviest("to", each.to)
  const downward = forward.filter((each) => !isSlight(each))
  const rows = fillRows(forward, isSlight, perRow)
  // What was left out for lack of room may have been a module's only other dependency.
  const placed = new Set(rows.flat())
  for (const path of chosen) {
    if (!placed.has(path) && dependencies.some(({ from, to }) => from === path || to === path)) rows.push([path])
  }

  const reach = makeReach(downward)
  const isImplied = ({ from, to }: Dependency) => downward.some((step) => step.from === from && reach(step.to).has(to))
  const main = new Set(isSmall ? dependencies : downward.filter((each) => !isImplied(each)))
  for (const each of dependencies.filter((one) => closing.has(one)).slice(0, MAX_CLOSING)) main.add(each)
  for (const each of forward.slice(0, perRow + 2).filter(({ weight }) => weight > 1)) main.add(each)
  untangle(rows, [...main])
  return { rows, dependencies, main: dependencies.filter((each) => main.has(each)) }
}
