import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { applyChanges, SessionLog, Snapshots } from "@mortise/core"
import { makeTempFolder } from "@mortise/testing"
import { Effect, Layer, ManagedRuntime } from "effect"
import { execFileSync, spawnSync } from "node:child_process"
import * as Fs from "node:fs"
import { onTestFinished } from "vitest"
import { layerSnapshots } from "../src/index.ts"

export const hasGit = spawnSync("git", ["--version"]).status === 0
export const COMMIT = "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm files"
export const NOTHING = { restored: [], merged: [], conflicts: [] }

/** Enough files for the tree to be watched rather than walked. */
export const padding = (count = 20) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`pad/${i}`, `${i}\n`]))

export const project = (files = {}) => {
  const temp = makeTempFolder(files)
  const { home, root } = temp
  const folder = `${home}/project`
  const runtimes = []
  onTestFinished(async () => {
    for (const runtime of runtimes) await runtime.dispose()
    temp.remove()
  })
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" }
  const sh = (script) => execFileSync("sh", ["-ec", script], { cwd: root, env, encoding: "utf8", stdio: "pipe" })

  /** What a new process would have: nothing but the folder. */
  const start = (session = "one") => {
    const base = Layer.merge(layerDiskWorkspace({ root, home }), SessionLog.layerMemory)
    const runtime = ManagedRuntime.make(Layer.provideMerge(layerSnapshots({ folder }), base))
    runtimes.push(runtime)
    const use = (run) => runtime.runPromise(Snapshots.use(run))
    const around = (position, effect, changes?) => use((it) => it.around({ session, position, changes }, effect))
    return {
      around,
      command: (position, script) =>
        around(position, Effect.promise(async () => typeof script === "string" ? sh(script) : script())),
      tool: (position, changes) => around(position, applyChanges(changes), changes),
      undo: (position) => use((it) => it.undo(session, position)),
      redo: (position) => use((it) => it.redo(session, position)),
      changes: () => use((it) => it.changes(session)),
      warm: () => use((it) => it.warm),
      remove: () => use((it) => it.remove(session)),
      warnings: async () =>
        (await runtime.runPromise(SessionLog.use((log) => log.read()))).map(({ message }) => message),
      stop: () => runtime.dispose()
    }
  }
  return {
    root,
    home,
    folder,
    sh,
    start,
    tree: () => treeOf(root),
    read: (path) => Fs.readFileSync(`${root}/${path}`, "utf8")
  }
}

/** Every name, mode and byte, but for the repository. */
export const treeOf = (root, prefix = "", tree = {}) => {
  const bytes = (path) => Buffer.from(`${root}/${path}`, "latin1")
  for (const name of Fs.readdirSync(bytes(prefix), "latin1")) {
    if (name === ".git") continue
    const path = prefix + name
    const stats = Fs.lstatSync(bytes(path))
    const content = stats.isSymbolicLink()
      ? Fs.readlinkSync(bytes(path))
      : stats.isFile()
      ? Fs.readFileSync(bytes(path), "latin1")
      : ""
    tree[path] = `${stats.mode.toString(8)} ${content}`
    if (stats.isDirectory()) treeOf(root, `${path}/`, tree)
  }
  return tree
}

export const write = (path, before, after) => ({
  type: "write",
  path,
  before: before === undefined ? undefined : Buffer.from(before),
  after: Buffer.from(after)
})
