/**
 * How Mortise's processes tell each other what they are writing, so that none takes another's work for its own.
 * Each appends to a file of its own in the state folder. Paths are absolute, since two roots may overlap.
 */
import { isAlive } from "@mortise/adapters-workspace/state"
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { type Change, makePrivateFolder, readAt, withFile } from "../files.ts"
import { ME, nextId } from "../store/owner.ts"

/** A dead process's file matters only to a command that began before it died. */
const KEPT_MS = 60 * 60 * 1000

export interface Activity {
  readonly session: string
  readonly root: string
  readonly beganMs: number
  /** Infinity while it goes on. */
  endedMs: number
  /** Of a command, which may write anything under its root. */
  readonly command?: string | undefined
  /** The command has returned, and its work goes on. */
  readonly isJob?: boolean | undefined
  /** Otherwise, the ids that each path has before and after. */
  readonly writes?:
    | ReadonlyArray<{ readonly path: string; readonly before?: string; readonly after?: string }>
    | undefined
}

type Line = { readonly id: string; readonly endedMs?: number; readonly began?: Omit<Activity, "endedMs"> }

const tidied = new Set<string>()

/** Call it before the work begins, and what it gives when that has ended. It never fails. */
export const announce = (
  home: string,
  { changes, command = "", isJob, root, session }: {
    readonly session: string
    readonly root: string
    readonly command?: string | undefined
    readonly isJob?: boolean
    readonly changes?: ReadonlyArray<Change> | undefined
  }
): () => void => {
  const folder = `${home}/activity`
  const append = (line: Line) =>
    orUndefined(() => {
      // A worker deletes a session's state, and may later make it again at the same path.
      if (!tidied.has(folder) || !Fs.existsSync(folder)) tidy(folder)
      Fs.appendFileSync(`${folder}/${ME}`, `${JSON.stringify(line)}\n`, { mode: 0o600 })
    })
  const id = nextId()
  const writes = changes?.map(({ after, before, path }) => ({
    path: root + path,
    ...before && { before: before.id },
    ...after && { after: after.id }
  }))
  append({ id, began: { session, root, beganMs: Date.now(), ...writes ? { writes } : { command, isJob } } })
  return () => append({ id, endedMs: Date.now() })
}

const tidy = (folder: string) => {
  makePrivateFolder(folder)
  tidied.add(folder)
  for (const name of Fs.readdirSync(folder)) {
    const isOld = Date.now() - Fs.statSync(`${folder}/${name}`).mtimeMs > KEPT_MS
    if (isOld && !isAlive(name)) Fs.unlinkSync(`${folder}/${name}`)
  }
}

/** Gives a function that tells what has gone on after a time, the oldest first. It reads each line once. */
export const followActivity = (home: string) => {
  const folder = `${home}/activity`
  const processes = new Map<string, { readBytes: number; readonly calls: Map<string, Activity> }>()

  const catchUp = (name: string) => {
    const known = processes.get(name) ?? { readBytes: 0, calls: new Map<string, Activity>() }
    processes.set(name, known)
    const { mtimeMs, size } = Fs.statSync(`${folder}/${name}`)
    if (size > known.readBytes) {
      const bytes = withFile(`${folder}/${name}`, "r", (fd) => readAt(fd, known.readBytes, size - known.readBytes))
      const whole = bytes.subarray(0, bytes.lastIndexOf("\n") + 1)
      known.readBytes += whole.length
      for (const text of String(whole).split("\n").slice(0, -1)) {
        const line = orUndefined(() => JSON.parse(text) as Line)
        if (line?.began) known.calls.set(line.id, { ...line.began, endedMs: Infinity })
        const call = line && known.calls.get(line.id)
        if (call && line.endedMs) call.endedMs = line.endedMs
      }
    }
    for (const [id, call] of known.calls) {
      if (call.endedMs === Infinity && !isAlive(name)) call.endedMs = mtimeMs
      if (Date.now() - call.endedMs > KEPT_MS) known.calls.delete(id)
    }
    return [...known.calls.values()]
  }

  return (sinceMs: number): Array<Activity> =>
    (orUndefined(() => Fs.readdirSync(folder)) ?? [])
      .flatMap((name) => orUndefined(() => catchUp(name)) ?? [])
      .filter(({ endedMs }) => endedMs > sinceMs)
      .sort((a, b) => a.beganMs - b.beganMs)
}
