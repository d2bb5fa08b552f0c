/** Where the user is. It lives in the URL's fragment, so that links, reloads and the back button work. */
import { useEffect, useState } from "preact/hooks"

export interface Route {
  readonly view: "chat" | "graph" | "changes" | "review"
  readonly session?: string
  /** What the files are compared with, unless that is HEAD. */
  readonly ref?: string
  readonly symbol?: string
  /** The source to show, where that is not the symbol's own first line. */
  readonly file?: string
  readonly line?: number
}

export const hrefOf = ({ view, ...rest }: Route): string => {
  const query = new URLSearchParams(Object.entries(rest).map(([key, value]) => [key, String(value)])).toString()
  return `#/${view}${query && `?${query}`}`
}

export const go = (route: Route): void => void (location.hash = hrefOf(route))

const current = (): Route => {
  const [, view, query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? []
  const { file, line, ref, session, symbol } = Object.fromEntries(new URLSearchParams(query))
  return {
    view: view === "graph" || view === "changes" || (view === "review" && session) ? view : "chat",
    ...(session && { session }),
    ...(ref && { ref }),
    ...(symbol && { symbol }),
    ...(file && { file }),
    ...(Number(line) > 0 && { line: Number(line) })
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
