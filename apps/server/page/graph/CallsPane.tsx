/** The picture of a symbol's calls, with its filters, and what else may lead to the symbol. */
import type { Call, Calls } from "@mortise/codegraph"
import { useContext, useMemo } from "preact/hooks"
import { count, plural } from "../format.ts"
import { hrefOf, replace } from "../route.ts"
import { visible } from "../text/visible.ts"
import type { Side } from "./layout.ts"
import { Section, SiteList, SymbolList } from "./lists.tsx"
import { Picture, type Shown } from "./Picture.tsx"
import { looseSite, NO_SITE, type Site } from "./sites.ts"
import { MEANINGS } from "./symbols.tsx"
import { Unindexed } from "./Unindexed.tsx"
import type { Graph } from "./useFocus.ts"
import { Place } from "./visit.ts"

const FILTERS = [...Object.keys(MEANINGS) as Array<Call["confidence"]>, "tests"] as const

/** Says that there is none only where that is all there is to say. */
const inPlaceOf = (side: Side, { leads, total, unindexed, usedBy }: Calls) => {
  if (total > 0) return `${plural(total, "call")} hidden by the filters`
  if (side === "callees") return unindexed ? "None in what is indexed" : "No calls found"
  if (usedBy) return "Used, but not called by name"
  if (leads) return "May run without a call in sight"
  return unindexed ? "None in what is indexed" : "No callers found"
}

const shownOf = (side: Side, answer: Calls, hidden: ReadonlyArray<string>): Shown => {
  const isHidden = ({ caller, confidence }: Call) =>
    hidden.includes(confidence) || (side === "callers" && caller.test && hidden.includes("tests"))
  return {
    all: answer.items,
    calls: answer.items.filter((call) => !isHidden(call)),
    isCut: answer.total > answer.items.length,
    whyNone: inPlaceOf(side, answer)
  }
}

export const CallsPane = (
  { callees, callers, current }: Graph & { readonly current: Omit<Site, "code"> | undefined }
) => {
  const { route } = useContext(Place)
  const hidden = route.hide?.split(",") ?? []
  const hide = (filters: ReadonlyArray<string>) => replace({ ...route, hide: filters.join(",") || undefined })
  const sides = useMemo(
    () => ({ callers: shownOf("callers", callers, hidden), callees: shownOf("callees", callees, hidden) }),
    [callers, callees, route.hide]
  )
  const filtered = Object.values(sides).reduce((sum, { all, calls }) => sum + all.length - calls.length, 0)
  const unindexed = [...new Set([callers, callees].flatMap((each) => each.unindexed ?? []))]

  return (
    <section class="calls" aria-label="Calls">
      <div class="legend" role="group" aria-label="Which calls to show">
        {FILTERS.map((filter) => (
          <label class="toggle" title={filter === "tests" ? "Calls from tests" : MEANINGS[filter]}>
            <input
              type="checkbox"
              checked={!hidden.includes(filter)}
              onChange={({ currentTarget: { checked } }) =>
                hide(checked ? hidden.filter((each) => each !== filter) : [...hidden, filter])}
            />
            {filter}
            {filter !== "tests" && (
              <svg width={22} height={8} aria-hidden="true">
                <path class={`edge ${filter}`} d="M1 4h20" />
              </svg>
            )}
          </label>
        ))}
        {filtered > 0 && (
          <span class="filtered" role="status">
            {plural(filtered, "call")} hidden.{" "}
            <button type="button" class="link" onClick={() => hide([])}>Show all</button>
          </span>
        )}
      </div>
      <Picture symbol={callers.symbol} sides={sides} current={current} />
      <div class="remarks">
        <Cut {...callers} what="of it" />
        <Cut {...callees} what="that it makes" />
        <Unindexed files={unindexed} />
        <OtherWays {...callers} current={current} />
      </div>
    </section>
  )
}

const Cut = ({ items, total, what }: Calls & { readonly what: string }) =>
  total > items.length
    ? <p class="warn">Only the first {count(items.length)} of the {count(total)} calls {what} are drawn.</p>
    : null

/** The picture shows calls alone, which would make a type, a callback or a route's handler look unused. */
const OtherWays = ({ current, leads, total, usedBy }: Calls & { readonly current: Omit<Site, "code"> | undefined }) => {
  const { route } = useContext(Place)
  const more = ({ items, total: all }: { readonly items: ReadonlyArray<unknown>; readonly total: number }) =>
    all > items.length && <p class="hint">And {count(all - items.length)} more.</p>
  return (
    <>
      {usedBy && (
        <Section name="users" isOpen={total === 0} summary={`Used, but not called, by ${count(usedBy.total)}`}>
          <SymbolList
            name="users"
            items={usedBy.items}
            remark={({ confidence }) =>
              confidence !== "exact" && (
                <span class={`tag ${confidence}`} title={MEANINGS[confidence]}>{confidence}</span>
              )}
          />
          {more(usedBy)}
        </Section>
      )}
      {leads && (
        <Section name="leads" summary="Why it may run all the same">
          {leads.reasons.map((reason) => <p class="reason">{visible(reason)}.</p>)}
          {leads.namedAt.total > 0 && <p class="reason">Its name is on {plural(leads.namedAt.total, "other line")}:</p>}
          <SiteList
            name="leads"
            items={leads.namedAt.items}
            current={current}
            hrefOf={(site) => hrefOf({ ...route, ...NO_SITE, ...looseSite(site) })}
          />
          {more(leads.namedAt)}
        </Section>
      )}
    </>
  )
}
