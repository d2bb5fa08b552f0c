/** Appends to one session's file. Whatever fails, the file stays a series of whole lines. */
import { describeError } from "@mortise/adapters-workspace/state"
import { type Event, InfrastructureError, type OpenSession } from "@mortise/core"
import { Effect, type Scope } from "effect"
import * as Fs from "node:fs"
import { eventLineOf, headerOf, lineOf } from "./format.ts"

/** `size` is where the last whole line of an existing file ends, and `count` how many events it has. */
export const openWriter = Effect.fnUntraced(function*(
  { count = 0, file, root, size }: {
    readonly file: string
    readonly root: string
    readonly size?: number
    readonly count?: number
  }
): Effect.fn.Return<Pick<OpenSession, "append" | "flush">, never, Scope.Scope> {
  let pending = ""
  let next = count
  let header: string | undefined
  let stored = size
  let fd: number | undefined
  /** Whether the file is known to end at `stored`. */
  let isTidy = false
  let endsRun = false

  /** By a rename, so that no session is ever seen without its header and its prompt. */
  const create = (bytes: Buffer) => {
    const draft = `${file}.new`
    try {
      Fs.writeFileSync(draft, bytes, { mode: 0o600 })
      Fs.renameSync(draft, file)
    } catch (error) {
      Fs.rmSync(draft, { force: true })
      throw error
    }
  }

  const extend = (bytes: Buffer, end: number) => {
    fd ??= Fs.openSync(file, Fs.constants.O_WRONLY | Fs.constants.O_APPEND)
    if (!isTidy) Fs.ftruncateSync(fd, end)
    const { nlink, size: found } = Fs.fstatSync(fd)
    // Locks cannot tell of a process on another machine or in another container.
    if (found !== end || nlink === 0) throw new Error("something else has changed or removed the file")
    isTidy = false
    Fs.writeFileSync(fd, bytes)
    isTidy = true
  }

  const write = (): InfrastructureError | undefined => {
    if (pending === "" || (stored === undefined && header === undefined)) return undefined
    const bytes = Buffer.from(stored === undefined ? `${header}${pending}` : pending)
    try {
      if (stored === undefined) create(bytes)
      else extend(bytes, stored)
    } catch (error) {
      const advice = /ENOSPC|EDQUOT/.test(String(error))
        ? " The disk is full: free some space, then continue the session."
        : ""
      return new InfrastructureError({
        message: `The session cannot be saved to ${file} (${describeError(error)}).${advice}`
      })
    }
    stored = (stored ?? 0) + bytes.length
    pending = ""
    return undefined
  }

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      write()
      if (fd !== undefined) Fs.closeSync(fd)
    })
  )

  /** A killed process loses nothing without this. It is against a loss of power. */
  const sync = () => {
    const open = fd
    if (!endsRun || open === undefined) return Effect.void
    endsRun = false
    return Effect.callback<void>((resume) => Fs.fdatasync(open, () => resume(Effect.void)))
  }

  return {
    append(event: Event, position: number) {
      if (position !== next) {
        const message = `The session in ${file} has ${next} events, so none can be added at position ${position}.`
        return Effect.fail(new InfrastructureError({ message }))
      }
      pending += eventLineOf(event, next++)
      if (event.type === "user") header ??= lineOf(headerOf(root, event.text))
      if (event.type === "done") endsRun = true
      return undefined
    },
    flush: Effect.suspend(() => write() ?? sync())
  }
})
