import { Context } from "effect"

/** Where a running call's output goes as it comes. It is for a display alone, which sets it in a middleware, and is not logged. */
export const LiveOutput = Context.Reference<(text: string) => void>("@mortise/core/LiveOutput", {
  defaultValue: () => () => {}
})
