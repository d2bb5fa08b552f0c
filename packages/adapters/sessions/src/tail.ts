/** Follows a session's file as it grows, reading each line once. */
import { inHome } from "@mortise/adapters-workspace/state"
import { type Event, type InfrastructureError, SessionError } from "@mortise/core"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { loadIsEvent, type Parsed, parseEvents, parseLines, parseSession } from "./format.ts"

export interface SessionTail {
  readonly id: string
  /** All the events that are stored by now. The list grows in place. */
  readonly read: Effect.Effect<ReadonlyArray<Event>, SessionError | InfrastructureError>
}

export const tailOf = (id: string, file: string): SessionTail => {
  let known: Parsed | undefined
  const read = Effect.gen(function*() {
    const isEvent = yield* loadIsEvent
    const bytes = yield* inHome(Path.dirname(file), () => readFrom(file, known?.size ?? 0))
    if (!bytes) return yield* new SessionError({ reason: "NotFound", message: `Session ${id} has been deleted.` })
    known = known
      ? { events: known.events, size: known.size + parseEvents(bytes, 0, known.events, file, isEvent) }
      : yield* Effect.fromResult(parseSession(bytes, file, isEvent))
    return known.events
  })
  return { id, read }
}

const FIRST_LOOK_BYTES = 16_384
const DONE = '\n{"type":"done"'

/** The events from the last `done` on. Only the file's end is read, so it is cheap enough for a list. */
export const readLastRun = Effect.fnUntraced(function*(file: string) {
  const isEvent = yield* loadIsEvent
  return yield* inHome(Path.dirname(file), () => {
    const size = Fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0
    for (let length = FIRST_LOOK_BYTES;; length *= 8) {
      const bytes = readFrom(file, Math.max(0, size - length)) ?? Buffer.alloc(0)
      const start = bytes.lastIndexOf(DONE)
      if (start !== -1 || length >= size) return parseLines(bytes.subarray(start + 1)).filter(isEvent)
    }
  })
})

const readFrom = (file: string, offset: number): Buffer | undefined => {
  const size = Fs.statSync(file, { throwIfNoEntry: false })?.size
  if (size === undefined) return undefined
  const bytes = Buffer.allocUnsafe(Math.max(0, size - offset))
  if (bytes.length === 0) return bytes
  const fd = Fs.openSync(file, "r")
  try {
    return bytes.subarray(0, Fs.readSync(fd, bytes, 0, bytes.length, offset))
  } finally {
    Fs.closeSync(fd)
  }
}
