/** One symbol: its calls, its references or its rename on one side, and the source on the other. */
import type { GraphSymbol } from "@mortise/codegraph"
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks"
import { focus, Problem, Waiting } from "../parts.tsx"
import { go, hrefOf, replace, type Route } from "../route.ts"
import { visible } from "../text/visible.ts"
import { CallsPane } from "./CallsPane.tsx"
import { SymbolList } from "./lists.tsx"
import { Missing } from "./Missing.tsx"
import { Pane } from "./Pane.tsx"
import { References } from "./References.tsx"
import { Rename } from "./Rename.tsx"
import { findSite, looseSite, markedFile, marksSite, NO_SITE } from "./sites.ts"
import { Source } from "./Source.tsx"
import { Kind, labelOf } from "./symbols.tsx"
import { type Graph, type SourceFile, useFocus } from "./useFocus.ts"
import { Place, useSettled } from "./visit.ts"

export const Focus = ({ reference }: { readonly reference: string }) => {
  const now = useContext(Place)
  const loaded = useFocus(reference, markedFile(now.route), now.route.tab === "references")
  // While a rename is being written, the symbol would seem to have gone.
  const [isRenaming, setRenaming] = useState(false)
  const { error, place, value } = useSettled({ ...loaded, place: now }, loaded.isLoading || isRenaming)
  const id = value?.graph?.callers.symbol.id

  useLayoutEffect(() => {
    if (place !== now || id === undefined) return
    const lasting = withLastingNames(now.route, id, value?.source)
    if (hrefOf(lasting) !== hrefOf(now.route)) replace(lasting)
  }, [place, id])

  if (!value) {
    return <div class="blank">{error ? <Problem message={error} /> : <Waiting>Reading the graph</Waiting>}</div>
  }
  const { graph, missing, source } = value
  return (
    <Place.Provider value={place}>
      {error && (
        <div class="notice">
          <Problem message={error} />
        </div>
      )}
      {loaded.isLoading && <div class="loading" role="progressbar" aria-label="Loading" />}
      {missing && <Missing key={place.route.symbol} {...missing} />}
      {graph && source && <Found key={id} graph={graph} source={source} onRenaming={setRenaming} />}
    </Place.Provider>
  )
}

/** A bookmark of a name or of a line would one day lead elsewhere. */
const withLastingNames = (route: Route, id: string, source: SourceFile | undefined): Route => {
  const { line } = route
  const code = line === undefined ? undefined : source?.text?.split("\n")[line - 1]
  if (!source || line === undefined || !code?.trim()) return { ...route, symbol: id }
  return { ...route, symbol: id, ...NO_SITE, ...looseSite({ file: source.path, line, code }) }
}

const tabsOf = ({ kind }: GraphSymbol) => kind === "module" ? ["Calls", "Symbols"] : ["Calls", "References", "Rename"]

const Found = ({ graph, onRenaming, source }: {
  readonly graph: Graph
  readonly source: SourceFile
  readonly onRenaming: (isRenaming: boolean) => void
}) => {
  const { route } = useContext(Place)
  const { symbol } = graph.callers
  const frame = useRef<HTMLDivElement>(null)
  const lines = useMemo(() => source.text?.replace(/\n$/, "").split("\n") ?? [], [source.text])
  const line = marksSite(route) ? findSite(route, graph, lines) : symbol.line
  const current = marksSite(route) && line !== undefined ? { file: source.path, line } : undefined
  const tab = tabsOf(symbol).find((name) => name.toLowerCase() === route.tab) ?? "Calls"
  const showsSource = route.show === "source"

  /** A link to where one already is changes no address, and is still meant to bring its line into sight. */
  const [reveals, setReveals] = useState(0)
  const onClick = (event: MouseEvent) => {
    const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href")
    if (href !== hrefOf(route) || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    setReveals(reveals + 1)
  }
  // The link that led here is gone or hidden, and the keyboard should not have to start from the top of the page.
  useLayoutEffect(() => {
    const isSeen = (element: Element) => getComputedStyle(element).visibility === "visible"
    const active = document.activeElement
    if (active && active !== document.body && isSeen(active)) return
    focus(Array.from(frame.current?.querySelectorAll<HTMLElement>("[data-start]") ?? []).find(isSeen) ?? null)
  }, [showsSource])

  const open = (name: string) => {
    const to: Route = name === tab
      ? route
      : { ...route, ...NO_SITE, tab: name === "Calls" ? undefined : name.toLowerCase() }
    go({ ...to, show: undefined })
  }
  const folder = symbol.file.slice(0, symbol.file.lastIndexOf("/") + 1)

  return (
    <div class={showsSource ? "focus shows-source" : "focus"} ref={frame} onClick={onClick}>
      <header class="subject">
        <div>
          <h1>
            <Kind kind={symbol.kind} /> {labelOf(symbol)}
          </h1>
          <a
            class="whole-path"
            href={hrefOf({ view: "graph", folder: folder || undefined })}
            title="See its folder's modules"
          >
            {visible(symbol.file)}
          </a>
        </div>
        <div class="panes" role="group" aria-label="Show">
          {tabsOf(symbol).map((name) => <Tab name={name} isChosen={name === tab} onOpen={() => open(name)} />)}
          <button
            type="button"
            class="narrow-only"
            aria-pressed={showsSource}
            onClick={() => go({ ...route, show: "source" })}
          >
            Source
          </button>
        </div>
      </header>
      {tab === "Calls" && <CallsPane {...graph} current={current} />}
      {tab === "References" && <References references={graph.references} current={current} />}
      {tab === "Rename" && <Rename symbol={symbol} current={current} onRenaming={onRenaming} />}
      {tab === "Symbols" && (
        <Pane name="Symbols">
          {source.outline.length === 0 && <p class="none">This file declares no symbols.</p>}
          <SymbolList name="outline" items={source.outline.map((each) => ({ symbol: each }))} />
        </Pane>
      )}
      <Source
        key={source.path}
        source={source}
        lines={lines}
        line={line}
        reveals={reveals}
        symbol={symbol}
        calls={[...graph.callers.items, ...graph.callees.items]}
      />
    </div>
  )
}

const NARROW = matchMedia("(max-width: 1050px)")

/** Where the source has taken the pane's place, its tab is not the one that is pressed. */
const Tab = (
  { isChosen, name, onOpen }: { readonly name: string; readonly isChosen: boolean; readonly onOpen: () => void }
) => {
  const { route } = useContext(Place)
  const [isNarrow, setNarrow] = useState(NARROW.matches)
  useLayoutEffect(() => {
    const follow = () => setNarrow(NARROW.matches)
    NARROW.addEventListener("change", follow)
    return () => NARROW.removeEventListener("change", follow)
  }, [])
  const isPressed = isChosen && !(isNarrow && route.show === "source")
  return <button type="button" aria-pressed={isPressed} onClick={onOpen}>{name}</button>
}
