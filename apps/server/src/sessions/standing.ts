/** What the list says of a session that the server is not working on: whether it waits, and whether a crash cut it off. */
import type { Event, SessionInfo } from "@mortise/core"
import { type Item, makeTimeline } from "@mortise/core/display"
import type { SessionSummary } from "@mortise/remote/sessions"
import { History } from "@mortise/sdk"
import { Effect } from "effect"
import type { Surroundings } from "./Session.ts"

type Standing = Pick<SessionSummary, "waiting" | "waitingFor" | "unfinished">

/** A file's time is coarse, so one that was written more recently may change again under the same time. */
const SETTLED_MS = 1000

const waitingFor = (id: string | undefined): Standing =>
  id === undefined ? { waiting: false } : { waiting: true, waitingFor: id }

const firstWaiting = (items: ReadonlyArray<Item>): string | undefined =>
  items.map((item) => {
    if (item.type === "task") return firstWaiting(item.items)
    return item.type === "call" && item.state === "waiting" ? item.approval?.request ?? item.id : undefined
  }).find((id) => id !== undefined)

const atWork = (run: ReadonlyArray<Event>): Standing => {
  const timeline = makeTimeline()
  run.forEach((event, position) => timeline.add(event, position))
  return waitingFor(firstWaiting(timeline.snapshot().items))
}

/** Only an approval outlasts its process. */
const abandoned = (run: ReadonlyArray<Event>): Standing => {
  const unfinished = History.unfinishedRun(run)
  return { ...waitingFor(unfinished?.approvals[0]?.request), ...(unfinished && { unfinished: true }) }
}

/** `isAtWork` if another process may be running it. */
export const makeStandingReader = (watch: Surroundings["watch"]) => {
  const known = new Map<string, { readonly stamp: string; readonly standing: Standing }>()
  return Effect.fnUntraced(function*({ id, updatedAt }: SessionInfo, isAtWork: boolean) {
    const stamp = `${updatedAt} ${isAtWork}`
    const before = known.get(id)
    if (before?.stamp === stamp) return before.standing
    const isSettled = Date.now() - Date.parse(updatedAt) > SETTLED_MS
    const run = yield* Effect.orElseSucceed(watch.lastRun(id), () => [])
    const standing = isAtWork ? atWork(run) : abandoned(run)
    if (isSettled) known.set(id, { stamp, standing })
    return standing
  })
}
