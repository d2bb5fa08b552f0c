/** Sessions as files of JSON lines, `ID.jsonl`, in a folder that belongs to one project. */
import { inHome } from "@mortise/adapters-workspace/state"
import {
  clip,
  type Event,
  type InfrastructureError,
  pollEvents,
  SessionError,
  type SessionInfo,
  SessionStore
} from "@mortise/core"
import { Effect, Layer, Stream } from "effect"
import { randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { loadIsEvent, parseHeader, parseSession } from "./format.ts"
import { heldSessions, type Lend, lockSession } from "./lock.ts"
import { readLastRun, type SessionTail, tailOf } from "./tail.ts"
import { openWriter } from "./writer.ts"

const EXTENSION = ".jsonl"
const HEADER_BYTES = 32_768

export interface SessionFolder {
  readonly folder: string
  readonly root: string
}

const namesIn = ({ folder, root }: SessionFolder) => {
  const fileOf = (id: string) => Path.join(folder, id + EXTENSION)
  const ids = inHome(
    folder,
    () =>
      (Fs.existsSync(folder) ? Fs.readdirSync(folder) : []).filter((name) => name.endsWith(EXTENSION)).map((name) =>
        Path.basename(name, EXTENSION)
      )
  )

  /** Only names that are in the folder are ever opened, so an id cannot be a path. */
  const find = Effect.fnUntraced(function*(given: string) {
    const start = given.trim().toLowerCase()
    const [id, ...others] = start === "" ? [] : (yield* ids).filter((known) => known.startsWith(start))
    if (id !== undefined && others.length === 0) return id
    const problem = id === undefined
      ? `${root} has no session "${clip(given, 100)}".`
      : `"${given}" is the start of ${others.length + 1} sessions' ids.`
    return yield* new SessionError({ reason: "NotFound", message: `${problem} "mortise sessions" lists them.` })
  })

  return { fileOf, ids, find }
}

/** Ways to look at sessions that another process may be writing. */
export interface SessionWatch {
  /** By id, those that are open in any process, and whether that has written to them since it opened them. */
  readonly held: Effect.Effect<ReadonlyMap<string, { readonly hasWritten: boolean }>, InfrastructureError>
  /** The events from the end of its last finished run on. `id` is one that the store has listed. */
  lastRun(id: string): Effect.Effect<ReadonlyArray<Event>, InfrastructureError>
  tail(id: string): Effect.Effect<SessionTail, SessionError | InfrastructureError>
}

export const watchSessionFiles = (place: SessionFolder): SessionWatch => {
  const { fileOf, find } = namesIn(place)
  const writtenAt = (id: string) => Fs.statSync(fileOf(id), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const readHeld = () =>
    new Map(Array.from(heldSessions(place.folder), ([id, sinceMs]) => [id, { hasWritten: writtenAt(id) >= sinceMs }]))
  return {
    held: inHome(place.folder, readHeld),
    lastRun: (id) => readLastRun(fileOf(Path.basename(id))),
    tail: (given) => Effect.map(find(given), (id) => tailOf(id, fileOf(id)))
  }
}

/** With `lend`, a process that wants a session which this store has open asks for it, rather than being refused. */
export const layerSessionFiles = (
  { folder, lend, root }: SessionFolder & { readonly lend?: Lend | undefined }
): Layer.Layer<SessionStore> => {
  const { fileOf, find, ids } = namesIn({ folder, root })
  const parse = Effect.fnUntraced(function*(id: string) {
    const isEvent = yield* loadIsEvent
    const bytes = yield* inHome(folder, () => Fs.readFileSync(fileOf(id)))
    return yield* Effect.fromResult(parseSession(bytes, fileOf(id), isEvent))
  })

  return Layer.succeed(SessionStore, {
    list: Effect.flatMap(ids, (all) =>
      inHome(folder, () => {
        const buffer = Buffer.allocUnsafe(HEADER_BYTES)
        return all.flatMap((id) => describe(id, fileOf(id), buffer) ?? []).sort((a, b) => b.modifiedMs - a.modifiedMs)
          .map(({ info }) => info)
      })),

    create: Effect.gen(function*() {
      const id = randomUUID()
      yield* Effect.catchTag(lockSession(folder, id, lend), "SessionError", Effect.die)
      return { id, events: [], ...yield* openWriter({ file: fileOf(id), root }) }
    }),

    open: Effect.fnUntraced(function*(given) {
      const id = yield* find(given)
      yield* lockSession(folder, id, lend)
      const { events, size } = yield* parse(id)
      return { id, events, ...yield* openWriter({ file: fileOf(id), root, size, count: events.length }) }
    }),

    read: (given) => Effect.flatMap(find(given), (id) => Effect.map(parse(id), ({ events }) => ({ id, events }))),

    follow: (given, from) =>
      Stream.unwrap(Effect.map(find(given), (id) => pollEvents(tailOf(id, fileOf(id)).read, from))),

    remove: Effect.fnUntraced(function*(given) {
      const id = yield* find(given)
      yield* lockSession(folder, id)
      yield* inHome(folder, () => Fs.rmSync(fileOf(id)))
      return id
    }, Effect.scoped)
  })
}

const describe = (id: string, file: string, buffer: Buffer) => {
  // Another process may have removed it since the folder was listed.
  const stats = Fs.statSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile()) return undefined
  const fd = Fs.openSync(file, "r")
  try {
    const header = parseHeader(buffer.subarray(0, Fs.readSync(fd, buffer)))
    const updatedAt = stats.mtime.toISOString()
    const info: SessionInfo = {
      id,
      title: header?.title ?? "(damaged)",
      createdAt: header?.createdAt ?? updatedAt,
      updatedAt
    }
    return { info, modifiedMs: stats.mtimeMs }
  } finally {
    Fs.closeSync(fd)
  }
}
