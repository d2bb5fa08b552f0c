/** Collects one field over a list of parts. */
import { type Part, type Supplied, supply } from "@mortise/core"
import { Effect, Layer } from "effect"

/** In the order of the parts, less those that have none. */
export const gather = <A>(
  parts: ReadonlyArray<Part>,
  fieldOf: (part: Part) => Supplied<A> | undefined
): Effect.Effect<Array<A>, never, unknown> =>
  Effect.forEach(parts.map(fieldOf).filter((field) => field !== undefined), (field) => supply<A>(field))

type AnyLayer = Layer.Layer<never, unknown, unknown>

/** Each is built on those before it, and its services replace theirs. */
export const stack = (layers: ReadonlyArray<AnyLayer | undefined>): AnyLayer =>
  layers.reduce<AnyLayer>((below, layer) => (layer ? Layer.provideMerge(layer, below) : below), Layer.empty)
