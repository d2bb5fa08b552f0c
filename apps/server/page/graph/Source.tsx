/** A file, around one line. Its declarations, and the calls that the picture shows, are links. */
import type { Call, GraphSymbol } from "@mortise/codegraph"
import type { RefObject } from "preact"
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { groupBy, plural } from "../format.ts"
import { Problem } from "../parts.tsx"
import type { Route } from "../route.ts"
import { type Mark, useHighlighter, WrappedLine } from "../text/Code.tsx"
import type { Span } from "../text/highlight.ts"
import { visible } from "../text/visible.ts"
import { labelOf, linkTo } from "./symbols.tsx"
import type { SourceFile } from "./useFocus.ts"
import { Place, useRestored, useRestoredScroll } from "./visit.ts"

/** Lines on each side, and how many more each press of a button adds. */
const AROUND = 300

export const Source = ({ calls, line, lines, reveals, source: { outline, path, problem }, symbol }: {
  readonly source: SourceFile
  readonly lines: ReadonlyArray<string>
  /** Undefined if the line that the address names is gone. */
  readonly line: number | undefined
  /** It grows when the line is asked for again. */
  readonly reveals: number
  readonly symbol: GraphSymbol
  readonly calls: ReadonlyArray<Call>
}) => {
  const { route } = useContext(Place)
  const scroller = useRef<HTMLDivElement>(null)
  const paint = useHighlighter()
  const painted = useMemo(() => paint(lines, path), [paint, lines])

  const site = JSON.stringify([route.caller, route.callee, route.code, route.twin, route.nth, route.near])
  const [more, setMore] = useRestored("more source", { site, above: 0, below: 0 })
  const { above, below } = more.site === site ? more : { above: 0, below: 0 }
  // Where a call has gone, the view stays. From a bookmark, it starts at the function that made the call.
  const lastLine = useRef<number>(undefined)
  const holder = outline.find(({ id }) => id === (route.caller ?? symbol.id))
  const middle = Math.min(line ?? lastLine.current ?? holder?.line ?? 1, lines.length)
  lastLine.current = middle
  const [from, to] = [Math.max(0, middle - AROUND - above), Math.min(lines.length, middle + AROUND + below)]
  const callsAt = groupBy(calls.filter(({ caller }) => caller.file === path), (call) => `${call.line}`)
  const declaredAt = groupBy(outline, (each) => `${each.line}`)
  const isOwn = (number: number) =>
    path === symbol.file && symbol.kind !== "module" && number >= symbol.startLine && number <= symbol.endLine

  const reveal = () => {
    const row = rowAt(scroller.current, middle)
    if (row && scroller.current) scroller.current.scrollTop = row.offsetTop - scroller.current.clientHeight / 4
  }
  const revealed = useRef({ site: "", reveals }).current
  useSteadyScroll(scroller, lines)
  useRestoredScroll(scroller, `source ${site}`, {
    start() {
      if (revealed.site !== site || route.show === "source") reveal()
    }
  })
  useLayoutEffect(() => {
    if (revealed.reveals !== reveals) reveal()
    Object.assign(revealed, { site, reveals })
  }, [site, reveals])

  return (
    <section class="source" aria-label="Source">
      <header class="bar">
        <span class="whole-path">{visible(path)}</span>
        {line === undefined
          ? (
            <span class="warn" role="status">
              That {route.caller ?? route.callee ? "call" : "line"} is no longer there
            </span>
          )
          : <span class="muted">line {line}</span>}
      </header>
      <div class="code" ref={scroller} tabIndex={0} data-start>
        {problem !== undefined && (
          <div class="blank">
            <Problem message={problem} />
          </div>
        )}
        {from > 0 && (
          <button type="button" class="more" onClick={() => setMore({ site, below, above: above + AROUND })}>
            {plural(from, "line")} above
          </button>
        )}
        {painted.slice(from, to).map((spans, index) => {
          const number = from + index + 1
          const marks = linksIn(spans, callsAt.get(`${number}`) ?? [], declaredAt.get(`${number}`) ?? [], route)
          return (
            <div
              key={number}
              data-line={number}
              class={isOwn(number) ? "row own" : "row"}
              aria-current={number === line ? "location" : undefined}
            >
              <span class="number" aria-hidden="true">{number}</span>
              <WrappedLine spans={spans} marks={marks} />
            </div>
          )
        })}
        {to < lines.length && (
          <button type="button" class="more" onClick={() => setMore({ site, above, below: below + AROUND })}>
            {plural(lines.length - to, "line")} below
          </button>
        )}
      </div>
    </section>
  )
}

const rowAt = (scroller: HTMLElement | null, line: number) =>
  scroller?.querySelector<HTMLElement>(`[data-line="${line}"]`)

/** The index that a line has after an edit: the nearest at which it and the most of the next few stand. */
const indexAfter = (before: ReadonlyArray<string>, index: number, after: ReadonlyArray<string>) => {
  const run = before.slice(index, index + 8)
  let best = { index, likeness: 0 }
  for (let at = 0; at < after.length; at++) {
    const likeness = run.filter((text, offset) => text.trim() !== "" && text === after[at + offset]).length
    const isNearer = Math.abs(at - index) < Math.abs(best.index - index)
    if (likeness > best.likeness || (likeness === best.likeness && isNearer)) best = { index: at, likeness }
  }
  return best.index
}

/** Keeps the code at the top of the view where it is, when an edit above it shifts its lines. */
const useSteadyScroll = (ref: RefObject<HTMLElement | null>, lines: ReadonlyArray<string>) => {
  const drawn = useRef(lines)
  const scroller = ref.current
  // This is measured while the old lines are still drawn.
  const top = scroller && drawn.current !== lines
    ? Array.from(scroller.querySelectorAll<HTMLElement>("[data-line]")).find((row) =>
      row.offsetTop >= scroller.scrollTop
    )
    : undefined
  const anchor = scroller && top &&
    { index: Number(top.dataset["line"]) - 1, offset: top.offsetTop - scroller.scrollTop }
  useLayoutEffect(() => {
    const row = anchor && rowAt(scroller, indexAfter(drawn.current, anchor.index, lines) + 1)
    if (row) scroller.scrollTop = row.offsetTop - anchor.offset
    drawn.current = lines
  }, [lines])
}

/** The graph knows lines and not columns, so a name with two targets on one line stays unlinked. */
const linksIn = (
  spans: ReadonlyArray<Span>,
  calls: ReadonlyArray<Call>,
  declared: ReadonlyArray<GraphSymbol>,
  route: Route
) => {
  if (calls.length + declared.length === 0) return []
  const unmet = new Map(declared.map((symbol) => [symbol.name, symbol]))
  const words = spans.map(({ text }) => text).join("").matchAll(/[\p{ID_Continue}$]+/gu)
  return [...words].flatMap(({ 0: word, index }): Array<Mark> => {
    const named = calls.filter(({ name }) => name === word)
    const [first, ...others] = named.some(({ via }) => !via) ? named.filter(({ via }) => !via) : named
    const own = unmet.get(word)
    unmet.delete(word)
    const target = own ?? (others.every((call) => call.target.id === first?.target.id) ? first?.target : undefined)
    if (!target) return []
    const wrap: Mark["wrap"] = (name) => (
      // The keyboard reaches symbols through the picture and the search.
      <a
        class={own ? undefined : "call"}
        tabIndex={-1}
        href={linkTo(target, route)}
        title={`${labelOf(target)} in ${target.file}`}
      >
        {name}
      </a>
    )
    return [{ from: index, to: index + word.length, wrap }]
  })
}
