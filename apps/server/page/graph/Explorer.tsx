/** The code graph, one symbol at a time. It asks no model. */
import type { Call, Mention, Page } from "@mortise/codegraph"
import { useLayoutEffect, useState } from "preact/hooks"
import { api } from "../api.ts"
import { count } from "../format.ts"
import { useLoad } from "../hooks.ts"
import { IconButton } from "../Icon.tsx"
import { Problem, Waiting } from "../parts.tsx"
import type { Route } from "../route.ts"
import { Overview } from "./Overview.tsx"
import { Picture } from "./Picture.tsx"
import { Search } from "./Search.tsx"
import { Source } from "./Source.tsx"
import { labelOf, linkTo, MEANINGS } from "./symbols.tsx"
import { Unindexed } from "./Unindexed.tsx"

export const Explorer = ({ route }: { readonly route: Route }) => (
  <main class="explorer">
    <header class="bar">
      <IconButton icon="back" label="Back" onClick={() => history.back()} />
      <IconButton icon="forward" label="Forward" onClick={() => history.forward()} />
      <Search />
    </header>
    {route.symbol === undefined ? <Overview /> : <Focus route={route} reference={route.symbol} />}
  </main>
)

const MAX_USERS = 12

/** The picture shows calls alone, which would make a type or a constant look unused. */
const UsedBy = ({ items, total }: Page<Mention>) => (
  <p class="hint used-by">
    Used, but not called, by {items.slice(0, MAX_USERS).map(({ confidence, symbol }, index) => (
      <>
        {index > 0 && ", "}
        <a href={linkTo(symbol)} title={MEANINGS[confidence]}>{labelOf(symbol)}</a>
      </>
    ))}
    {total > MAX_USERS && ` and ${count(total - MAX_USERS)} more`}
  </p>
)

const FILTERS = [...Object.keys(MEANINGS) as Array<Call["confidence"]>, "tests"] as const

const Focus = ({ reference, route }: { readonly reference: string; readonly route: Route }) => {
  const { error, isLoading, value } = useLoad(
    (signal) => Promise.all([api.calls("callers", reference, signal), api.calls("callees", reference, signal)]),
    [reference]
  )
  const [hidden, setHidden] = useState<ReadonlyArray<typeof FILTERS[number]>>([])
  /** A narrow screen has room for one. */
  const [pane, setPane] = useState("Calls")
  useLayoutEffect(() => setPane(route.line ? "Source" : "Calls"), [route])

  if (error || !value) {
    return <div class="blank">{error ? <Problem message={error} /> : <Waiting>Reading the graph</Waiting>}</div>
  }
  const [callers, callees] = value
  const { symbol } = callers
  const place: Partial<Route> = isLoading ? {} : route
  const shown = ({ confidence }: Call) => !hidden.includes(confidence)
  const left = callers.total + callees.total - callers.items.length - callees.items.length

  return (
    <div class={`focus shows-${pane.toLowerCase()}`} aria-busy={isLoading}>
      <h1 class="spoken">{labelOf(symbol)}</h1>
      <div class="panes" role="group" aria-label="Show">
        {["Calls", "Source"].map((name) => (
          <button type="button" aria-pressed={pane === name} onClick={() => setPane(name)}>{name}</button>
        ))}
      </div>
      <section class="calls" aria-label="Calls">
        <Picture
          key={symbol.id}
          symbol={symbol}
          callers={callers.items.filter((call) => shown(call) && !(call.caller.test && hidden.includes("tests")))}
          callees={callees.items.filter(shown)}
          place={place}
        />
        <footer class="legend" role="group" aria-label="Which calls to show">
          {FILTERS.map((filter) => (
            <label class="toggle" title={filter === "tests" ? "Calls from tests" : MEANINGS[filter]}>
              <input
                type="checkbox"
                checked={!hidden.includes(filter)}
                onChange={({ currentTarget: { checked } }) =>
                  setHidden(checked ? hidden.filter((each) => each !== filter) : [...hidden, filter])}
              />
              {filter}
              {filter !== "tests" && (
                <svg width={22} height={8} aria-hidden="true">
                  <path class={`edge ${filter}`} d="M1 4h20" />
                </svg>
              )}
            </label>
          ))}
          {left > 0 && <span class="warn">{count(left)} more calls are not drawn</span>}
          {callers.usedBy && <UsedBy {...callers.usedBy} />}
          <Unindexed files={[...new Set(value.flatMap(({ unindexed = [] }) => unindexed))]} />
        </footer>
      </section>
      <Source
        key={place.file ?? symbol.file}
        file={place.file ?? symbol.file}
        line={place.line ?? symbol.line}
        symbol={symbol}
        calls={[...callers.items, ...callees.items]}
      />
    </div>
  )
}
