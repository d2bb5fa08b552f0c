/** What a change breaks, reaches and leaves untested. */
import type { Finding, ReviewFacts } from "@mortise/remote/review"
import type { ComponentChildren } from "preact"
import { memo } from "preact/compat"
import { count, plural } from "../format.ts"
import { Kind, labelOf, linkTo, MEANINGS } from "../graph/symbols.tsx"
import { Unindexed } from "../graph/Unindexed.tsx"
import { useRestored } from "../graph/visit.ts"
import { FilePath } from "../parts.tsx"
import { visible } from "../text/visible.ts"
import { Callers, explorerLink, Words } from "./findings.tsx"

type Reached = ReviewFacts["affected"]["items"][number]

export const Facts = memo(({ facts, linkInDiff }: {
  readonly facts: ReviewFacts
  /** Undefined for a file that is not in the diff. */
  readonly linkInDiff: (file: string, line: number) => string | undefined
}) => {
  const { affected, allTests, broken, changed, dependents, signatures, tests, unchecked, untested, whyMoreTests } =
    facts
  const finding = (each: Finding & { readonly callers?: ReviewFacts["broken"] }) => (
    <li>
      <a class="fact" href={linkInDiff(each.file, each.line) ?? explorerLink(each)}>
        <span>
          <Words {...each} />
        </span>
        <FilePath path={each.line > 0 ? `${each.file}:${each.line}` : each.file} />
      </a>
      {each.callers && <Callers {...each.callers} />}
    </li>
  )
  const notChecked = (
    <Section name="Not checked" list={{ items: unchecked, total: unchecked.length }}>
      {(sentence) => <li class="hint">{visible(sentence)}</li>}
    </Section>
  )
  if (!facts.isChecked) return notChecked
  const isClear = unchecked.length === 0
  return (
    <>
      <Section
        name="Sure to be broken"
        tone="bad"
        list={broken}
        none={isClear ? "Nothing is seen to break." : "Nothing is seen to break, but not all was checked."}
      >
        {finding}
      </Section>
      <Section name="Public signatures" list={signatures}>{finding}</Section>
      <Section
        name="Tests"
        amount={`${count(tests.total)} of ${plural(allTests, "file")}`}
        list={tests}
        none={allTests === 0 ? "No test file was found in the project." : "No test is seen to reach the change."}
        after={[...tests.items[0]?.outcome ? [SINCE_CHANGE] : [], ...whyMoreTests].map((note) => (
          <p class="hint">{visible(note)}</p>
        ))}
      >
        {({ outcome, ...test }) => (
          <li>
            <a class="fact" href={linkTo(test.symbol)}>
              <span class="head">
                <FilePath path={test.symbol.file} />
                {outcome && <span class={`tag ${outcome}`}>{OUTCOMES[outcome]}</span>}
              </span>
              <Why {...test} />
            </a>
          </li>
        )}
      </Section>
      <Section name="No test is seen to reach" list={untested}>{finding}</Section>
      <Section name="Riskiest dependents" list={dependents}>{finding}</Section>
      {notChecked}
      <Section name="Changed" amount={plural(changed.total, "symbol")} list={changed}>
        {({ change, symbol }) => (
          <SymbolEntry
            symbol={symbol}
            isGone={change === "removed"}
            tag={<span class={`tag ${change}`}>{change}</span>}
          />
        )}
      </Section>
      <Section
        name="Affected"
        amount={`${affected.complete ? "" : "at least "}${plural(affected.total, "symbol")}, within 3 steps`}
        list={affected}
        none={changed.total > 0 ? "Nothing else is known to depend on the change." : undefined}
        after={<Unindexed files={affected.unindexed} />}
      >
        {(each) => <SymbolEntry symbol={each.symbol} why={<Why {...each} />} />}
      </Section>
    </>
  )
})

const OUTCOMES = { passed: "passed", failed: "failed", unknown: "result not known", notRun: "not run" }

const SINCE_CHANGE = "Only this session's runs since the last change count."

const FEW = 5

/** With nothing to list, it is left out unless `none` has something to say. */
const Section = <A,>({ after, amount, children, list: { items, total }, name, none, tone = "" }: {
  readonly name: string
  readonly amount?: string
  readonly tone?: string
  readonly list: { readonly items: ReadonlyArray<A>; readonly total: number }
  readonly none?: string | undefined
  readonly after?: ComponentChildren
  readonly children: (item: A) => ComponentChildren
}) => {
  const [isWhole, setWhole] = useRestored(name, false)
  if (total === 0 && none === undefined) return null
  const isLong = items.length > FEW + 1
  const shown = isLong && !isWhole ? items.slice(0, FEW) : items
  return (
    <section aria-label={name}>
      <h2 class={total > 0 ? tone : ""}>
        {name} {total > 0 && <span class="muted">{amount ?? count(total)}</span>}
      </h2>
      {total === 0 ? <p class="hint">{none}</p> : <ul>{shown.map((item) => children(item))}</ul>}
      {shown.length === items.length && total > items.length && (
        <p class="hint">{count(total - items.length)} more are not listed.</p>
      )}
      {isLong && (
        <button type="button" class="link" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show fewer" : `Show ${count(items.length - FEW)} more`}
        </button>
      )}
      {after}
    </section>
  )
}

const SymbolEntry = ({ isGone, symbol, tag, why }: {
  readonly symbol: Reached["symbol"]
  readonly isGone?: boolean
  readonly tag?: ComponentChildren
  readonly why?: ComponentChildren
}) => {
  const content = (
    <>
      <span class="head">
        <Kind kind={symbol.kind} />
        <code>{symbol.kind === "module" ? "top level" : labelOf(symbol)}</code>
        {tag}
      </span>
      <FilePath path={symbol.file} />
      {why}
    </>
  )
  return <li>{isGone ? <div class="fact">{content}</div> : <a class="fact" href={linkTo(symbol)}>{content}</a>}</li>
}

const Why = ({ confidence, path }: Reached) => {
  const steps = path.map(({ id, verb }) => `${verb} ${labelOf({ id, file: id.replace(/#[^#]*$/, "") })}`)
  return (
    <small>
      {steps.join(", which ")}
      {confidence !== "exact" && <span title={MEANINGS[confidence]}> ({confidence})</span>}
    </small>
  )
}
