/** Where everything in the picture of a symbol's calls goes. It measures no text: the font is monospaced. */
import type { GraphSymbol } from "@mortise/codegraph"
import { groupBy } from "../format.ts"
import type { CallSite as Call } from "./sites.ts"

export type Side = "callers" | "callees"

/** A symbol at the other end of one or more calls. */
interface Neighbour {
  readonly symbol: GraphSymbol
  /** The surest first. */
  readonly calls: readonly [Call, ...Array<Call>]
}

/** A file's neighbours. `y` counts from the top of the column. */
export interface Card {
  readonly file: string
  readonly y: number
  readonly height: number
  readonly rows: ReadonlyArray<Neighbour & { readonly y: number }>
}

export interface Column {
  readonly cards: ReadonlyArray<Card>
  readonly height: number
  /** How many neighbours there are, and how many of them have no row. */
  readonly total: number
  readonly hidden: number
}

export const ROW = 26
const HEAD = 22
const GAP = 8
const SURENESS = { exact: 0, likely: 1, guess: 2 }

export const neighboursOf = (side: Side, calls: ReadonlyArray<Call>): Array<Neighbour> => {
  const other = (call: Call) => (side === "callers" ? call.caller : call.target)
  return [...groupBy(calls, (call) => other(call).id).values()].flatMap((group): Array<Neighbour> => {
    const [first, ...rest] = group.toSorted((a, b) =>
      SURENESS[a.confidence] - SURENESS[b.confidence] || a.line - b.line
    )
    return first ? [{ symbol: other(first), calls: [first, ...rest] }] : []
  }).sort((a, b) => Number(a.symbol.test) - Number(b.symbol.test))
}

/** The room for a line in place of cards. */
export const REST = 34

export const columnOf = (neighbours: ReadonlyArray<Neighbour>, limit: number): Column => {
  let next = 0
  const cards = [...groupBy(neighbours.slice(0, limit), ({ symbol }) => symbol.file)].map(([file, members]) => {
    const [y, height] = [next, HEAD + members.length * ROW + 2]
    next += height + GAP
    return { file, y, height, rows: members.map((member, index) => ({ ...member, y: y + HEAD + (index + 0.5) * ROW })) }
  })
  const [total, hidden] = [neighbours.length, Math.max(0, neighbours.length - limit)]
  return { cards, total, hidden, height: total === 0 || hidden > 0 ? next + REST : next - GAP }
}

export interface Box {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** A side's lines leave its cards at `edgeX`, run along `trunkX`, and meet the symbol at `port`. */
interface Placed extends Omit<Box, "height"> {
  readonly edgeX: number
  readonly trunkX: number
  readonly port: { readonly x: number; readonly y: number }
}

/** The room that there is, and the two lines that name the symbol. */
interface View extends Omit<Box, "x" | "y"> {
  readonly scrollTop: number
  readonly isWide: boolean
  readonly label: string
  readonly file: string
}

const MARGIN = 16
/** With room for a side's heading. */
const TOP = 40
const CENTRE_HEIGHT = 56
const MAX_CARD_WIDTH = 380

export const arrange = (
  columns: Readonly<Record<Side, Column>>,
  view: View
): Record<Side, Placed> & { readonly centre: Box; readonly height: number } => {
  if (!view.isWide) {
    const [x, width, middle] = [36, view.width - 72, MARGIN + CENTRE_HEIGHT / 2]
    const first = MARGIN + CENTRE_HEIGHT + TOP
    const second = first + columns.callers.height + TOP
    return {
      height: second + columns.callees.height + MARGIN,
      centre: { x, y: MARGIN, width, height: CENTRE_HEIGHT },
      callers: { x, y: first, width, edgeX: x, trunkX: x - 22, port: { x, y: middle } },
      callees: { x, y: second, width, edgeX: x + width, trunkX: x + width + 22, port: { x: x + width, y: middle } }
    }
  }
  const height = Math.max(view.height, ...Object.values(columns).map((column) => TOP + column.height + MARGIN))
  const middle = Math.min(view.scrollTop, height - view.height) + view.height / 2
  const centreWidth = Math.min(
    view.width * 0.26,
    Math.max(130, Math.max(view.label.length * 14, view.file.length * 11) * CHAR_WIDTH + 32)
  )
  const gap = Math.max(44, view.width * 0.06)
  const [left, right] = [(view.width - centreWidth) / 2, (view.width + centreWidth) / 2]
  const width = Math.min(MAX_CARD_WIDTH, left - gap - MARGIN)
  /** A side that fits stays beside the symbol, with the line of a lone neighbour straight. */
  const top = ({ height: own, total }: Column) =>
    own + TOP + MARGIN > view.height
      ? TOP
      : Math.max(middle - view.height / 2 + TOP, middle - (own + (total > 0 ? HEAD - 2 : 0)) / 2)
  const placed = (side: Side, x: number, edgeX: number, portX: number) => (
    { x, y: top(columns[side]), width, edgeX, trunkX: (edgeX + portX) / 2, port: { x: portX, y: middle } }
  )
  return {
    height,
    centre: { x: left, y: middle - CENTRE_HEIGHT / 2, width: centreWidth, height: CENTRE_HEIGHT },
    callers: placed("callers", left - gap - width, left - gap, left),
    callees: placed("callees", right + gap, right + gap, right)
  }
}

/** From a point, across to an upright line at `trunk`, along that, and across to the other point, with round corners. */
export const elbow = (x1: number, y1: number, trunk: number, x2: number, y2: number): string => {
  const radius = Math.min(8, Math.abs(y2 - y1) / 2)
  const turn = (way: number) => Math.sign(way) * radius
  const [down, first, second] = [turn(y2 - y1), turn(trunk - x1), turn(x2 - trunk)]
  return `M${x1} ${y1}H${trunk - first}q${first} 0 ${first} ${down}V${y2 - down}q0 ${down} ${second} ${down}H${x2}`
}

/** Monospaced fonts are about this wide for their size. */
const CHAR_WIDTH = 0.605

/** Cuts text to a width in pixels. The end of a path or of a qualified name says the most, so that stays. */
export const fit = (text: string, width: number, fontSize: number): string => {
  let room = Math.max(2, Math.floor(width / (fontSize * CHAR_WIDTH)))
  const chars = Array.from(text)
  // East Asian characters and emoji take two cells.
  const cut = chars.findLastIndex((char) => (room -= char > "\u2e7f" ? 2 : 1) < 0)
  return cut < 0 ? text : `…${chars.slice(cut + 2).join("")}`
}
