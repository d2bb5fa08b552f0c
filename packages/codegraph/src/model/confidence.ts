/** How sure the graph is of an edge. */

/** From most to least sure. */
export const CONFIDENCES = ["exact", "likely", "guess"] as const
export type Confidence = (typeof CONFIDENCES)[number]

/** The index stores a confidence as its position in `CONFIDENCES`. */
export const EXACT = 0
export const LIKELY = 1
export const GUESS = 2
