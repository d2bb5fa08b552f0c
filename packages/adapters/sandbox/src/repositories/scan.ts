/**
 * Finds every repository under a folder, ignored ones included. A folder is listed again only if its change time has
 * moved, which no command can set back.
 */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { setImmediate as yieldToOthers } from "node:timers/promises"
import { entryAt } from "../paths.ts"

export interface Found {
  /** Those that git would take for a repository, whatever they are called. */
  readonly gitFolders: Array<string>
  /** Each `.git` that is a file or a link. */
  readonly pointers: Array<string>
  /** Folders whose names are not UTF-8 are walked as bytes, and these are the repositories in them. */
  readonly unnamed: Array<Buffer>
}

interface Folder {
  changedMs: number
  inode: number
  isGitFolder: boolean
  hasPointer: boolean
  children: Map<string, Folder>
}

/** A change within the same tick of the file system's clock would not show. FAT's ticks are the longest. */
const TICK_MS = 2000
const SLICE_MS = 20
const NO_FILES = new Set(["/proc", "/sys", "/dev"])

const unseen = (): Folder => ({ changedMs: NaN, inode: 0, isGitFolder: false, hasPointer: false, children: new Map() })

/** Paths are held as Latin-1, one character for each byte, so that any name can be followed. */
const native = (path: string) => (/[\x80-\xff]/.test(path) ? Buffer.from(path, "latin1") : path)

export const makeScanner = (): (tops: ReadonlyArray<string>) => Promise<Found> => {
  const trees = new Map<string, Folder>()
  return async (tops) => {
    const found: Found = { gitFolders: [], pointers: [], unnamed: [] }
    const report = (list: Array<string>, path: string) => {
      const bytes = Buffer.from(path, "latin1")
      if (Buffer.from(bytes.toString()).equals(bytes)) list.push(bytes.toString())
      else found.unnamed.push(list === found.pointers ? bytes : Buffer.from(`${path}/HEAD`, "latin1"))
    }
    const pending = tops.map((top): [string, Folder] => {
      const tree = trees.get(top) ?? unseen()
      trees.set(top, tree)
      return [Buffer.from(top).toString("latin1"), tree]
    })
    let sliceEnd = performance.now() + SLICE_MS
    for (const [path, folder] of pending) {
      if (NO_FILES.has(path) || !refresh(path, folder)) continue
      if (folder.isGitFolder) report(found.gitFolders, path)
      if (folder.hasPointer) report(found.pointers, `${path}/.git`)
      for (const [name, child] of folder.children) pending.push([path === "/" ? `/${name}` : `${path}/${name}`, child])
      if (performance.now() < sliceEnd) continue
      await yieldToOthers()
      sliceEnd = performance.now() + SLICE_MS
    }
    return found
  }
}

/** False if it is a folder no longer. */
const refresh = (path: string, folder: Folder) => {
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
  folder.children = new Map(inner.map(({ name }) => [name, folder.children.get(name) ?? unseen()]))
  folder.inode = stats.ino
  folder.changedMs = Date.now() - stats.ctimeMs > TICK_MS ? stats.ctimeMs : NaN
  return true
}
