/**
 * A symbol between its callers and its callees, grouped by file. Each side's lines join one trunk, so that they never
 * cross, and the symbol stays in view while a long side scrolls past it. With little room, the sides go under it.
 */
import type { GraphSymbol } from "@mortise/codegraph"
import { memo } from "preact/compat"
import { useContext, useMemo, useRef, useState } from "preact/hooks"
import { baseName, count, plural } from "../format.ts"
import { useSize } from "../hooks.ts"
import { hrefOf } from "../route.ts"
import { visible } from "../text/visible.ts"
import {
  arrange,
  type Box,
  type Card,
  type Column,
  columnOf,
  elbow,
  fit,
  neighboursOf,
  REST,
  ROW,
  type Side
} from "./layout.ts"
import { shortened, tellApart } from "./paths.ts"
import { useRoving } from "./roving.ts"
import { type CallSite, listedSite, NO_SITE, type Site, sitesOfCalls } from "./sites.ts"
import { labelOf, LETTERS, linkTo } from "./symbols.tsx"
import { Place, useRestored, useRestoredScroll } from "./visit.ts"

/** Under the symbol, a long first side would push the second out of sight. */
const FEW = 6
const MIN_WIDE_PX = 640

/** One side's calls: all that the server gave, and those that the filters leave. */
export interface Shown {
  readonly all: ReadonlyArray<CallSite>
  readonly calls: ReadonlyArray<CallSite>
  readonly isCut: boolean
  /** What stands in their place if none is left. */
  readonly whyNone: string
}

export const Picture = ({ current, sides, symbol }: {
  readonly symbol: GraphSymbol
  readonly sides: Readonly<Record<Side, Shown>>
  /** The line that the source marks. */
  readonly current: Omit<Site, "code"> | undefined
}) => {
  const frame = useRef<HTMLDivElement>(null)
  const { height, width } = useSize(frame)
  const [scrollTop, setScrollTop] = useState(0)
  const [unfolded, unfold] = useRestored<ReadonlyArray<Side>>("unfolded", [])
  const roving = { callers: useRoving("callers"), callees: useRoving("callees") }
  useRestoredScroll(frame, "picture", { isReady: width > 0 })
  const isWide = width >= MIN_WIDE_PX
  const columns = useMemo(() => {
    const column = (side: Side) => ({
      ...columnOf(neighboursOf(side, sides[side].calls), isWide || unfolded.includes(side) ? Infinity : FEW),
      unfiltered: new Map(neighboursOf(side, sides[side].all).map((each) => [each.symbol.id, sitesOfCalls(each.calls)]))
    })
    return { callers: column("callers"), callees: column("callees") }
  }, [sides, isWide, unfolded])
  const paths = useMemo(
    () =>
      tellApart([
        ...sides.callers.all.map(({ caller }) => caller.file),
        ...sides.callees.all.map(({ target }) => target.file)
      ]),
    [sides]
  )
  const label = labelOf(symbol)
  const layout = arrange(columns, { width, height, scrollTop, isWide, label, file: baseName(symbol.file) })
  const { centre } = layout

  const side = (name: Side) => {
    const [column, { edgeX, port, trunkX, width: room, x, y }] = [columns[name], layout[name]]
    const rows = column.cards.flatMap((card) => card.rows)
    const toward = Math.sign(port.x - trunkX)
    const all = `${count(column.unfiltered.size)}${sides[name].isCut ? "+" : ""}`
    return (
      <g class={name} role="group" aria-label={name === "callers" ? "Callers" : "Callees"} ref={roving[name]}>
        {/* Where lines share the trunk, the surest is drawn last. */}
        {(["guess", "likely", "exact"] as const).map((confidence) => {
          const own = rows.filter(({ calls }) => calls[0].confidence === confidence)
          return (
            <g class={`edge ${confidence}`}>
              {own.map((row) => <path d={elbow(edgeX, y + row.y, trunkX, port.x, port.y)} />)}
            </g>
          )
        })}
        <g>
          {name === "callees"
            ? rows.map((row) => <Arrow x={edgeX} y={y + row.y} way={Math.sign(edgeX - trunkX)} />)
            : rows.length > 0 && <Arrow {...port} way={toward} />}
        </g>
        <g transform={`translate(${x} ${y})`}>
          {column.cards.map((card) => (
            <FileCard
              key={card.file}
              card={card}
              side={name}
              shortPath={shortened(paths.get(card.file) ?? [])}
              sites={column.unfiltered}
              width={room}
              current={current}
            />
          ))}
          <Rest
            column={column}
            whyNone={sides[name].whyNone}
            width={room}
            onUnfold={() => unfold([...unfolded, name])}
          />
        </g>
        <g class="heading" transform={`translate(${x} ${isWide ? Math.max(y, scrollTop + 32) : y})`}>
          {scrollTop > 0 && <rect x={-2} y={-34} width={room + 4} height={33} />}
          <text x={2} y={-10}>
            {name === "callers" ? "Called by" : "Calls"}{" "}
            <tspan class="total">
              {column.total < column.unfiltered.size ? `${count(column.total)} of ${all}` : all}
            </tspan>
          </text>
          <text class="keys" x={room} y={-10} aria-hidden="true">arrow keys move</text>
        </g>
      </g>
    )
  }

  return (
    <div
      class="picture"
      ref={frame}
      tabIndex={-1}
      data-start
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      {width > 0 && (
        <svg width={width} height={layout.height} role="group" aria-label={`Callers and callees of ${label}`}>
          {side("callers")}
          <Centre symbol={symbol} box={centre} />
          {side("callees")}
        </svg>
      )}
    </div>
  )
}

const Arrow = ({ way, x, y }: { readonly x: number; readonly y: number; readonly way: number }) => (
  <path class="arrow" d={`M${x} ${y}l${-7 * way} -3.5v7z`} />
)

/** What is cut off stays in the text, at no size, so that the browser's search and voice control find the whole name. */
const fitted = (text: string, width: number, fontSize: number) => {
  const shown = fit(text, width, fontSize)
  if (shown === text) return text
  const end = shown.slice(1)
  return ["…", <tspan class="cut">{text.slice(0, text.length - end.length)}</tspan>, end]
}

const Centre = ({ box: { height, width, x, y }, symbol }: { readonly symbol: GraphSymbol; readonly box: Box }) => (
  <a
    class="centre"
    href={hrefOf({ ...useContext(Place).route, ...NO_SITE, show: "source" })}
    aria-label={`Source of ${labelOf(symbol)}, ${baseName(symbol.file)}`}
  >
    <title>{`${symbol.signature}\n${symbol.file}:${symbol.line}`}</title>
    <rect x={x} y={y} width={width} height={height} rx={10} />
    <text class="name" x={x + width / 2} y={y + 25}>{fitted(labelOf(symbol), width - 20, 14)}</text>{" "}
    <text class="file" x={x + width / 2} y={y + 43}>{fitted(visible(baseName(symbol.file)), width - 20, 11)}</text>
  </a>
)

const FileCard = memo(({ card, current, shortPath, side, sites, width }: {
  readonly card: Card
  readonly side: Side
  readonly shortPath: string
  /** By neighbour, the lines of all its calls, whatever the filters. */
  readonly sites: ReadonlyMap<string, ReadonlyArray<Site>>
  readonly width: number
  readonly current: Omit<Site, "code"> | undefined
}) => {
  const { route } = useContext(Place)
  const path = visible(card.file)
  return (
    <g class="card">
      <rect class="face" y={card.y} width={width} height={card.height} rx={7} />
      <text class="file" x={9} y={card.y + 16}>
        <title>{card.file}</title>
        {fit(path, width - 18, 11) === path ? path : fit(visible(shortPath), width - 18, 11).replace(/^…[^/]+\//, "…/")}
      </text>
      {card.rows.map(({ calls, symbol, y }) => {
        const [{ caller, code, confidence, line: first, via }] = calls
        const lines = sitesOfCalls(calls)
        const at = lines.findIndex((each) => each.file === current?.file && each.line === current.line)
        // Each click leads to the next of its calls.
        const next = lines[(at + 1) % lines.length] ?? { file: caller.file, line: first, code }
        const { line } = next
        const pair = side === "callers" ? { caller: symbol.id } : { callee: symbol.id }
        const site = lines.length > 1 ? `×${lines.length}` : `:${line}`
        const siteWidth = site.length * 7 + 12
        const doubt = confidence === "exact" ? "" : confidence
        const label = symbol.kind === "module" ? "top level" : labelOf(symbol)
        const about = `${confidence}${via ? ", through dispatch" : ""}`
        return (
          <g key={symbol.id} data-row transform={`translate(0 ${y})`} class={at >= 0 ? "node current" : "node"}>
            <a href={linkTo(symbol, route)} aria-label={`${label} (${about})`}>
              <title>{`${symbol.signature || symbol.file}\n${plural(calls.length, "call")}, ${about}`}</title>
              <rect class="hit" x={3} y={1 - ROW / 2} width={width - 6} height={ROW - 2} rx={5} />
              <text class={`name ${symbol.kind}`} x={30} y={4}>
                {fitted(label, width - 32 - siteWidth - doubt.length * 7, 12.5)}
              </text>
            </a>
            {doubt && <text class={`doubt ${doubt}`} x={width - siteWidth - 4} y={4} aria-hidden="true">{doubt}</text>}
            <g class={`kind ${symbol.kind}`} aria-hidden="true" pointer-events="none">
              <rect x={8} y={-8} width={16} height={16} rx={4} />
              <text x={16} y={3.5}>{LETTERS[symbol.kind]}</text>
            </g>
            <a
              class="site"
              href={hrefOf({ ...route, ...NO_SITE, ...pair, ...listedSite(next, sites.get(symbol.id) ?? lines) })}
              aria-label={`Show the call at ${caller.file}:${line}`}
            >
              <title>{`Show the call at ${caller.file}:${line}`}</title>
              <rect class="hit" x={width - siteWidth - 3} y={1 - ROW / 2} width={siteWidth} height={ROW - 2} rx={5} />
              <text x={width - 9} y={4}>{site}</text>
            </a>
          </g>
        )
      })}
    </g>
  )
})

/** What stands in for a side's cards, or for those of them that are folded away. */
const Rest = ({ column: { height, hidden, total }, onUnfold, whyNone, width }: {
  readonly column: Column
  readonly whyNone: string
  readonly width: number
  readonly onUnfold: () => void
}) =>
  total > 0 && hidden === 0 ? null : (
    <foreignObject y={height - REST} width={width} height={REST}>
      {total === 0
        ? <p class="none">{whyNone}</p>
        : <button type="button" onClick={onUnfold}>Show {count(hidden)} more</button>}
    </foreignObject>
  )
