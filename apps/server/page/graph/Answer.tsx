/** A question about the code, answered from the graph: the symbols that bear on it, the calls between them, and their source. */
import type { Exploration } from "@mortise/remote/explorer"
import { useContext, useMemo, useRef } from "preact/hooks"
import { api } from "../api.ts"
import { useFromFiles } from "../files.ts"
import { plural } from "../format.ts"
import { Problem, Waiting } from "../parts.tsx"
import { hrefOf } from "../route.ts"
import { useHighlighter, WrappedLine } from "../text/Code.tsx"
import { SymbolList, SymbolName } from "./lists.tsx"
import { tellApart } from "./paths.ts"
import { QuestionBox } from "./QuestionBox.tsx"
import { useRoving } from "./roving.ts"
import { labelOf, linkTo, MEANINGS } from "./symbols.tsx"
import { Unindexed } from "./Unindexed.tsx"
import { Place, useRestoredScroll } from "./visit.ts"

type Explored = typeof Exploration.Type

const ASIDES = { vendored: "vendored", example: "example", built: "build output" }

export const Answer = ({ question }: { readonly question: string }) => {
  const scroller = useRef<HTMLDivElement>(null)
  const { error, isLoading, value } = useFromFiles((signal) => api.explore(question, signal), [question])
  useRestoredScroll(scroller, "answer", { isReady: !isLoading })
  return (
    <div class="sheet answer" ref={scroller}>
      <h1 class="spoken">The code behind your question</h1>
      <QuestionBox key={question} asked={question} />
      {isLoading ? <Waiting>Searching the code</Waiting> : <Problem message={error} />}
      {!isLoading && value && <Findings {...value} />}
    </div>
  )
}

const Findings = ({ calls, files, flow, items, sources, unindexed = [] }: Explored) => {
  const paths = tellApart(sources.map(({ symbol }) => symbol.file))
  if (items.length === 0) {
    return (
      <div role="status">
        <p class="none">
          {files === 0
            ? "No file here is in a language that the graph knows."
            : "Nothing in the code matches. Try other words."}
        </p>
        <Unindexed files={unindexed} what="symbols" />
      </div>
    )
  }
  return (
    <div class="findings">
      <div>
        <section aria-label="Symbols">
          <h2>{items.length === 1 ? "The best match" : `The ${items.length} best matches`}</h2>
          <SymbolList
            name="matches"
            items={items}
            remark={({ aside, inTrace, symbol }) =>
              [symbol.test && "test", aside && ASIDES[aside], inTrace && "in the trace"].map((tag) =>
                tag && <span class="tag">{tag}</span>
              )}
          />
          <Unindexed files={unindexed} what="symbols" />
        </section>
      </div>
      <div>
        {flow.length > 0 && <Flow flow={flow} />}
        {calls.length > 0 && (
          <OtherCalls calls={calls} title={flow.length > 0 ? "Other calls" : "Calls between them"} />
        )}
        <section aria-label="Source">
          <h2>Source</h2>
          {sources.map((excerpt) => (
            <article class="excerpt" key={excerpt.symbol.id}>
              <a href={linkTo(excerpt.symbol)}>
                <SymbolName symbol={excerpt.symbol} pieces={paths.get(excerpt.symbol.file)} />
              </a>
              <Excerpt {...excerpt} />
            </article>
          ))}
        </section>
      </div>
    </div>
  )
}

const CallLink = ({ caller, confidence, line, target }: Explored["calls"][number]) => (
  <>
    {confidence !== "exact" && <span class={`tag ${confidence}`} title={MEANINGS[confidence]}>{confidence}</span>}
    <a
      class="line"
      href={hrefOf({ view: "graph", symbol: caller.id, callee: target.id, show: "source" })}
      aria-label={`Line ${line}, where ${labelOf(caller)} calls ${labelOf(target)}`}
    >
      line {line}
    </a>
  </>
)

const Flow = ({ flow }: Pick<Explored, "flow">) => {
  const { route } = useContext(Place)
  const paths = tellApart(flow.map(({ symbol }) => symbol.file))
  return (
    <section aria-label="Flow">
      <h2>
        Flow <span class="muted">each under its caller</span>
      </h2>
      <ul class="flow" ref={useRoving("flow")}>
        {flow.map(({ call, depth, symbol }) => (
          <li data-row aria-level={depth + 1} class={depth > 0 ? "called" : undefined} style={{ "--depth": depth }}>
            <a href={linkTo(symbol, route)}>
              <SymbolName symbol={symbol} pieces={paths.get(symbol.file)} />
            </a>
            {call && <CallLink {...call} />}
          </li>
        ))}
      </ul>
    </section>
  )
}

const OtherCalls = ({ calls, title }: Pick<Explored, "calls"> & { readonly title: string }) => (
  <section aria-label={title}>
    <h2>{title}</h2>
    <ul class="flow" ref={useRoving("calls")}>
      {calls.map((call) => (
        <li data-row>
          <span>
            <a class="name" href={linkTo(call.caller)} title={call.caller.file}>{labelOf(call.caller)}</a>
            <span class="muted">{" calls "}</span>
            <a class="name" href={linkTo(call.target)} title={call.target.file}>{labelOf(call.target)}</a>
          </span>
          <CallLink {...call} />
        </li>
      ))}
    </ul>
  </section>
)

const Excerpt = ({ parts, symbol }: Explored["sources"][number]) => {
  const paint = useHighlighter()
  const painted = useMemo(() => parts.map(({ lines }) => paint(lines, symbol.file)), [paint, parts])
  const endOf = (index: number) => {
    const part = parts[index]
    return part ? part.startLine + part.lines.length : symbol.startLine
  }
  const gap = (lines: number) => lines > 0 && <div class="gap">{plural(lines, "line")} left out</div>
  return (
    <div class="code">
      {parts.map(({ startLine }, index) => (
        <>
          {gap(startLine - endOf(index - 1))}
          {painted[index]?.map((spans, offset) => (
            <div class="row">
              <span class="number" aria-hidden="true">{startLine + offset}</span>
              <WrappedLine spans={spans} />
            </div>
          ))}
        </>
      ))}
      {gap(symbol.endLine + 1 - endOf(parts.length - 1))}
    </div>
  )
}
