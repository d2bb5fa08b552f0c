/** Where a session's last run stands, as pure functions of its log. */
import type { Event } from "@mortise/core"
import type { State } from "../sessions/rows.ts"

interface OpenCall {
  readonly isResumable: boolean
  isWaiting: boolean
}

/**
 * Whether another worker could go on from here and lose no more than a request to the model: no call is under way but
 * those that wait for a person, or that can be run again.
 */
export const isAtRest = (events: ReadonlyArray<Event>): boolean => {
  const threads = new Map<string | undefined, Map<string, OpenCall>>()
  /** A reply's calls are stored one at a time. */
  const announcing = new Set<string | undefined>()
  for (const outer of events.slice(events.findLastIndex(({ type }) => type === "done") + 1)) {
    const [task, event] = outer.type === "subagent" ? [outer.task, outer.event] : [undefined, outer]
    const open = threads.get(task) ?? new Map<string, OpenCall>()
    threads.set(task, open)
    if (event.type === "reply" && event.finishReason === "tool_calls") announcing.add(task)
    else if (event.type !== "tool_call") announcing.delete(task)

    if (event.type === "tool_call") {
      open.set(event.id, { isResumable: event.label?.resumable === true, isWaiting: false })
    }
    if (event.type === "tool_result") open.delete(event.id)
    // It is prepared again, and a worker that went on from before its question would have to cut it off.
    if (event.type === "resume") open.forEach((call) => (call.isWaiting = false))
    if (event.type === "approval" || event.type === "decision") {
      const call = open.get(event.id)
      if (call) call.isWaiting = event.type === "approval"
    }
  }
  // Only the first open call of an agent can have changed anything.
  return announcing.size === 0 &&
    Array.from(threads.values()).every(([first]) => !first || first[1].isResumable || first[1].isWaiting)
}

/** The ids of the last run's approvals on which nothing has been decided. */
export const undecidedRequests = (events: ReadonlyArray<Event>): Set<string> => {
  const byCall = new Map<string, string>()
  for (const outer of events.slice(events.findLastIndex(({ type }) => type === "done") + 1)) {
    const [task, event] = outer.type === "subagent" ? [outer.task, outer.event] : ["", outer]
    if (event.type === "approval") byCall.set(`${task} ${event.id}`, event.request)
    if (event.type === "decision") byCall.delete(`${task} ${event.id}`)
  }
  return new Set(byCall.values())
}

/** For a log whose last run is closed. */
export const endOf = (
  events: ReadonlyArray<Event>
): { readonly state: State; readonly problem?: string | undefined } => {
  const at = events.findLastIndex(({ type }) => type === "done")
  const [error, done] = [events[at - 1], events[at]]
  // A command such as /review has done its work once it has shown its report.
  if (done?.type !== "done") return { state: events.some(({ type }) => type === "report") ? "completed" : "new" }
  return { state: done.outcome, problem: error?.type === "error" ? error.message : undefined }
}

/** The calls, a sub-agent's too, that needed an approval when there was nobody to ask. */
export const countDenied = (events: ReadonlyArray<Event>): number => {
  const denied = events.map((event) => event.type === "subagent" ? event.event : event)
    .flatMap((event) => event.type === "decision" && !event.allowed && event.by === "nobody" ? [event.id] : [])
  return new Set(denied).size
}
