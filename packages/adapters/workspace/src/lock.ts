/**
 * A lock on files, among all of this user's Mortise processes, whatever their roots and state folders.
 *
 * A process publishes a claim that lists what it will change, and then reads the others' claims. Of two that overlap,
 * at least one sees the other and steps back. A claim is named after its process, so a dead one's is simply removed.
 * A living holder is never robbed, since it would write what it had checked before it stalled.
 */
import { orUndefined, WorkspaceError } from "@mortise/core"
import { Effect, type Scope } from "effect"
import { randomBytes } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { FilePath } from "./attributes.ts"
import { describeError, unlessGone } from "./fsErrors.ts"
import { isAlive, ownName } from "./owner.ts"
import { hiddenNames } from "./replaceFile.ts"

/** How long one holder is waited for. */
const PATIENCE_MS = 10_000
const MAX_PAUSE_MS = 40

/**
 * Holds the lock on these absolute paths, with links resolved, and on all below them, until the scope closes.
 * They need not exist. It is not re-entrant.
 */
export const lockFiles = (
  home: string,
  paths: ReadonlyArray<FilePath>,
  { patienceMs = PATIENCE_MS } = {}
): Effect.Effect<void, WorkspaceError, Scope.Scope> =>
  Effect.asVoid(Effect.acquireRelease(
    Effect.tryPromise({
      try: () => acquire(home, paths, patienceMs),
      catch: (error) =>
        error instanceof WorkspaceError
          ? error
          : new WorkspaceError({ reason: "Io", path: String(paths[0]), detail: `no lock: ${describeError(error)}` })
    }),
    (claim) => Effect.sync(() => withdraw(claim))
  ))

/** Returns the file of the claim that holds. */
const acquire = async (home: string, paths: ReadonlyArray<FilePath>, patienceMs: number): Promise<string> => {
  const folders = claimFolders(home)
  const name = `${ownName()}.${randomBytes(6).toString("hex")}`
  let waiting = { holder: "", sinceMs: 0 }
  for (;;) {
    const keys = keysOf(paths)
    const claim = publish(folders, name, [...keys.keys()].join("\0"))
    let rival: Rival | undefined
    let isHeld = false
    try {
      rival = findRival(folders, name, keys)
      // A holder that has just left may have had a linked file set aside, so that its inode was missed.
      isHeld = !rival && [...keysOf(paths).keys()].every((key) => keys.has(key))
    } finally {
      if (!isHeld) withdraw(claim)
    }
    if (isHeld) return claim
    if (rival && rival.name !== waiting.holder) waiting = { holder: rival.name, sinceMs: performance.now() }
    else if (rival && performance.now() - waiting.sinceMs > patienceMs) throw stalled(rival)
    await new Promise((resume) => setTimeout(resume, Math.random() * MAX_PAUSE_MS))
  }
}

const stalled = ({ name, path }: Rival) =>
  new WorkspaceError({
    reason: "Locked",
    path: String(path),
    detail: `process ${parseInt(name)} seems to be stopped or stuck: try again, or ask the user to resume or end it`
  })

/**
 * A claim goes in the first of these that takes it, and all are read. The first does not depend on the environment,
 * so that processes with different state folders meet there.
 */
const claimFolders = (home: string): Array<string> => {
  const uid = process.geteuid?.()
  const inHome = Path.join(home, "locks")
  if (uid === undefined) return [inHome]
  const shared = `/tmp/mortise-locks-${uid}`
  orUndefined(() => Fs.mkdirSync(shared, { mode: 0o700 }))
  const stats = orUndefined(() => Fs.lstatSync(shared))
  const isOurs = stats?.isDirectory() && stats.uid === uid && (stats.mode & 0o077) === 0
  return isOurs ? [shared, inHome] : [inHome]
}

const publish = (folders: ReadonlyArray<string>, name: string, content: string): string => {
  let failure: unknown
  for (const folder of folders) {
    const claim = Path.join(folder, name)
    try {
      Fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
      // It may be read half written. Its owner has then yet to look, and will see the reader's claim.
      Fs.writeFileSync(claim, content, { mode: 0o600 })
      return claim
    } catch (error) {
      withdraw(claim)
      failure = error
    }
  }
  throw failure
}

const withdraw = (claim: string) => orUndefined(() => Fs.unlinkSync(claim))

/**
 * Maps each key to the path that it stands for. Paths are folded as the file systems that ignore case fold them.
 * A file with hard links also has its inode for a key, which its other names share.
 */
const keysOf = (paths: ReadonlyArray<FilePath>): Map<string, FilePath> => {
  const keys = new Map<string, FilePath>()
  for (const path of paths) {
    keys.set(Path.resolve(String(path)).normalize().toLowerCase(), path)
    for (const name of [path, hiddenNames(path).aside]) {
      const stats = orUndefined(() => Fs.lstatSync(name, { bigint: true, throwIfNoEntry: false }))
      if (stats?.isFile() && stats.nlink > 1n) keys.set(`${stats.dev}:${stats.ino}`, path)
    }
  }
  return keys
}

interface Rival {
  readonly name: string
  /** The one of our paths that it claims. */
  readonly path: FilePath
}

const findRival = (
  folders: ReadonlyArray<string>,
  own: string,
  keys: ReadonlyMap<string, FilePath>
): Rival | undefined => {
  for (const folder of folders) {
    for (const name of unlessGone(() => Fs.readdirSync(folder)) ?? []) {
      if (name === own) continue
      const claim = Path.join(folder, name)
      if (!isAlive(Path.parse(name).name)) {
        withdraw(claim)
        continue
      }
      const path = overlap(keys, unlessGone(() => Fs.readFileSync(claim, "utf8"))?.split("\0") ?? [])
      if (path !== undefined) return { name, path }
    }
  }
  return undefined
}

/** One of our paths that is among theirs, or lies in a folder of theirs, or holds one of theirs. */
const overlap = (ours: ReadonlyMap<string, FilePath>, theirs: ReadonlyArray<string>): FilePath | undefined => {
  const claimed = new Set(theirs)
  for (const [key, path] of ours) {
    if (withFolders(key).some((each) => claimed.has(each))) return path
  }
  const holding = theirs.flatMap(withFolders).find((key) => ours.has(key))
  return holding === undefined ? undefined : ours.get(holding)
}

const withFolders = (key: string): Array<string> =>
  Path.dirname(key) === key ? [key] : [key, ...withFolders(Path.dirname(key))]
