/**
 * Finds every repository and secret file under a folder, ignored ones included. A folder is listed again only if its
 * change time has moved, which no command can set back.
 */
import { Credentials, orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { setImmediate as yieldToOthers } from "node:timers/promises"
import { TICK_MS } from "../Observations.ts"
import { entryAt } from "../paths.ts"

export interface Found {
  /** Those that git would take for a repository, whatever they are called. */
  readonly gitFolders: Array<string>
  /** Each `.git` that is a file or a link. */
  readonly pointers: Array<string>
  /** Folders whose names are not UTF-8 are walked as bytes, and these are the repositories in them. */
  readonly unnamed: Array<Buffer>
  /** Files and links that are secret or suspect by their names, other than those of dependencies. */
  readonly secretFiles: Array<string>
}

export type Scanner = (
  tops: ReadonlyArray<string>,
  /** The nearest folders come first. */
  limits?: { readonly skipsDependencies?: boolean; readonly maxFolders?: number }
) => Promise<Found>

interface Folder {
  changedMs: number
  inode: number
  isGitFolder: boolean
  hasPointer: boolean
  /** It holds other people's code, or lies in a folder that does. */
  readonly isDependency: boolean
  secretNames: ReadonlyArray<string>
  children: Map<string, Folder>
}

const SLICE_MS = 20
const NO_FILES = new Set(["/proc", "/sys", "/dev"])

const DEPENDENCIES =
  /\/(node_modules|(site|dist)-packages|vendor|Pods|__pycache__|\.(cache|yarn|pnpm-store|npm|nvm|pyenv|rustup|cargo\/registry)|pkg\/mod)$/

const unseen = (isDependency: boolean): Folder => ({
  changedMs: NaN,
  inode: 0,
  isGitFolder: false,
  hasPointer: false,
  isDependency,
  secretNames: [],
  children: new Map()
})

/** Paths are held as Latin-1, one character for each byte, so that any name can be followed. */
const native = (path: string) => (/[\x80-\xff]/.test(path) ? Buffer.from(path, "latin1") : path)

export const makeScanner = (): Scanner => {
  const trees = new Map<string, Folder>()
  return async (tops, { maxFolders = Infinity, skipsDependencies = false } = {}) => {
    const found: Found = { gitFolders: [], pointers: [], unnamed: [], secretFiles: [] }
    const report = (list: Array<string>, path: string) => {
      const bytes = Buffer.from(path, "latin1")
      if (Buffer.from(bytes.toString()).equals(bytes)) list.push(bytes.toString())
      else found.unnamed.push(list === found.pointers ? bytes : Buffer.from(`${path}/HEAD`, "latin1"))
    }
    const pending = tops.map((top) => {
      const folder = trees.get(top) ?? unseen(false)
      trees.set(top, folder)
      const path = Buffer.from(top).toString("latin1")
      return { path, folder, topLength: path.length }
    })
    let sliceEnd = performance.now() + SLICE_MS
    for (const { folder, path, topLength } of pending) {
      if (NO_FILES.has(path) || !refresh(path, folder, topLength)) continue
      if (folder.isGitFolder) report(found.gitFolders, path)
      if (folder.hasPointer) report(found.pointers, `${path}/.git`)
      for (const name of folder.secretNames) found.secretFiles.push(Buffer.from(`${path}/${name}`, "latin1").toString())
      for (const [name, child] of folder.children) {
        if (pending.length >= maxFolders || (skipsDependencies && child.isDependency)) continue
        pending.push({ path: path === "/" ? `/${name}` : `${path}/${name}`, folder: child, topLength })
      }
      if (performance.now() < sliceEnd) continue
      await yieldToOthers()
      sliceEnd = performance.now() + SLICE_MS
    }
    return found
  }
}

/** False if it is a folder no longer. */
const refresh = (path: string, folder: Folder, topLength: number) => {
  const stats = entryAt(native(path))
  if (!stats?.isDirectory()) return false
  if (stats.ctimeMs === folder.changedMs && stats.ino === folder.inode) return true

  // Git can pass through a folder that its owner may not list, so that must hide nothing.
  const isClosed = stats.uid === process.getuid?.() && stats.uid !== 0 && (stats.mode & 0o500) === 0o100
  if (isClosed) orUndefined(() => Fs.chmodSync(native(path), stats.mode | 0o400))
  const entries = orUndefined(() => Fs.readdirSync(native(path), { withFileTypes: true, encoding: "latin1" })) ?? []
  if (isClosed) orUndefined(() => Fs.chmodSync(native(path), stats.mode))

  // Some file systems ignore letter case.
  const named = (wanted: string) =>
    entries.find(({ name }) => name.length === wanted.length && name.toLowerCase() === wanted)
  const has = (name: string) => Boolean(named(name.toLowerCase()) && entryAt(native(`${path}/${name}`)))
  folder.isGitFolder = has("HEAD") && (has("commondir") || (has("objects") && has("refs")))
  folder.hasPointer = has(".git") && !entryAt(native(`${path}/.git`))?.isDirectory()
  // Git follows no path through a `.git`, but to its submodules and worktrees.
  const isSealed = folder.isGitFolder && /\/\.git(\/|$)/.test(path)
  const inner = entries.filter((it) => it.isDirectory() && (!isSealed || /^(modules|worktrees)$/.test(it.name)))
  const childAt = (name: string) =>
    folder.children.get(name) ?? unseen(folder.isDependency || DEPENDENCIES.test(`${path}/${name}`))
  folder.children = new Map(inner.map(({ name }) => [name, childAt(name)]))
  const files = folder.isDependency || isSealed ? [] : entries.filter((it) => !it.isDirectory())
  folder.secretNames = files.map(({ name }) => name)
    .filter((name) => Credentials.secrecyByName(`${path.slice(topLength)}/${name}`))
  folder.inode = stats.ino
  // A change within the same tick of the file system's clock would not show.
  folder.changedMs = Date.now() - stats.ctimeMs > TICK_MS ? stats.ctimeMs : NaN
  return true
}
