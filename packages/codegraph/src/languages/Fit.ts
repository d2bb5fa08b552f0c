/** How well an argument suits a parameter. `Semantics.converts` answers on this scale. */
export const Fit = { no: 0, doubtful: 1, possible: 2, general: 3, converted: 4, subtype: 5, same: 6 } as const
