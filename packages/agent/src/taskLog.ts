/** A sub-agent's log, which is stored within its parent's and can be read back from there. */
import { type Event, type EventOf, SessionLog } from "@mortise/core"
import { Effect } from "effect"

/** Says where a sub-agent's work is. No sub-agent is given a notice on this topic, since it has no user. */
export const PLACE = "command"

/** It begins with what the parent's log holds of the task, so a task that was cut off can go on. */
export const openTaskLog = (
  parent: SessionLog["Service"],
  { role, task }: EventOf<"task">,
  past: ReadonlyArray<Event>
): SessionLog["Service"] =>
  joiningPieces(SessionLog.over({
    id: task,
    events: eventsOfTask(past, task),
    append: (event) => parent.append(forParent(event, task, role)),
    flush: parent.flush
  }))

/** What is paid for, and what the user is told, counts as the parent's own. */
const forParent = (event: Event, task: string, role: string | undefined): Event => {
  switch (event.type) {
    case "usage":
      return { task, ...event, source: "subagent" }
    case "warning":
      return { task, ...event }
    case "subagent":
      return event
    default:
      return { type: "subagent", task, ...(role !== undefined && { role }), event }
  }
}

/** The reverse of `forParent`. Each event comes back to its position, which the task's own compactions refer to. */
const eventsOfTask = (parent: ReadonlyArray<Event>, task: string): Array<Event> => {
  const family = new Set([task])
  const events: Array<Event> = []
  for (const event of parent) {
    if (event.type !== "subagent" && event.type !== "usage" && event.type !== "warning") continue
    if (event.task === undefined || !family.has(event.task)) continue
    if (event.type === "subagent" && event.event.type === "task") family.add(event.event.task)
    if (event.type !== "subagent" || event.task !== task) events.push(event)
    else if (event.event.type !== "notice" || event.event.topic !== PLACE) events.push(event.event)
  }
  return events
}

/** Nobody watches a sub-agent's reply as it streams, so its pieces are logged as one. */
const joiningPieces = (log: SessionLog["Service"]): SessionLog["Service"] => {
  const held: Array<{ readonly type: "text" | "reasoning"; delta: string }> = []
  const append = (event: Event) => {
    if (event.type !== "text" && event.type !== "reasoning") {
      const all = [...held.splice(0), event]
      return Effect.uninterruptible(Effect.forEach(all, (each) => log.append(each), { discard: true }))
    }
    const last = held.at(-1)
    if (last?.type === event.type) last.delta += event.delta
    else held.push({ ...event })
    return Effect.void
  }
  return { ...log, append: (event) => Effect.suspend(() => append(event)) }
}

/** The tasks that the calls of a resumed step had started before the restart. */
export const tasksToTakeUp = (events: ReadonlyArray<Event>): Array<EventOf<"task">> => {
  const step = events.slice(events.findLastIndex(({ type }) => type === "reply" || type === "done") + 1)
  const before = step.slice(0, step.findLastIndex(({ type }) => type === "resume") + 1)
  const ended = new Set(before.flatMap((it) => (it.type === "subagent" && it.event.type === "done" ? [it.task] : [])))
  const ofModel = new Set(before.flatMap((it) => (it.type === "tool_call" && !it.direct ? [it.id] : [])))
  const lastResultAt = before.findLastIndex((it) => it.type === "tool_result" && ofModel.has(it.id))
  // One that has ended may have reported in that result.
  return before.flatMap((event, at) =>
    event.type === "task" && (at > lastResultAt || !ended.has(event.task)) ? [event] : []
  )
}
