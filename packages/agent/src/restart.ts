/** What has to be put right in a session whose process died, whether its run is then to go on or to be closed. */
import { clip, Dispatcher, type Event, ReadTracker, SessionLog, totalUsage, Workspace } from "@mortise/core"
import { UNFINISHED } from "@mortise/core/display"
import { Effect } from "effect"
import { beginsRun } from "./failedRun.ts"
import { forgetPrunedReads } from "./pruning/prune.ts"
import { noteStoppedTasks } from "./subAgents.ts"
import { type OpenCall, openCalls, queuedSteers, startOfLastRun, type UnfinishedRun } from "./unfinishedRun.ts"

const lastRun = Effect.map(SessionLog.use((log) => log.read()), (events) => events.slice(startOfLastRun(events)))

/** Gives each call that has no result one, and closes a run that has no end. */
export const closeUnfinished = Effect.suspend(() => closeRun(dropSteers))

/** `settleSteers` empties the queue of what the user typed. */
export const closeRun = Effect.fnUntraced(function*(settleSteers: Effect.Effect<void, never, SessionLog>) {
  const log = yield* SessionLog
  const run = yield* lastRun
  yield* cutOffCalls(run, () => true)
  if (!run.some((event) => event.type === "user" || beginsRun(event))) return
  yield* noteStoppedTasks(run)
  yield* settleSteers
  const steps = run.filter(({ type }) => type === "reply").length
  yield* log.append({ type: "done", outcome: "interrupted", steps, usage: totalUsage(run) })
})

/** Without an agent, nobody can ask the user's hooks whether the model may have them. */
const dropSteers = Effect.gen(function*() {
  const log = yield* SessionLog
  for (const { text } of queuedSteers(yield* lastRun)) {
    const message = `The run ended before the model was given this message: ${clip(text, 2000)}`
    yield* log.append({ type: "warning", message, steering: true })
  }
})

const cutOffCalls = Effect.fnUntraced(function*(run: ReadonlyArray<Event>, isMeant: (open: OpenCall) => boolean) {
  const log = yield* SessionLog
  const hasPolicy = (yield* log.read()).some(({ type }) => type === "decision" || type === "approval")
  for (const { call, decision } of openCalls(run).filter(isMeant)) {
    const effect = decision === "allowed" || !hasPolicy
      ? "It may have done some or all of its work, so check before you repeat it."
      : "It had not begun."
    yield* log.append({ type: "tool_result", id: call.id, isError: true, content: `${UNFINISHED.crashed} ${effect}` })
  }
})

/** Marks the run as going on, and sees to it that each of its calls has a result. Gives the run's events until then. */
export const reopenRun = Effect.fnUntraced(function*({ next }: UnfinishedRun) {
  const log = yield* SessionLog
  const run = yield* lastRun
  yield* recallReads
  yield* log.append({ type: "resume" })
  yield* cutOffCalls(run, ({ call }) => next.type !== "calls" || call.direct === true)
  if (next.type === "calls") yield* (yield* Dispatcher).resume(next.calls)
  return run
}, Effect.onInterrupt(() => Effect.flatMap(lastRun, (run) => cutOffCalls(run, () => true))))

/** A call that waited must not fail for want of a read that the model has made. A file that has changed since still needs one. */
const recallReads = Effect.gen(function*() {
  const events = yield* (yield* SessionLog).read()
  const tracker = yield* ReadTracker
  const { root } = yield* Workspace
  const forgottenAt = events.findLastIndex(({ type }) => type === "compaction" || type === "undo" || type === "redo")
  for (const event of events.slice(forgottenAt + 1)) {
    if (event.type === "pruning") yield* forgetPrunedReads(events, event)
    if (event.type !== "tool_result") continue
    for (const { fingerprint, path, shown } of event.seen ?? []) tracker.noteRead(root, path, fingerprint, shown)
  }
  // The log has all of this already.
  tracker.takeNews(root)
})

/** Tells the model what did not outlive the process. `run` is what `reopenRun` gave. Gives whether there was any. */
export const noteLosses = Effect.fnUntraced(function*({ next }: UnfinishedRun, run: ReadonlyArray<Event>) {
  const log = yield* SessionLog
  const toldAt = run.findLastIndex((event) => event.type === "notice" && event.topic === "restart")
  const untold = run.slice(toldAt + 1)
  const replyAt = untold.findLastIndex(({ type }) => type === "reply")
  const length = log.state().length
  // The sub-agents of calls that were run again have gone on.
  yield* noteStoppedTasks(next.type === "calls" ? withoutTasksFrom(untold, replyAt) : untold)

  const losses: Array<string> = []
  const jobs = untold.flatMap((event) => (event.type === "job" ? [`${event.job} (${clip(event.label, 200)})`] : []))
  if (jobs.length > 0) losses.push(`That ended any of these jobs that were still running: ${jobs.join(", ")}.`)
  const hasCalls = untold.slice(replyAt + 1).some(({ type }) => type === "tool_call")
  if (next.type === "cut_off" && !hasCalls) losses.push("The calls of your last reply were lost, and none was run.")
  if (losses.length > 0) {
    yield* log.append({ type: "notice", topic: "restart", text: ["Mortise was restarted.", ...losses].join(" ") })
  }
  return (yield* log.read(length)).some(({ type }) => type === "notice")
})

const withoutTasksFrom = (events: ReadonlyArray<Event>, position: number) => {
  const earlier = new Set(events.slice(0, position).flatMap((event) => (event.type === "task" ? [event.task] : [])))
  return events.filter((event) => event.type !== "subagent" || earlier.has(event.task))
}
