/** How a symbol and a confidence are named, wherever they appear. */
import type { Call, GraphSymbol, SymbolKind } from "@mortise/codegraph"
import { baseName } from "../format.ts"
import { hrefOf, type Route } from "../route.ts"
import { visible } from "../text/visible.ts"

/** With what holds it, as in "Type.method". */
export const labelOf = ({ file, id }: Pick<GraphSymbol, "file" | "id">): string =>
  visible(id.startsWith(`${file}#`) ? id.slice(file.length + 1).replace(/~\d+/g, "") : baseName(file))

/** The filters go along from the place that it is at. */
export const linkTo = ({ id }: Pick<GraphSymbol, "id">, from?: Pick<Route, "hide">): string =>
  hrefOf({ view: "graph", symbol: id, hide: from?.hide })

export const LETTERS: Readonly<Record<string, string>> = {
  function: "f",
  method: "m",
  constructor: "c",
  class: "C",
  interface: "I",
  type: "T",
  enum: "E",
  namespace: "N",
  variable: "v",
  field: "p",
  module: "≡"
} satisfies Record<SymbolKind, string>

export const Kind = ({ kind }: { readonly kind: string }) => (
  <span class={`kind ${kind}`} role="img" aria-label={kind} title={kind}>{LETTERS[kind]}</span>
)

export const MEANINGS: Readonly<Record<Call["confidence"], string>> = {
  exact: "The name or the type says so",
  likely: "One of several types, or a call through a local or an interface",
  guess: "Only the method's name matches"
}
