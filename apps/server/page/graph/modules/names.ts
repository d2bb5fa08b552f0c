/** What a module is called on the page, and the addresses that lead to it. */
import type { Dependency } from "@mortise/codegraph"
import { hrefOf, type Route } from "../../route.ts"
import { visible } from "../../text/visible.ts"

export const isFile = (path: string): boolean => !/(^|\/)\*?$/.test(path)

/** As seen from `folder`. One outside it has its whole path. */
export const nameWithin = (folder: string, path: string): string => {
  const inner = folder.replace(/\*$/, "")
  const name = path.startsWith(inner) ? path.slice(inner.length) : path
  return visible(name.replace(/(^|\/)\*$/, "$1other files"))
}

export const openLink = (path: string): string =>
  hrefOf(isFile(path) ? { view: "graph", symbol: path, tab: "symbols" } : { view: "graph", folder: path || undefined })

export const moduleLink = ({ folder }: Route, module: string): string => hrefOf({ view: "graph", folder, module })

export const dependencyLink = ({ folder }: Route, { from, to }: Dependency): string =>
  hrefOf({ view: "graph", folder, from, to })
