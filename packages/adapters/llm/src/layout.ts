/**
 * The order of a reply's text, calls and signed reasoning, for the protocols that want it back as it came. The log
 * already holds the text and the calls, so a layout keeps only their places.
 */
import type { Call, Reply } from "./history.ts"
import { type Fields, fields, list, number } from "./wire.ts"

/** `wire` is the provider's own: all of an opaque piece, and what goes with a text or a call. */
export type Place =
  | { readonly type: "text"; readonly length: number; readonly wire?: Fields }
  | { readonly type: "call"; readonly wire?: Fields }
  | { readonly type: "opaque"; readonly wire: Fields }

export type Piece =
  | { readonly type: "text"; readonly text: string; readonly wire: Fields }
  | { readonly type: "call"; readonly call: Call; readonly wire: Fields }
  | { readonly type: "opaque"; readonly wire: Fields }

/** A reply's data, under the protocol's name. A reply with nothing of the provider's own needs none. */
export const layoutData = (protocol: string, places: ReadonlyArray<Place>): Fields =>
  places.some((place) => place.wire) ? { [protocol]: places } : {}

/** A reply with no layout for this protocol is its text and then its calls. */
export const piecesOf = (protocol: string, { calls, data, text }: Reply): ReadonlyArray<Piece> => {
  const places = list(data[protocol])
  const lengthOf = (place: Fields) => number(place["length"]) ?? 0
  const fits = places.reduce((sum, place) => sum + lengthOf(place), 0) === text.length &&
    places.filter((place) => place["type"] === "call").length === calls.length
  // Signatures are no good for a reply that has been edited since.
  if (!fits) {
    return [{ type: "text", text, wire: {} }, ...calls.map((call) => ({ type: "call" as const, call, wire: {} }))]
  }
  const waiting = [...calls]
  let at = 0
  return places.map((place): Piece => {
    const wire = fields(place["wire"])
    const call = place["type"] === "call" && waiting.shift()
    if (call) return { type: "call", call, wire }
    if (place["type"] !== "text") return { type: "opaque", wire }
    const start = at
    at += lengthOf(place)
    return { type: "text", text: text.slice(start, at), wire }
  })
}
