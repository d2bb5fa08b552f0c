/** Files on disk. A folder is read again only when it, or an ignore file that covers it, has changed. */
import { decodeNormalized } from "@mortise/text"
import { enterFolder, type IgnoreRules, isIgnored, withIgnoreFile } from "@mortise/text/ignore"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { setImmediate as nextTurn } from "node:timers/promises"
import { GraphError } from "../../model/GraphError.ts"
import { type Listed, NEVER_INDEXED, type Skipped, type Source } from "./Source.ts"

interface Folder {
  readonly stamp: string | undefined
  readonly inherited: IgnoreRules
  readonly ignoreFiles: ReadonlyArray<{ readonly path: string; readonly stamp: string | undefined }>
  readonly rules: IgnoreRules
  readonly files: ReadonlyArray<{ readonly path: string; readonly absolute: string; last?: Seen }>
  readonly folders: ReadonlyArray<string>
  readonly skipped: ReadonlyArray<Skipped>
}

interface Seen {
  /** Not the whole of them, whose dates take a kilobyte a file. */
  readonly stats: Pick<Fs.Stats, "ctimeMs" | "mtimeMs" | "ino">
  readonly listed: Listed
}

const NO_RULES: IgnoreRules = []
const MAX_IGNORE_BYTES = 1024 * 1024
/** How long a listing goes on before it lets the thread's other tasks have a turn. */
const TURN_MS = 10

const statOf = (absolute: string): Fs.Stats | undefined => {
  try {
    return Fs.lstatSync(absolute, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

const realPathOf = (absolute: string): string | undefined => {
  try {
    return Fs.realpathSync.native(absolute)
  } catch {
    return undefined
  }
}

/**
 * The change time cannot be set by a program, so it gives away an edit that keeps the size and the modification time.
 * A file changed within the clock's last tick could change again unseen, and gets no stamp.
 */
const stampOf = (stats: Fs.Stats | undefined, nowMs: number): string | undefined => {
  if (!stats) return "none"
  const tickMs = stats.ctimeMs % 1000 === 0 ? 2000 : 20
  return Math.abs(nowMs - stats.ctimeMs) < tickMs
    ? undefined
    : [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino].join(" ")
}

export const diskSource = (root: string): Source & { folders(): Iterable<string> } => {
  let known = new Map<string, Folder>()
  let realRoot: string | undefined
  const read = (path: string) => {
    try {
      return Fs.readFileSync(`${root}/${path}`)
    } catch {
      return undefined
    }
  }

  /** A changed path may have become a link, and a review quotes what it reads. */
  const readInside = (path: string) => {
    const [real, top] = [realPathOf(`${root}/${path}`), realRoot ??= realPathOf(root)]
    return real && top && real.startsWith(Path.join(top, "/")) ? read(path) : undefined
  }

  /** Why a folder holds no code of this project's own, if it does not. */
  const foreign = (prefix: string, names: ReadonlyArray<string>): string | undefined => {
    if (prefix === "") return undefined
    if (names.includes("pyvenv.cfg") || names.includes("conda-meta")) return "it is a Python environment"
    if (names.includes("modules.txt") && prefix.endsWith("vendor/")) return "it holds vendored Go modules"
    const isWorktree = names.includes(".git") && String(read(`${prefix}.git`)).includes("/worktrees/")
    return isWorktree ? "it is another git worktree" : undefined
  }

  const readFolder = (
    prefix: string,
    stamp: string | undefined,
    inherited: IgnoreRules,
    wanted: (path: string) => boolean,
    nowMs: number
  ): Folder => {
    const passOver = (reason: string, mayHoldCode = true): Folder => ({
      stamp: undefined,
      inherited,
      rules: inherited,
      ignoreFiles: [],
      files: [],
      folders: [],
      skipped: [{ path: prefix, reason, mayHoldCode }]
    })
    let entries: Array<Fs.Dirent>
    try {
      entries = Fs.readdirSync(`${root}/${prefix}`, { withFileTypes: true })
    } catch {
      if (prefix === "") throw new GraphError("invalid", `${root} is not a folder that can be read.`)
      return passOver("it cannot be read")
    }
    const names = entries.map(({ name }) => name)
    const reason = foreign(prefix, names)
    if (reason !== undefined) return passOver(reason, false)

    const ignoreFiles = [
      ...(names.includes(".git") ? [".git/info/exclude"] : []),
      ...[".gitignore", ".ignore"].filter((name) => names.includes(name))
    ]
      .map((name) => ({ path: prefix + name, stamp: stampOf(statOf(`${root}/${prefix}${name}`), nowMs) }))
    const huge = ignoreFiles.find(({ path }) => (statOf(`${root}/${path}`)?.size ?? 0) > MAX_IGNORE_BYTES)
    if (huge) return passOver(`${huge.path} is larger than 1 MiB`)
    const texts = ignoreFiles.map(({ path }) => decodeNormalized(read(path) ?? new Uint8Array()) ?? "")
    const rules = withIgnoreFile(enterFolder(inherited, prefix), prefix, texts.join("\n"))

    const folder = {
      stamp,
      inherited,
      ignoreFiles,
      rules,
      files: [] as Array<Folder["files"][number]>,
      folders: [] as Array<string>,
      skipped: [] as Array<Folder["skipped"][number]>
    }
    for (const entry of entries) {
      const path = prefix + entry.name
      if (NEVER_INDEXED.has(entry.name)) continue
      if (entry.isDirectory()) {
        if (!isIgnored(rules, `${path}/`)) folder.folders.push(`${path}/`)
      } else if (entry.isSymbolicLink()) {
        const matters = wanted(path) || !entry.name.includes(".")
        if (matters && !isIgnored(rules, path)) {
          folder.skipped.push({ path, reason: "it is a link, and links are not followed" })
        }
      } else if (entry.isFile() && wanted(path) && !isIgnored(rules, path)) {
        folder.files.push({ path, absolute: `${root}/${path}` })
      }
    }
    return folder
  }

  const folderAt = (prefix: string, inherited: IgnoreRules, wanted: (path: string) => boolean, nowMs: number) => {
    const holds = ({ path, stamp }: Folder["ignoreFiles"][number]) =>
      stamp !== undefined && stamp === stampOf(statOf(`${root}/${path}`), nowMs)
    const stamp = stampOf(statOf(`${root}/${prefix}`), nowMs)
    const old = known.get(prefix)
    const isCurrent = stamp !== undefined && old?.stamp === stamp && old.inherited === inherited &&
      old.ignoreFiles.every(holds)
    return isCurrent ? old : readFolder(prefix, stamp, inherited, wanted, nowMs)
  }

  const unignored: NonNullable<Source["unignored"]> = (paths, wanted) => {
    const nowMs = Date.now()
    const visited = new Map<string, Folder | undefined>([["", folderAt("", NO_RULES, wanted, nowMs)]])
    /** Undefined for one that is left out. One that is gone has the rules of the one above it. */
    const enter = (prefix: string): Folder | undefined => {
      if (visited.has(prefix)) return visited.get(prefix)
      const outer = enter(prefix.replace(/[^/]*\/$/, ""))
      const isEntered = outer !== undefined && !isIgnored(outer.rules, prefix)
      const folder = isEntered ? folderAt(prefix, outer.rules, wanted, nowMs) : undefined
      const isForeign = folder?.skipped.some(({ mayHoldCode }) => mayHoldCode === false)
      visited.set(prefix, isForeign ? undefined : folder)
      return visited.get(prefix)
    }
    return paths.filter((path) => {
      const folder = enter(path.slice(0, path.lastIndexOf("/") + 1))
      return folder !== undefined && !isIgnored(folder.rules, path)
    })
  }

  const list: Source["list"] = async (wanted, signal) => {
    let nowMs = Date.now()
    const seen = new Map<string, Folder>()
    const files: Array<Listed> = []
    const queue: Array<readonly [string, IgnoreRules]> = [["", NO_RULES]]
    for (const [prefix, inherited] of queue) {
      if (Date.now() - nowMs > TURN_MS) {
        await nextTurn()
        signal?.throwIfAborted()
        nowMs = Date.now()
      }
      const folder = folderAt(prefix, inherited, wanted, nowMs)
      seen.set(prefix, folder)
      for (const inner of folder.folders) queue.push([inner, folder.rules])
      for (const file of folder.files) {
        const [stats, last] = [statOf(file.absolute), file.last]
        if (!stats?.isFile()) continue
        const { ctimeMs, ino, mtimeMs, size } = stats
        const isSame = last?.listed.stamp !== undefined && last.stats.ctimeMs === ctimeMs &&
          last.stats.mtimeMs === mtimeMs && last.listed.size === size && last.stats.ino === ino
        file.last = isSame
          ? last
          : { stats: { ctimeMs, mtimeMs, ino }, listed: { path: file.path, size, stamp: stampOf(stats, nowMs) } }
        files.push(file.last.listed)
      }
    }
    known = seen
    return { files, skipped: [...seen.values()].flatMap(({ skipped }) => skipped) }
  }

  const findIgnored = (path: string): Listed | undefined => {
    const names = path.split("/")
    if (names.some((name) => name === "" || name === ".." || NEVER_INDEXED.has(name))) return undefined
    // No link is followed, and that goes for the folders on the way too.
    const isReachable = names.slice(0, -1).every((_, at) =>
      statOf(`${root}/${names.slice(0, at + 1).join("/")}`)?.isDirectory()
    )
    const stats = isReachable ? statOf(`${root}/${path}`) : undefined
    return stats?.isFile() ? { path, size: stats.size, stamp: stampOf(stats, Date.now()) } : undefined
  }

  return {
    list,
    unignored,
    findIgnored,
    read: readInside,
    folders: () => Array.from(known.keys(), (prefix) => `${root}/${prefix}`)
  }
}
