/**
 * One writer for each session, even after `kill -9`. Each claimant leaves a file that names its process, and then looks
 * for others' files: of two that claim at once, at least one sees the other. A dead process's file counts for nothing.
 */
import { inHome, isAlive, ownName } from "@mortise/adapters-workspace/state"
import { SessionError } from "@mortise/core"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"

const TRIES = 3
let claims = 0

export const lockSession = (folder: string, id: string) => {
  const locks = Path.join(folder, "locks")
  const own = `${id}.${ownName()}.${++claims}`
  const release = () => Fs.rmSync(Path.join(locks, own), { force: true })

  const findRival = () => {
    Fs.mkdirSync(locks, { recursive: true, mode: 0o700 })
    Fs.closeSync(Fs.openSync(Path.join(locks, own), "w"))
    const rival = Fs.readdirSync(locks).find((name) => {
      const [session, owner = ""] = name.split(".")
      if (name !== own && !isAlive(owner)) Fs.rmSync(Path.join(locks, name), { force: true })
      else return name !== own && session === id
      return false
    })
    if (rival !== undefined) release()
    return rival?.split(/[.]/)[1]?.split("-")[0]
  }

  const acquire = Effect.gen(function*() {
    for (let tries = 1;; tries++) {
      const rival = yield* inHome(folder, findRival)
      if (rival === undefined) return
      if (tries === TRIES) {
        const message = `Session ${id} is in use by process ${rival}. Wait for that to end, or start a new session.`
        return yield* new SessionError({ reason: "InUse", message })
      }
      // Both may have stepped back.
      yield* Effect.promise(() => new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 40)))
    }
  })
  return Effect.acquireRelease(acquire, () => Effect.ignore(inHome(folder, release)))
}
