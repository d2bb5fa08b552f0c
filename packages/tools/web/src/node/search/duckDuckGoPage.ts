import type { SearchResult } from "../../Web.ts"
import { absolute, parseDocument, select, textOf } from "../page/dom.ts"

/** `null` for a page that is no list of results, not even an empty one. */
export const readResults = (html: string, url: string): Array<SearchResult> | null => {
  const document = parseDocument(html)
  if (select(document, ".result, .results, .no-results").length === 0) return null
  return select(document, ".result:not(.result--ad)").flatMap((result) => {
    const link = result.querySelector("a.result__a")
    const href = absolute(link?.getAttribute("href"), url)
    // Links lead through a counter of DuckDuckGo's, which carries the real address.
    const target = href?.pathname === "/l/" ? href.searchParams.get("uddg") : href?.href
    return target
      ? [{ title: textOf(link), url: target, snippet: textOf(result.querySelector(".result__snippet")) }]
      : []
  })
}
