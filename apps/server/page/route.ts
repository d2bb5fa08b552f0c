/** Where the user is. It lives in the URL's fragment, so that links, reloads and the back button work. */
import { useEffect, useState } from "preact/hooks"
import { isFleet } from "./fleet/isFleet.ts"
import { type GraphFields, graphFieldsOf } from "./graph/fields.ts"

export interface Route extends GraphFields {
  readonly view: "chat" | "graph" | "changes" | "review" | "batches" | "inbox"
  /** A batch's id, or "new" for the form. */
  readonly batch?: string
  readonly session?: string
  /** What the files are compared with, unless that is HEAD. */
  readonly ref?: string
}

let chosen: string | undefined

/** In a fleet, the session whose files the Explorer and Changes show. It stays while the batches or the inbox do. */
export const chosenSession = (): string | undefined => chosen

export const hrefOf = ({ view, ...rest }: Route): string => {
  const isOfFiles = view === "graph" || view === "changes"
  const given = Object.entries({ ...(isOfFiles && { session: chosen }), ...rest }).filter(([, value]) =>
    value !== undefined
  )
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString()
  return `#/${view}${query && `?${query}`}`
}

export const go = (route: Route): void => void (location.hash = hrefOf(route))

/** Changes the address with no new step for Back. */
export const replace = (route: Route): void => {
  history.replaceState(history.state, "", hrefOf(route))
  dispatchEvent(new HashChangeEvent("hashchange"))
}

const current = (): Route => {
  const [, view, query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? []
  const { batch, file, line, ref, session } = Object.fromEntries(new URLSearchParams(query))
  if (isFleet && (view === "batches" || view === "inbox")) return { view, ...(batch && { batch }) }
  if (isFleet) chosen = session || undefined
  return {
    view: view === "graph" || view === "changes" || (view === "review" && session) ? view : "chat",
    ...(session && { session }),
    ...(ref && { ref }),
    ...(view !== "graph" && file && { file, ...(Number(line) > 0 && { line: Number(line) }) }),
    ...(view === "graph" && graphFieldsOf(new URLSearchParams(query)))
  }
}

export const useRoute = (): Route => {
  const [route, setRoute] = useState(current)
  useEffect(() => {
    const follow = () => setRoute(current())
    addEventListener("hashchange", follow)
    follow()
    return () => removeEventListener("hashchange", follow)
  }, [])
  return route
}
