/** An address that names no symbol, or several, and the symbols that it may mean. */
import { useContext, useRef } from "preact/hooks"
import { count } from "../format.ts"
import { visible } from "../text/visible.ts"
import { SymbolList } from "./lists.tsx"
import { fileOfId } from "./sites.ts"
import { labelOf } from "./symbols.tsx"
import type { Focused } from "./useFocus.ts"
import { Place, useRestoredScroll } from "./visit.ts"

export const Missing = ({ candidates: { items, total }, reason }: NonNullable<Focused["missing"]>) => {
  const { symbol = "" } = useContext(Place).route
  const scroller = useRef<HTMLDivElement>(null)
  useRestoredScroll(scroller, "candidates")
  const file = fileOfId(symbol)
  const title = {
    gone: `${labelOf({ id: symbol, file })} is no longer in ${visible(file)}`,
    unknown: `There is no symbol “${visible(symbol)}”`,
    ambiguous: `${count(total)} symbols are named “${visible(symbol)}”`
  }[reason]
  const cause = reason === "gone" ? "It was renamed, moved or removed. " : ""
  const offer = reason === "ambiguous" ? "Choose the one that you mean." : "You may be looking for one of these."
  return (
    <div class="sheet reading" ref={scroller}>
      <div role="alert">
        <h1>{title}</h1>
        <p class="muted">{cause}{items.length > 0 ? offer : "Try the search, with a part of its name."}</p>
      </div>
      <div>
        <SymbolList name="candidates" items={items.map((each) => ({ symbol: each }))} />
        {total > items.length && <p class="hint">And {count(total - items.length)} more, which the search can find.</p>}
      </div>
    </div>
  )
}
