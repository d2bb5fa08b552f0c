/** What Back restores and the address does not say: how far things were scrolled, and what was expanded. */
import { createContext, type RefObject } from "preact"
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks"
import { kept } from "../chat/kept.ts"
import type { Route } from "../route.ts"

/** Belongs to one step of the tab's history. */
type Visit = Record<string, unknown>

export interface Place {
  readonly route: Route
  readonly visit: Visit
}

export const Place = createContext<Place>({ route: { view: "graph" }, visit: {} })

const MAX_VISITS = 200

// Browsers limit how often `history.state` may be written, so that holds only a key.
const visits = new Map(kept.get("visits") as Array<[string, Visit]> | undefined)
addEventListener("pagehide", () => kept.set("visits", [...visits].slice(-MAX_VISITS)))

export const currentVisit = (): Visit => {
  const state = history.state as { readonly visit?: string } | null
  const key = state?.visit ?? Math.random().toString(36).slice(2)
  if (state?.visit === undefined) history.replaceState({ ...state, visit: key }, "")
  const visit = visits.get(key) ?? {}
  visits.set(key, visit)
  return visit
}

/** Gives the last `now` at which nothing was awaited. So a view never draws one address with the answer to another. */
export const useSettled = <A>(now: A, isAwaiting: boolean): A => {
  const settled = useRef(now)
  if (!isAwaiting) settled.current = now
  return settled.current
}

/** As `useState`. A new step of the history starts with the value that the component has. */
export const useRestored = <A>(name: string, initial: A): readonly [A, (value: A) => void] => {
  const { visit } = useContext(Place)
  const value = useRef(initial)
  const [, redraw] = useState({})
  if (name in visit) value.current = visit[name] as A
  visit[name] = value.current
  const set = (next: A) => {
    visit[name] = next
    redraw({})
  }
  return [value.current, set]
}

/** A new step of the history leaves the element where it is, unless `start` scrolls it. */
export const useRestoredScroll = (
  ref: RefObject<HTMLElement | null>,
  name: string,
  { isReady = true, start }: { readonly isReady?: boolean; readonly start?: () => void } = {}
): void => {
  const { visit } = useContext(Place)
  useLayoutEffect(() => {
    const element = ref.current
    if (!element || !isReady) return
    const saved = visit[name]
    if (typeof saved === "number") element.scrollTop = saved
    else start?.()
    const save = () => void (visit[name] = element.scrollTop)
    const ended = new AbortController()
    // A scroll is told of a frame late, and a click may leave before that.
    for (const type of ["scroll", "click"]) element.addEventListener(type, save, { signal: ended.signal })
    save()
    return () => ended.abort()
  }, [visit, name, isReady])
}
