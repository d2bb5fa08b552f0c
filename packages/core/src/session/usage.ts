import type { Event } from "./Event.ts"
import type { Usage } from "./Model.ts"

/** The sum over all requests among the events, those of sub-agents and of compaction included. */
export const totalUsage = (events: ReadonlyArray<Event>): Usage => {
  const requests = events.filter((event) => event.type === "usage")
  const sum = (key: keyof Usage) => requests.reduce((total, usage) => total + (usage[key] ?? 0), 0)
  const [cacheWrite, cost] = [sum("cacheWrite"), sum("cost")]
  return {
    input: sum("input"),
    cachedInput: sum("cachedInput"),
    output: sum("output"),
    ...(cacheWrite > 0 && { cacheWrite }),
    ...(cost > 0 && { cost })
  }
}
