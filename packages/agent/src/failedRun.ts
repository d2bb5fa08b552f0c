/** What follows from a run that ended without an answer, as pure functions of the log. */
import { type Event, type EventOf, isUndone, makeState } from "@mortise/core"

/** A run is begun by a prompt, or by a retry of the run before. */
export const beginsRun = (event: Event): boolean =>
  (event.type === "user" && !event.steering) || (event.type === "resume" && event.retry === true)

export interface FailedRun {
  /** Undefined if it was interrupted. */
  readonly error: EventOf<"error"> | undefined
  /** The events of its whole turn, earlier tries included. */
  readonly turn: ReadonlyArray<Event>
}

/** The last run, if it failed or was interrupted after its prompt was logged. A retry can go on with it. */
export const failedRun = (events: ReadonlyArray<Event>): FailedRun | undefined => {
  const state = makeState(events)()
  const standing = events.filter((_, position) => !isUndone(state, position))
  const run = standing.slice(Math.max(0, standing.findLastIndex(beginsRun)))
  const [done, ...later] = run.filter((event) => event.type === "done")
  // A later run had no prompt of its own in the log, so the user would mean that one.
  if (!run.some(beginsRun) || !done || done.outcome === "completed" || later.length > 0) return undefined
  const turn = standing.slice(standing.findLastIndex((event) => event.type === "user" && !event.steering))
  return { error: run.find((event) => event.type === "error"), turn }
}

/**
 * The positions of the turns that a provider refused. Nobody knows which part of one it objected to, and it would refuse
 * every request that held that part. A retry brings the turn back, and outdates any compaction that was made without it.
 */
export const withdrawnPositions = (events: ReadonlyArray<Event>): ReadonlySet<number> => {
  const state = makeState(events)()
  const withdrawn = new Set<number>()
  let turn: Array<number> = []
  /** What the model was given along with the next prompt, such as the output of the user's own command. */
  let preface: Array<number> = []
  let compactionsSince: Array<number> | undefined
  events.forEach((event, position) => {
    if (isUndone(state, position)) return
    if (event.type === "done") preface = []
    if (event.type === "notice" && (event.topic === "command" || event.topic === "job")) preface.push(position)
    if (event.type === "user" && !event.steering) {
      turn = preface.splice(0)
      compactionsSince = undefined
    }
    if (compactionsSince) {
      if (event.type === "compaction") compactionsSince.push(position)
      if (!beginsRun(event)) return
      for (const at of turn) withdrawn.delete(at)
      for (const at of compactionsSince) withdrawn.add(at)
      compactionsSince = undefined
    }
    if (!outlastsTurn(event)) turn.push(position)
    if (event.type !== "error" || !event.withdrawn) return
    for (const at of turn) withdrawn.add(at)
    compactionsSince = []
  })
  return withdrawn
}

const outlastsTurn = (event: Event) =>
  event.type === "session" || event.type === "model" || event.type === "effort" || event.type === "revert" ||
  (event.type === "notice" && event.topic === "mode")
