/** Where the modules' boxes and lines go. The boxes stay where they are whichever lines are drawn, and no line passes behind one. */
import type { Dependency } from "@mortise/codegraph"
import { groupBy } from "../../format.ts"

export interface Point {
  readonly x: number
  readonly y: number
}

export interface Box extends Point {
  readonly row: number
  readonly width: number
}

export interface Line {
  readonly dependency: Dependency
  readonly path: string
  /** The arrow's point, and whether that is its lower end. */
  readonly tip: Point & { readonly isDown: boolean }
  /** Undefined where it would cover a heavier one's. */
  readonly label: Point | undefined
}

export const BOX_HEIGHT = 44
const ROW_GAP = 50
const TOP = 16
/** Room on each side for lines. */
const MARGIN = 26
const MIN_GAP = 20
const MAX_PER_ROW = 5

const topOf = (row: number) => TOP + row * (BOX_HEIGHT + ROW_GAP)

/** The last row has room below it for a line between two of its boxes. */
export const heightOf = (rows: number): number => topOf(rows) - ROW_GAP + 32

/** How many boxes make a row, and how wide each is, for names of up to `characters`. */
export const gridOf = (width: number, characters: number) => {
  const wanted = Math.min(210, Math.max(112, characters * 7.6 + 24))
  const room = width - 2 * MARGIN + MIN_GAP
  const perRow = Math.min(MAX_PER_ROW, Math.max(2, Math.floor(room / (wanted + MIN_GAP))))
  return { perRow, boxWidth: Math.min(wanted, room / perRow - MIN_GAP) }
}

export const placeBoxes = (rows: ReadonlyArray<ReadonlyArray<string>>, width: number, boxWidth: number) =>
  new Map(rows.flatMap((paths, row) => {
    const pitch = Math.min(boxWidth + 72, (width - 2 * MARGIN + MIN_GAP) / paths.length)
    const left = (width - pitch * (paths.length - 1) - boxWidth) / 2
    return paths.map((
      path,
      index
    ): [string, Box] => [path, { row, x: left + index * pitch, y: topOf(row), width: boxWidth }])
  }))

const middleOf = ({ width, x }: Box) => x + width / 2

const curve = (from: Point, to: Point) =>
  `C${from.x} ${(from.y + to.y) / 2} ${to.x} ${(from.y + to.y) / 2} ${to.x} ${to.y}`

/** A line that passes rows takes one upright lane through them. Lines to one module may share it. */
const makeLanes = (boxes: ReadonlyArray<Box>, width: number) => {
  const taken = new Map<string, string>()
  const step = width < 500 ? 7 : 12
  const all = Array.from({ length: Math.floor(width / step) - 1 }, (_, index) => (index + 1) * step)
  return (upper: Box, lower: Box, bundle: string): number | undefined => {
    const between = boxes.filter(({ row }) => row > upper.row && row < lower.row)
    const rows = [...new Set(between.map(({ row }) => row))]
    if (rows.length === 0) return undefined
    const costOf = (x: number) => {
      const holders = rows.map((row) => taken.get(`${row} ${x}`))
      const detour = Math.abs(x - middleOf(upper)) + Math.abs(x - middleOf(lower))
      const isCrossed = holders.some((holder) => holder !== undefined && holder !== bundle)
      return detour + (isCrossed ? width : 0) - (holders.includes(bundle) ? 60 : 0)
    }
    const free = all.filter((x) => between.every((box) => x < box.x - step || x > box.x + box.width + step))
    const [{ x } = { x: step }] = free.map((each) => ({ x: each, cost: costOf(each) })).sort((a, b) => a.cost - b.cost)
    for (const row of rows) taken.set(`${row} ${x}`, bundle)
    return x
  }
}

/** `dependencies` are the heaviest first, so that those get the best lanes and keep their labels. */
export const routeLines = (
  dependencies: ReadonlyArray<Dependency>,
  boxes: ReadonlyMap<string, Box>,
  width: number
): Array<Line> => {
  const laneFor = makeLanes([...boxes.values()], width)
  const routes = dependencies.flatMap((dependency) => {
    const [from, to] = [boxes.get(dependency.from), boxes.get(dependency.to)]
    if (!from || !to) return []
    const [upper, lower] = from.row <= to.row ? [from, to] : [to, from]
    const lane = laneFor(upper, lower, `${upper === from} ${dependency.to}`)
    const end = (box: Box, other: Box, y: number) => ({ box, toward: lane ?? middleOf(other), x: 0, y })
    const start = end(upper, lower, upper.y + BOX_HEIGHT)
    const finish = end(lower, upper, lower.row === upper.row ? start.y : lower.y)
    return { dependency, lane, start, finish, isUpward: upper !== from }
  })

  // The ends on one side of a box are spread in the order of where they lead.
  const ends = routes.flatMap(({ finish, start }) => [start, finish])
  for (const side of groupBy(ends, ({ box, y }) => `${box.x} ${y}`).values()) {
    for (const [index, end] of side.sort((a, b) => a.toward - b.toward).entries()) {
      end.x = middleOf(end.box) + (index - (side.length - 1) / 2) * Math.min(26, (end.box.width - 16) / side.length)
    }
  }

  const labels: Array<Point> = []
  const labelAt = (places: ReadonlyArray<Point>) => {
    const free = places.find(({ x, y }) =>
      labels.every((each) => Math.abs(each.x - x) > 22 || Math.abs(each.y - y) > 13)
    )
    if (free) labels.push(free)
    return free
  }
  /** Points on `curve`, from its middle outwards. */
  const along = (from: Point, to: Point) =>
    [0.5, 0.28, 0.7].map((t) => ({
      x: from.x + (to.x - from.x) * t * t * (3 - 2 * t),
      y: from.y + (to.y - from.y) * (1.5 * t * (1 - t) + t ** 3)
    }))

  return routes.map(({ dependency, finish, isUpward, lane, start }): Line => {
    const move = `M${start.x} ${start.y}`
    const tip = isUpward ? { ...start, isDown: false } : { ...finish, isDown: finish.y > start.y }
    if (finish.y === start.y) {
      const y = start.y + (start.x < finish.x ? 24 : 38)
      const label = labelAt([{ x: (start.x + finish.x) / 2, y: start.y + (y - start.y) * 0.75 }])
      return { dependency, tip, label, path: `${move}C${start.x} ${y} ${finish.x} ${y} ${finish.x} ${finish.y}` }
    }
    if (lane === undefined) {
      return { dependency, tip, label: labelAt(along(start, finish)), path: move + curve(start, finish) }
    }
    const [entry, exit] = [{ x: lane, y: start.y + ROW_GAP }, { x: lane, y: finish.y - ROW_GAP }]
    const path = `${move}${curve(start, entry)}V${exit.y}${curve(exit, finish)}`
    return { dependency, tip, path, label: labelAt([...along(start, entry), ...along(exit, finish)]) }
  })
}
