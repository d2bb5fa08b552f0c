/** Spill files: one private folder for each session, under the state folder. */
import type { Workspace } from "@mortise/core"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { inHome } from "./fsErrors.ts"

const MAX_FILE_BYTES = 256 * 1024 * 1024
const KEEP_MS = 3 * 24 * 60 * 60 * 1000

export interface Spills {
  readonly open: Workspace["Service"]["openSpill"]
  /** This session's folder, once it has one. */
  folders(): ReadonlyArray<string>
}

export const makeSpills = (home: string): Spills => {
  let folder: string | undefined
  let count = 0

  const create = inHome(home, () => {
    folder ??= makeFolder(Path.join(home, "spill"))
    Fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    const path = Path.join(folder, `${++count}.txt`)
    return { path, fd: Fs.openSync(path, "wx", 0o600) }
  })

  const open = Effect.acquireRelease(create, ({ fd }) => Effect.sync(() => Fs.closeSync(fd))).pipe(
    Effect.map(({ fd, path }) => {
      let room = MAX_FILE_BYTES
      const append = (text: string) => {
        room -= Buffer.byteLength(text)
        try {
          if (room >= 0) Fs.writeFileSync(fd, text)
        } catch {
          // A full disk costs the spill, not the command whose output it is.
          room = -1
        }
        return room >= 0
      }
      return { path, append }
    })
  )

  return { open, folders: () => (folder === undefined ? [] : [folder]) }
}

/** Makes a session's folder, and removes those of sessions long past. */
const makeFolder = (parent: string): string => {
  Fs.mkdirSync(parent, { recursive: true, mode: 0o700 })
  for (const name of Fs.readdirSync(parent).filter((entry) => entry.startsWith("session-"))) {
    const modifiedMs = Fs.lstatSync(Path.join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity
    if (Date.now() - modifiedMs > KEEP_MS) Fs.rmSync(Path.join(parent, name), { recursive: true, force: true })
  }
  return Fs.realpathSync.native(Fs.mkdtempSync(Path.join(parent, "session-")))
}
