/**
 * Reads a folder that commands can write, from outside the sandbox, without ever following a link. Paths are strings of
 * bytes, since a name need not be UTF-8. `top` is absolute, has no link in it, and ends in "/".
 */
import { native, readAt, statOf, toText } from "@mortise/adapters-snapshots/tree"
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"

const CHUNK_BYTES = 1024 * 1024

export const isPlain = (path: string): boolean =>
  !/[\0\u0100-\uffff]/.test(path) && path.split("/").every((name) => !["", ".", ".."].includes(name))

export const statWithin = (top: string, path: string): Fs.Stats | undefined =>
  orUndefined(() =>
    isPlain(path) && Paths.ancestors(path).every((above) => statOf(top + above)?.isDirectory())
      ? statOf(top + path)
      : undefined
  )

export interface OpenFile {
  readonly size: number
  /** Throws if the file shrinks meanwhile. */
  chunks(): Generator<Buffer, void>
  close(): void
}

/** Undefined unless it is a regular file that can be read. */
export const openWithin = (top: string, path: string): OpenFile | undefined => {
  const absolute = top + path
  const fd = orUndefined(() => Fs.openSync(native(absolute), Fs.constants.O_NOFOLLOW | Fs.constants.O_NONBLOCK))
  if (fd === undefined) return undefined
  const stats = Fs.fstatSync(fd)
  // A job may have swapped a folder for a link since it was looked at, so the open file is asked where it lies.
  const isInPlace = process.platform === "linux"
    ? Fs.readlinkSync(`/proc/self/fd/${fd}`, "latin1") === absolute
    : statWithin(top, path)?.ino === stats.ino
  if (!stats.isFile() || !isInPlace) {
    Fs.closeSync(fd)
    return undefined
  }
  return {
    size: stats.size,
    *chunks() {
      for (let at = 0; at < stats.size;) {
        const chunk = readAt(fd, at, Math.min(CHUNK_BYTES, stats.size - at))
        if (chunk.length === 0) throw new Shrank(`${toText(path)} shrank while it was read`)
        at += chunk.length
        yield chunk
      }
    },
    close: () => Fs.closeSync(fd)
  }
}

export class Shrank extends Error {}

/** For one of git's own files. Empty if there is none, or if it is larger than any of those should be. */
export const textWithin = (top: string, path: string): string => {
  const file = openWithin(top, path)
  if (!file) return ""
  try {
    return file.size > 64 * CHUNK_BYTES ? "" : Buffer.concat([...file.chunks()]).toString("latin1")
  } finally {
    file.close()
  }
}

export const linkWithin = (top: string, path: string): string | undefined =>
  orUndefined(() => Fs.readlinkSync(native(top + path), "latin1"))

/** `target` lies where no command can write. False if there is no such file. */
export const copyOut = (top: string, path: string, target: string): boolean => {
  const file = openWithin(top, path)
  if (!file) return false
  try {
    writeOut(target, "")
    for (const chunk of file.chunks()) Fs.appendFileSync(native(target), chunk)
    return true
  } catch (error) {
    Fs.rmSync(native(target), { force: true })
    throw error
  } finally {
    file.close()
  }
}

/** Makes the folders on the way too. */
export const writeOut = (target: string, content: string | Uint8Array): void => {
  Fs.mkdirSync(native(Path.dirname(target)), { recursive: true })
  Fs.writeFileSync(native(target), content, "latin1")
}
