/** Where the standard agent's sessions and snapshots are kept, and how one is started, resumed or forked. */
import { layerSessionFiles, type Lend, type SessionWatch, watchSessionFiles } from "@mortise/adapters-sessions"
import { layerSnapshots } from "@mortise/adapters-snapshots"
import { findCheckpoint } from "@mortise/agent"
import { homeOf, type Place, programPlace, projectKey, rootOf } from "@mortise/config"
import {
  type Event,
  type InfrastructureError,
  isUndone,
  SessionError,
  SessionLog,
  SessionStore,
  type Snapshots,
  type Workspace
} from "@mortise/core"
import { Effect, Layer } from "effect"
import * as Path from "node:path"
import type { SessionOptions, ToolsOptions } from "./options.ts"

type Options = ToolsOptions & SessionOptions

const sessionsOf = (options: Place) => ({
  folder: Path.join(homeOf(options), "sessions", projectKey(options)),
  root: rootOf(options)
})

export const snapshotsOf = (options: Place & Pick<ToolsOptions, "sandbox">) => ({
  folder: Path.join(homeOf(options), "snapshots", projectKey(options)),
  home: homeOf(options),
  programs: programPlace(options)
})

/** `lend` is told when another process wants a session that this store has open. */
export const layerSessionStore = (
  options: Place & Pick<SessionOptions, "store"> & { readonly lend?: Lend } = {}
): Layer.Layer<SessionStore> => options.store || layerSessionFiles({ ...sessionsOf(options), lend: options.lend })

/** Follows the project's session files, whoever writes them. */
export const watchSessions = (options: Place): SessionWatch => watchSessionFiles(sessionsOf(options))

export const layerUndo = (options: Options): Layer.Layer<Snapshots, never, Workspace | SessionLog> =>
  layerSnapshots({ ...snapshotsOf(options), shared: options.project?.recording })

export const layerLog = (options: Options): Layer.Layer<SessionLog, SessionError | InfrastructureError> =>
  (options.store ?? !options.workspace) === false && options.resume === undefined
    ? SessionLog.layerMemory
    : Layer.provide(Layer.effect(SessionLog, openLog(options)), layerSessionStore(options))

const openLog = Effect.fnUntraced(function*(options: Options) {
  const { from, resume } = options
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
  if (from === undefined) return yield* noteMove(SessionLog.over(yield* store.open(id)), options)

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
  return yield* noteMove(log, options)
})

/** The system prompt names the root, and never changes. */
const noteMove = Effect.fnUntraced(function*(log: SessionLog["Service"], options: Options) {
  const root = rootOf(options)
  const said = (yield* log.read()).findLast((event, position) =>
    event.type === "session" || (event.type === "notice" && event.topic === "moved" && !isUndone(log.state(), position))
  )
  const hasMoved = said?.type === "session"
    ? !said.system.includes(` ${root}.`)
    : said?.type === "notice" && said.version !== root
  if (hasMoved && !options.workspace) {
    const text = `The project has moved. Its root is now ${root}, and earlier absolute paths no longer hold.`
    yield* log.append({ type: "notice", topic: "moved", text, version: root })
  }
  return log
})
