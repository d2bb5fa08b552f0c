/** Follows a session's event stream for as long as it is wanted, across dropped connections and restarts. */
import type { Event } from "@mortise/core"
import { makeTimeline, type Snapshot } from "@mortise/core/display"
import { createParser } from "eventsource-parser"
import { sessionPath, type Status } from "../api.ts"
import { isRefusal, PASSING, Refusal } from "../refusals.ts"
import { readStream } from "./readStream.ts"

export interface Followed {
  readonly transcript: Snapshot
  /** Absent until the past has been read. */
  readonly status?: Status
  /** Events from this position on happened while the page was watching. */
  readonly liveFrom?: number
  /** How many events the transcript is made of. */
  readonly seen?: number
  /** Why it is not being followed at the moment. */
  readonly hindrance?: string | undefined
  /** Why it cannot be followed at all. */
  readonly refusal?: string
}

export const EMPTY = makeTimeline().snapshot()

/** Events that come closer together than this are drawn together. */
const DRAW_MS = 30
/** The server sends keep-alives more often than this. */
const SILENCE_MS = 45_000
const MAX_RETRY_MS = 5000

export const follow = async (id: string, signal: AbortSignal, show: (followed: Followed) => void): Promise<void> => {
  let state: Followed = { transcript: EMPTY }
  let [last, retryMs] = [-1, 0]
  let drawing: ReturnType<typeof setTimeout> | undefined
  let timeline = makeTimeline()
  let hasNews = false

  const update = (change: Partial<Followed>) => {
    state = { ...state, ...change }
    drawing ??= setTimeout(() => {
      drawing = undefined
      if (state.status && hasNews) {
        state = { ...state, transcript: timeline.snapshot(), seen: last + 1 }
        hasNews = false
      }
      if (!signal.aborted) show(state)
    }, DRAW_MS)
  }

  /** A tab that is out of sight and idle does not keep its session in the server's memory. */
  const canRest = () => document.hidden && state.status?.activity === "idle"

  const read = async (connection: AbortController) => {
    let isCaughtUp = false
    const parser = createParser({
      onEvent({ data, event, id: position }) {
        if (event !== "status") {
          last = Number(position)
          timeline.add(JSON.parse(data) as Event, last)
          hasNews = true
          return update({})
        }
        const status = JSON.parse(data) as Status
        retryMs = 0
        isCaughtUp = true
        update({ status, hindrance: undefined, liveFrom: state.liveFrom ?? status.length })
      }
    })
    let silence = setTimeout(() => connection.abort(), SILENCE_MS)
    try {
      const path = `${sessionPath(id, "events")}?after=${last}`
      await readStream(path, AbortSignal.any([signal, connection.signal]), (text) => {
        clearTimeout(silence)
        silence = setTimeout(() => connection.abort(), SILENCE_MS)
        parser.feed(text)
        if (canRest()) connection.abort()
        return isCaughtUp
      })
    } finally {
      clearTimeout(silence)
      connection.abort()
    }
  }

  while (!signal.aborted) {
    const failure = await read(new AbortController()).catch((error: unknown) => error)
    if (isRefusal(failure, "invalid") && last >= 0) {
      // The log is shorter than what has been seen of it: the server could not store its end.
      last = -1
      timeline = makeTimeline()
      state = { transcript: EMPTY }
    } else if (failure instanceof Refusal && !isRefusal(failure, "internal", ...PASSING)) {
      return update({ refusal: failure.message })
    }
    if (canRest()) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }))
    } else {
      // One quick try passes unremarked.
      const isTold = isRefusal(failure, "internal", "no_database", "too_many_sessions", "too_many_streams")
      if (retryMs > 0) update({ hindrance: isTold ? failure.message : "The connection is lost. Reconnecting" })
      await new Promise((resolve) => setTimeout(resolve, retryMs = Math.min(MAX_RETRY_MS, retryMs * 2 || 200)))
    }
  }
}
