/**
 * A short text that changes when a file of the project, or HEAD, does. Clients ask for it every second or two, so it
 * reads no file's content, lists only the folders that have changed, and seldom starts git.
 */
import { diskSource } from "@mortise/codegraph/disk"
import { rootOf, stateOf } from "@mortise/config"
import { Paths, type Sandbox, Workspace } from "@mortise/core"
import { listedByGit } from "@mortise/tools-git"
import { Effect, Semaphore } from "effect"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { Setup } from "./Setup.ts"

/** An answer serves for this many times as long as it took, so that no number of clients keeps a core busy. */
const REST_FACTOR = 20
const MAX_REST_MS = 10_000
/** Git is asked this often even if its folder looks the same, as it does after `git init` or a change of its settings. */
const ASK_GIT_MS = 15_000

const stampOf = (path: string): string | undefined => {
  try {
    const stats = Fs.lstatSync(path, { throwIfNoEntry: false })
    return stats && [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino].join(" ")
  } catch {
    return undefined
  }
}

const makeGitListing = () => {
  let known: Effect.Success<typeof listedByGit> | undefined
  let asked = { atMs: -Infinity, stamp: "" }
  // To move HEAD or to write its index, git makes a lock file in one of these folders.
  const stampNow = () => known ? [known.gitFolder, `${known.commonFolder}/reftable`].map(stampOf).join() : ""
  return Effect.gen(function*() {
    const now = { atMs: Date.now(), stamp: stampNow() }
    if (now.stamp === asked.stamp && now.atMs - asked.atMs < ASK_GIT_MS) return known
    known = yield* Effect.orElseSucceed(listedByGit, () => undefined)
    asked = now
    return known
  })
}

const makeVersion = (root: string, home: string) => {
  const [source, gitListing] = [diskSource(root), makeGitListing()]
  // The state folder may lie in the root, and changes with every event.
  const state = `${Path.relative(root, home)}/`
  const isWanted = (path: string) => !path.startsWith(state) && !Paths.isGit(path)
  const list = Effect.orElseSucceed(Effect.tryPromise(async () => (await source.list(isWanted)).files), () => [])
  let last = { version: "", untilMs: 0 }

  const look = Effect.gen(function*() {
    if (Date.now() < last.untilMs) return last.version
    const git = yield* gitListing
    const startMs = Date.now()
    // A file that has only just changed has no stamp yet, and may change again.
    const stamps = new Map((yield* list).map(({ path, stamp }) => [path, stamp ?? `${startMs}`]))
    // The graph's listing lacks links, and files that are tracked though an ignore file names them.
    for (const path of git?.paths ?? []) {
      const stamp = stamps.has(path) || !isWanted(path) ? undefined : stampOf(`${root}/${path}`)
      if (stamp !== undefined) stamps.set(path, stamp)
    }
    const version = createHash("sha256").update(JSON.stringify([git?.head, ...stamps])).digest("hex").slice(0, 16)
    last = { version, untilMs: Date.now() + Math.min(MAX_REST_MS, (Date.now() - startMs) * REST_FACTOR) }
    return version
  })
  return Semaphore.withPermit(Semaphore.makeUnsafe(1), look)
}

const versions = new WeakMap<Workspace["Service"], ReturnType<typeof makeVersion>>()

export const filesVersion: Effect.Effect<{ readonly version: string }, never, Setup | Workspace | Sandbox> = Effect.gen(
  function*() {
    const [workspace, { options }] = [yield* Workspace, yield* Setup]
    const version = versions.get(workspace) ?? makeVersion(workspace.root, rootOf({ cwd: stateOf(options) }))
    versions.set(workspace, version)
    return { version: yield* version }
  }
)
