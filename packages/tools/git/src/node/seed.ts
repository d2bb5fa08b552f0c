/** Gives a new worktree what a commit lacks: the parent's uncommitted work, its dependencies and what it has built. */
import { Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { Listing } from "./listing.ts"
import type { Move } from "./relocate.ts"
import { copyEntry, type Entry, entryAt, listTree, makeFolderFor, makePace, type Size } from "./trees.ts"

const MiB = 1024 * 1024
export const MAX_FILE_BYTES = 64 * MiB
const MAX_DEPENDENCIES: Size = { entries: 500_000, bytes: 8192 * MiB }
const MAX_OTHER: Size = { entries: 5000, bytes: 128 * MiB }
const MAX_ALL_OTHER_BYTES = 1024 * MiB

/** These hold the original's paths where they cannot be changed, and are made again when missing. */
const CACHE = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.turbo|\.tox|\.gradle|\.next|\.DS_Store)$/
const MARKS_OF_CACHE = ["CMakeCache.txt", "meson-private", ".rustc_info.json"]

export const holdsDependencies = (folder: string): boolean =>
  /\/(node_modules|vendor|\.yarn)$/.test(folder) || Fs.existsSync(`${folder}/pyvenv.cfg`) ||
  Fs.existsSync(`${folder}/conda-meta`)

export interface Seeding extends Move, Listing {
  /** Where to keep the uncommitted files as they are now. */
  readonly originals: string
  readonly isSecret: (path: string) => boolean
  readonly signal: AbortSignal
}

export const seed = async (seeding: Seeding) => {
  const pace = makePace(seeding.signal)
  const leftOut: Array<string> = []
  const uncommitted = await copyUncommitted(seeding, leftOut, pace)
  await copyUnversioned(seeding, leftOut, pace)
  return { uncommitted, leftOut }
}

const leadsThroughLink = (top: string, path: string) =>
  Paths.ancestors(path).some((folder) => entryAt(`${top}/${folder}`)?.isSymbolicLink())

const copyUncommitted = async (seeding: Seeding, leftOut: Array<string>, pace: () => Promise<void>) => {
  const { differing, from, isSecret, originals, to } = seeding
  const taken: Array<string> = []
  const present: Array<Entry> = []
  // Outer paths come first, so a link is gone before anything below its name is touched.
  for (const path of differing) {
    await pace()
    const stats = leadsThroughLink(from, path) ? undefined : entryAt(`${from}/${path}`)
    if (isSecret(path) || (stats?.size ?? 0) > MAX_FILE_BYTES) {
      leftOut.push(path)
      continue
    }
    if (!leadsThroughLink(to, path) && entryAt(`${to}/${path}`)) Fs.rmSync(`${to}/${path}`, { recursive: true })
    taken.push(path)
    if (stats && !stats.isDirectory()) present.push({ path, stats })
  }
  for (const entry of present.filter(({ path }) => !leadsThroughLink(to, path))) {
    await pace()
    // The second is made from the first, since the parent's file may be saved in between.
    for (const move of [{ from, to: originals }, { from: originals, to }]) {
      makeFolderFor(`${move.to}/${entry.path}`)
      copyEntry(entry, move, { relocates: false })
    }
  }
  return taken
}

const copyUnversioned = async (seeding: Seeding, leftOut: Array<string>, pace: () => Promise<void>) => {
  const { from, isSecret, to, unversioned } = seeding
  const isCache = ({ path, stats }: Entry) =>
    CACHE.test(path) || (stats.isDirectory() && MARKS_OF_CACHE.some((mark) => Fs.existsSync(`${from}/${path}/${mark}`)))
  // A submodule's `.git` file leads to the parent's own index.
  const isPointer = ({ path, stats }: Entry) => Path.basename(path) === ".git" && !stats.isDirectory()
  let otherBytes = 0

  for (const path of unversioned.filter((it) => !leadsThroughLink(from, it) && !leadsThroughLink(to, it))) {
    const source = `${from}/${path}`
    const isDependency = holdsDependencies(source)
    // A link stays a link, since it may lead to what the sandbox hides.
    const stats = entryAt(source)
    if (!stats || isCache({ path, stats }) || entryAt(`${to}/${path}`)?.isDirectory() === false) continue

    const { bavail, bsize } = Fs.statfsSync(to)
    const { bytes, entries } = isDependency ? MAX_DEPENDENCIES : MAX_OTHER
    const room = Math.min(bytes, bavail * bsize / 2, isDependency ? Infinity : MAX_ALL_OTHER_BYTES - otherBytes)
    // Packages bring certificates and test keys, which are nobody's secrets.
    const skips = (entry: Entry) => isPointer(entry) || (!isDependency && (isCache(entry) || isSecret(entry.path)))
    const tree = isSecret(path)
      ? undefined
      : await listTree(from, { path, stats }, { max: { entries, bytes: room }, pace, skips })
    if (!tree) {
      leftOut.push(path)
      continue
    }
    if (!isDependency) otherBytes += tree.bytes
    makeFolderFor(`${to}/${path}`)
    for (const entry of tree.entries) {
      await pace()
      copyIfThere(entry, seeding)
    }
  }
}

/** A build or an install of the parent's may be under way, and some of what it leaves is for root alone. */
const copyIfThere = (entry: Entry, move: Move) => {
  try {
    copyEntry(entry, move, { relocates: true })
  } catch (error) {
    if (!/^(ENOENT|EACCES|EEXIST)$/.test(String((error as NodeJS.ErrnoException).code))) throw error
  }
}
