/** Starts, resumes or forks a session. */
import { type Event, type Host, type InfrastructureError, SessionError, SessionLog, SessionStore } from "@mortise/core"
import { Effect, Layer } from "effect"
import { findCheckpoint } from "../history.ts"

export interface SessionOptions {
  /** A session's id, or `true` for the project's latest. */
  readonly resume?: string | true | undefined
  /** With `resume`: a checkpoint to start a new session from, leaving that one as it is. */
  readonly from?: string | undefined
  /** The host's unless given. `false` keeps the session in memory. */
  readonly store?: Layer.Layer<SessionStore> | false | undefined
}

export const layerLog = (
  host: Host,
  options: SessionOptions
): Layer.Layer<SessionLog, SessionError | InfrastructureError> => {
  if (options.resume === undefined && !(options.store ?? host.sessions)) return SessionLog.layerMemory
  const store = options.store || host.sessions
  if (store) return Layer.provide(Layer.effect(SessionLog, openLog(options)), store)
  const message = "There is no session to resume, since this host keeps none. Give a store."
  return Layer.effect(SessionLog, new SessionError({ reason: "NotFound", message }))
}

const openLog = Effect.fnUntraced(function*({ from, resume }: SessionOptions) {
  const store = yield* SessionStore
  const id = resume === true ? (yield* store.list)[0]?.id : resume
  if (id === undefined) {
    if (from !== undefined) {
      return yield* new SessionError({ reason: "NotFound", message: "There is no session to take a checkpoint from." })
    }
    const log = SessionLog.over(yield* store.create)
    if (resume) {
      yield* log.append({ type: "warning", message: "This folder has no session to continue, so this is a new one." })
    }
    return log
  }
  if (from === undefined) return SessionLog.over(yield* store.open(id))

  const { events: all } = yield* store.read(id)
  const end = yield* findCheckpoint(all, from)
  const fork = yield* store.create
  // Every event keeps its position, which later ones refer to.
  const events = all.slice(0, end).map((
    event
  ): Event => (event.type === "session" ? { ...event, id: fork.id, forkedAt: end } : event))
  for (const [position, event] of events.entries()) yield* fork.append(event, position) ?? Effect.void
  yield* fork.flush
  const log = SessionLog.over({ ...fork, events })
  const text =
    "This session goes on from a checkpoint, but the files were not taken back to it. They may have changed since."
  yield* log.append({ type: "notice", topic: "fork", text })
  return log
})
