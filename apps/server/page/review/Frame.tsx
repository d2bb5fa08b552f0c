import type { ComponentChildren } from "preact"
import { useMemo } from "preact/hooks"
import { currentVisit, Place } from "../graph/visit.ts"
import type { Route } from "../route.ts"

/** The outside of both views. Within it, Back restores what was scrolled to and opened. */
export const Frame = ({ children, route }: { readonly route: Route; readonly children: ComponentChildren }) => (
  <main class="review">
    <Place.Provider value={useMemo(() => ({ route, visit: currentVisit() }), [route])}>{children}</Place.Provider>
  </main>
)
