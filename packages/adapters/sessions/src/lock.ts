/**
 * One writer for each session, even after `kill -9`. Each claimant leaves a file that names its process, and then looks
 * for others' files: of two that claim at once, at least one sees the other. A dead process's file counts for nothing.
 *
 * A holder that would lend the session says so in its file's name. A claimant then writes "?" into that file, and the
 * holder either lets go or replaces the "?" with its reason not to.
 */
import { inHome, isAlive, ownName } from "@mortise/adapters-workspace/state"
import { SessionError } from "@mortise/core"
import { Effect, Result } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"

/** Told that another process wants a session. It begins to close it, or gives a sentence that says why not. */
export type Lend = (id: string) => string | undefined

const TRIES = 3
const LENDS = "lends"
const ASKED = "?"
const LISTEN_EVERY_MS = 200
/** For a lender to hear the request and end its language servers and the like. */
const PATIENCE_MS = 5000
let claims = 0

const parseName = (name: string) => {
  const [session = "", owner = "", , mark] = name.split(".")
  return { name, session, owner, lends: mark === LENDS }
}

const isLive = (owner: string) => owner === ownName() || isAlive(owner)

/** Since when each has been held. A lender's file is written to later, so its time is taken to be 0. */
export const heldSessions = (folder: string): Map<string, number> => {
  const locks = Path.join(folder, "locks")
  const all = Fs.existsSync(locks) ? Fs.readdirSync(locks).map(parseName) : []
  const timeOf = (name: string) => Fs.statSync(Path.join(locks, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const live = all.filter(({ owner }) => isLive(owner))
  return new Map(live.map(({ lends, name, session }) => [session, lends ? 0 : timeOf(name)]))
}

export const lockSession = (folder: string, id: string, lend?: Lend) => {
  const locks = Path.join(folder, "locks")
  const own = Path.join(locks, `${id}.${ownName()}.${++claims}${lend ? `.${LENDS}` : ""}`)
  const release = () => Fs.rmSync(own, { force: true })

  const findRival = () => {
    Fs.mkdirSync(locks, { recursive: true, mode: 0o700 })
    Fs.closeSync(Fs.openSync(own, "w"))
    const rival = Fs.readdirSync(locks).map(parseName).find(({ name, owner, session }) => {
      if (isLive(owner)) return session === id && name !== Path.basename(own)
      Fs.rmSync(Path.join(locks, name), { force: true })
      return false
    })
    if (rival) release()
    return rival
  }

  const acquire = Effect.gen(function*() {
    const deadlineMs = Date.now() + PATIENCE_MS
    for (let tries = 1;; tries++) {
      const rival = yield* inHome(folder, findRival)
      if (!rival) return
      const refusal = rival.lends ? ask(Path.join(locks, rival.name), tries === 1) : undefined
      if (refusal ?? (rival.lends ? Date.now() > deadlineMs : tries >= TRIES)) {
        const message = `Session ${id} is in use by process ${rival.owner.split("-")[0]}. ` +
          (refusal ?? "Wait for that to end, or start a new session.")
        return yield* new SessionError({ reason: "InUse", message })
      }
      // Both may have stepped back.
      yield* Effect.promise(() => new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 40)))
    }
  })

  const listen = () => {
    const refusal = contentOf(own) === ASKED ? lend?.(id) : undefined
    if (refusal !== undefined) overwrite(own, refusal)
  }
  const start = Effect.sync(() => lend && Fs.watchFile(own, { interval: LISTEN_EVERY_MS, persistent: false }, listen))
  return Effect.acquireRelease(Effect.andThen(acquire, start), () =>
    Effect.ignore(inHome(folder, () => {
      Fs.unwatchFile(own)
      release()
    })))
}

/** Gives the holder's refusal, once there is one. What the file holds at first answered somebody else. */
const ask = (file: string, isFirst: boolean): string | undefined => {
  const content = contentOf(file)
  if (!isFirst && content && content !== ASKED) return content
  overwrite(file, ASKED)
  return undefined
}

const contentOf = (file: string) => Result.getOrUndefined(Result.try(() => Fs.readFileSync(file, "utf8")))

/** Never creates the file, which would be a claim in its holder's name. */
const overwrite = (file: string, text: string) =>
  Result.try(() => {
    const fd = Fs.openSync(file, Fs.constants.O_WRONLY | Fs.constants.O_TRUNC)
    try {
      Fs.writeSync(fd, text)
    } finally {
      Fs.closeSync(fd)
    }
  })
