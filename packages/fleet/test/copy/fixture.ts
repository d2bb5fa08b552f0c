import { InfrastructureError } from "@mortise/core"
import { makeTempFolder } from "@mortise/testing"
import { Effect, Exit, Scope } from "effect"
import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { onTestFinished } from "vitest"
import { Blobs } from "../../src/Blobs.ts"
import { openCopy } from "../../src/copy/WorkingCopy.ts"

export const BRANCH = "mortise/task"

/** A repository with one commit, a store, and one session's saves. Each `open` is a worker with a new state folder. */
export const startSession = (files = { "a.txt": "a\n" }, setUp = "git add -A; git commit -qm first") => {
  const folder = makeTempFolder(files)
  onTestFinished(folder.remove)
  const beside = (name) => Path.join(folder.root, "..", name)
  Fs.mkdirSync(beside("user"))
  const env = { PATH: process.env.PATH, HOME: beside("user"), GIT_CONFIG_NOSYSTEM: "1" }
  const shIn = (cwd) => (script) =>
    execFileSync("bash", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim()
  const origin = shIn(folder.root)
  origin(`git init -q -b main; git config user.name Ann; git config user.email ann@example.com; ${setUp}`)

  const store = { blobs: new Map(), gets: 0, bytes: 0, failsIn: -1 }
  const blobs = Blobs.of({
    put: (_, bytes) =>
      Effect.suspend(() => {
        if (store.failsIn-- === 0) return Effect.fail(new InfrastructureError({ message: "The store is down." }))
        const hash = createHash("sha256").update(bytes).digest("hex")
        store.blobs.set(hash, bytes)
        store.bytes += bytes.length
        return Effect.succeed(hash)
      }),
    get: (_, hash) => Effect.sync(() => (store.gets++, store.blobs.get(hash))),
    remove: () => Effect.void
  })

  const saves = []
  let workers = 0
  const open = async ({ source, ...options } = {}) => {
    const home = options.home ?? beside(`worker-${workers++}`)
    const scope = Scope.makeUnsafe()
    const close = () => Effect.runPromise(Scope.close(scope, Exit.void))
    onTestFinished(close)
    const from = { repository: folder.root, branch: BRANCH, ...source }
    const copy = await Effect.runPromise(
      openCopy({ session: "one", source: from, saves, home, env, ...options }).pipe(
        Effect.provideService(Blobs, blobs),
        Scope.provide(scope)
      )
    )
    const save = async (paths) => {
      const saved = await Effect.runPromise(copy.save(paths))
      if (saved?.isWhole) saves.length = 0
      if (saved) saves.push(saved.text)
      return saved
    }
    return {
      copy,
      home,
      root: copy.root,
      close,
      save,
      sh: shIn(copy.root),
      at: (name) => Path.join(copy.root, name),
      publish: (given) => Effect.runPromise(copy.publish({ message: "Do the task", push: true, ...given })),
      diff: () => Effect.runPromise(copy.diff)
    }
  }
  return { open, origin, repository: folder.root, beside, env, saves, store }
}

/** Every path with its mode and content, less those of git's files that differ between two equal repositories. */
export const contentsOf = (root, prefix = "") => {
  const native = (path) => Buffer.from(`${root}/${path}`, "latin1")
  return Fs.readdirSync(native(prefix), "latin1").sort().flatMap((name) => {
    const path = prefix + name
    const stats = Fs.lstatSync(native(path))
    if (/^\.git\/(index$|objects\/info\/commit-graph|objects\/pack\/.*\.(pack|idx)$)/.test(path)) return []
    if (stats.isSymbolicLink()) return [`${path} -> ${Fs.readlinkSync(native(path), "latin1")}`]
    const line = `${path} ${stats.mode.toString(8)}`
    if (stats.isDirectory()) return [line, ...contentsOf(root, `${path}/`)]
    return [`${line} ${createHash("sha1").update(Fs.readFileSync(native(path))).digest("hex")}`]
  })
}
