/** Tells from a session's events when its working copy has to be saved. */
import type { Event } from "@mortise/core"

/**
 * Gives a function of each write's events. That gives the paths which file tools have written, or undefined if the
 * events cannot have come with any change.
 */
export const makeChangedPaths = (): (events: ReadonlyArray<Event>) => ReadonlyArray<string> | undefined => {
  const reading = new Set<string>()
  const previewed = new Map<string, ReadonlyArray<string>>()

  const changedBy = (outer: Event) => {
    const [task, event] = outer.type === "subagent" ? [outer.task, outer.event] : ["", outer]
    if (event.type === "tool_call" && event.label?.resumable && event.label.kind !== "delegate") {
      reading.add(`${task} ${event.id}`)
    }
    if (event.type === "preview") previewed.set(`${task} ${event.id}`, event.files.map(({ path }) => path))
    if (event.type !== "tool_result") return mayChangeFiles(event) ? [] : undefined
    const call = `${task} ${event.id}`
    const paths = previewed.get(call)
    previewed.delete(call)
    return reading.delete(call) ? paths : paths ?? []
  }

  return (events) => {
    const changes = events.map(changedBy).filter((paths) => paths !== undefined)
    return changes.length > 0 ? changes.flat() : undefined
  }
}

/** A recovery has no event of its own. */
const mayChangeFiles = (event: Event) =>
  ["undo", "redo", "revert", "done"].includes(event.type) ||
  (event.type === "report" && event.command.startsWith("/recover "))
