/**
 * The workspace on disk. Calls that take microseconds are synchronous, since a trip through the thread pool costs
 * more than they do; waiting for the disk and removing trees are not.
 */
import {
  confine,
  type DirectoryEntry,
  type ExtendedWorkspace,
  type FileStat,
  OutsideReads,
  Paths,
  type ResolveOptions,
  Workspace,
  WorkspaceError
} from "@mortise/core"
import { Effect, Layer, Result } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { promisify } from "node:util"
import { copyAttributes, ifPermitted } from "./attributes.ts"
import { codeOf, toWorkspaceError } from "./fsErrors.ts"
import { diskJournal } from "./journal.ts"
import { lockFiles } from "./lock.ts"
import type { Outside } from "./outside.ts"
import { replaceFile, resumeReplace } from "./replaceFile.ts"
import { makeSpills, type Spills } from "./spills.ts"

export interface DiskWorkspaceOptions {
  readonly root: string
  /** Where the journal and spill files go. It is made when first needed. */
  readonly home: string
  /** Folders outside the root that reading tools may read, with links resolved. */
  readonly readable?: ReadonlyArray<string>
  /** More folders that may be changed, with links resolved. */
  readonly folders?: ReadonlyArray<string>
  /** With it, other places can be read as far as `OutsideReads` allows. */
  readonly outside?: Outside
  /** For a machine that is not the user's: the only folders that `at` opens, with links resolved. */
  readonly confinedTo?: ReadonlyArray<string> | undefined
}

export const layerDiskWorkspace = (
  { confinedTo, folders = [], home, outside, readable = [], root }: DiskWorkspaceOptions
): Layer.Layer<Workspace, WorkspaceError> =>
  Layer.effect(
    Workspace,
    Effect.suspend(() =>
      open(
        Path.resolve(root),
        { home: Path.resolve(home), spills: makeSpills(Path.resolve(home)), readable, outside, confinedTo },
        folders
      )
    )
  )

/** What a workspace shares with those at other roots. */
interface Shared {
  readonly home: string
  readonly spills: Spills
  readonly readable: ReadonlyArray<string>
  readonly outside: Outside | undefined
  readonly confinedTo: ReadonlyArray<string> | undefined
}

const loadOutside = Effect.promise(() => import("./outside.ts"))

const attempt = <A>(path: string, operation: () => A) => Effect.try({ try: operation, catch: toWorkspaceError(path) })
const attemptAsync = <A>(path: string, operation: () => Promise<A>) =>
  Effect.tryPromise({ try: operation, catch: toWorkspaceError(path) })

const open = (
  folder: string,
  shared: Shared,
  folders: ReadonlyArray<string> = []
): Effect.Effect<ExtendedWorkspace, WorkspaceError> =>
  attempt(folder, () => {
    const { confinedTo, home, outside, readable, spills } = shared
    const root = Fs.realpathSync.native(folder)
    // The user's own instructions are read from the top of the disk.
    if (confinedTo && folder !== "/" && !confinedTo.some((each) => Paths.isWithin(root, each))) {
      throw new WorkspaceError({ reason: "NotFound", path: folder })
    }
    if (!Fs.statSync(root).isDirectory()) throw new WorkspaceError({ reason: "NotDirectory", path: folder })
    const locate = (path: string) => Path.resolve(root, path)
    const readOnly = () => [...readable, ...spills.folders()]

    const resolve = Effect.fnUntraced(function*(given: string, options?: ResolveOptions) {
      const obtain = options?.forReading && outside ? yield* OutsideReads : undefined
      const path = obtain && outside ? given.replace(/^~(?=\/|$)/, () => outside.userFolder) : given
      const within = confine({ root, folders, readable: readOnly(), readLink }, path, options)
      if (Result.isSuccess(within) || !obtain || !outside) return yield* Effect.fromResult(within)
      const anywhere = yield* Effect.fromResult(confine({ root, readable: ["/"], readLink }, path, options))
      return yield* (yield* loadOutside).admit({ given, path: anywhere }, outside, obtain)
    })

    const isOpen = Effect.map(
      outside?.closed ?? Effect.succeed(() => false),
      (isClosed) => (path: string) => !isClosed(path) || readOnly().some((each) => Paths.isWithin(path, each))
    )
    const search = Effect.gen(function*() {
      const native = yield* loadSearch(root)
      return native && (yield* loadOutside).withoutClosed(native, isOpen)
    })
    const list = Effect.fnUntraced(function*(path: string) {
      const entries = yield* attempt(path, () => Fs.readdirSync(locate(path), { withFileTypes: true }))
      const isShown = Path.isAbsolute(path) ? yield* isOpen : undefined
      return entries.filter(({ name }) => isShown?.(Path.join(path, name)) ?? true)
        .map((entry) => ({ name: entry.name, type: typeOf(entry) }))
    })

    return {
      root,
      folders,
      resolve,
      stat: (path) => attempt(path, () => stat(locate(path))),
      list,
      read: (path, range) =>
        attempt(path, () => read(locate(path), path, { range, checksPlace: confinedTo !== undefined })),
      create: (path, bytes, { like, mode } = {}) =>
        attemptAsync(path, () => create(locate(path), bytes, like === undefined ? undefined : locate(like), mode)),
      rename: (from, to) => attempt(from, () => Fs.renameSync(locate(from), locate(to))),
      replace: (from, to) => attempt(to, () => replaceFile(locate(from), locate(to))),
      resumeReplace: (path) => attempt(path, () => resumeReplace(locate(path))),
      lock: (paths) => lockFiles(home, paths.map(locate)),
      makeDirectory: (path) => attempt(path, () => Fs.mkdirSync(locate(path))),
      remove: (path, { recursive } = {}) =>
        attemptAsync(path, async () => {
          const absolute = locate(path)
          if (!Fs.lstatSync(absolute).isDirectory()) return Fs.unlinkSync(absolute)
          return recursive ? Fs.promises.rm(absolute, { recursive }) : Fs.rmdirSync(absolute)
        }),
      // A worktree's changes come back as a whole, so from there the added folders can only be read.
      at: (next, beside) => open(locate(next), { ...shared, readable: [...readable, ...folders] }, beside),
      openSpill: spills.open,
      journal: diskJournal(home, root),
      search
    }
  })

/** Undefined where ripgrep has no build. */
const loadSearch = (root: string) =>
  Effect.promise(async () => {
    const ripgrep = await import("@vscode/ripgrep").catch(() => undefined)
    return ripgrep && (await import("./search/ripgrep.ts")).makeSearch(ripgrep.rgPath, root)
  })

const typeOf = (entry: Fs.Dirent | Fs.Stats): DirectoryEntry["type"] =>
  entry.isFile() ? "file" : entry.isDirectory() ? "directory" : entry.isSymbolicLink() ? "symlink" : "other"

const readLink = (absolute: string): string | undefined => {
  try {
    return Fs.lstatSync(absolute, { throwIfNoEntry: false })?.isSymbolicLink() ? Fs.readlinkSync(absolute) : undefined
  } catch {
    // What cannot be examined cannot be opened either, and that failure names the cause.
    return undefined
  }
}

const stat = (absolute: string): FileStat | undefined => {
  try {
    const stats = Fs.lstatSync(absolute, { throwIfNoEntry: false })
    return stats && {
      type: typeOf(stats),
      size: stats.size,
      mode: stats.mode & 0o7777,
      links: stats.nlink,
      modifiedMs: stats.mtimeMs,
      changedMs: stats.ctimeMs,
      createdMs: stats.birthtimeMs || stats.ctimeMs,
      ...(stats.isSymbolicLink() && { target: Fs.readlinkSync(absolute) })
    }
  } catch (error) {
    if (codeOf(error) === "ENOTDIR" || codeOf(error) === "ENAMETOOLONG") return undefined
    throw error
  }
}

const read = (
  absolute: string,
  path: string,
  { checksPlace, range }: { readonly checksPlace: boolean; readonly range: Parameters<ExtendedWorkspace["read"]>[1] }
): Uint8Array => {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const fd = Fs.openSync(absolute, Fs.constants.O_RDONLY | Fs.constants.O_NONBLOCK | Fs.constants.O_NOFOLLOW)
  try {
    // A folder on the way may have become a link since the path was resolved, so the open file is asked where it lies.
    const place = checksPlace && process.platform === "linux" ? Fs.readlinkSync(`/proc/self/fd/${fd}`) : absolute
    if (Path.dirname(place) !== Path.dirname(absolute)) throw new WorkspaceError({ reason: "NotFound", path })
    const stats = Fs.fstatSync(fd)
    if (!stats.isFile()) throw new WorkspaceError({ reason: stats.isDirectory() ? "IsDirectory" : "NotRegular", path })
    const offset = range?.offset ?? 0
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(range?.length ?? Infinity, stats.size - offset)))
    let filled = 0
    for (let got = -1; got !== 0 && filled < bytes.length; filled += got) {
      got = Fs.readSync(fd, bytes, filled, bytes.length - filled, offset + filled)
    }
    return bytes.subarray(0, filled)
  } finally {
    Fs.closeSync(fd)
  }
}

const fsync = promisify(Fs.fsync)

const create = async (absolute: string, bytes: Uint8Array, like: string | undefined, mode: number | undefined) => {
  // A rename would replace a read-only file that a plain write could not.
  if (like !== undefined) Fs.accessSync(like, Fs.constants.W_OK)
  const fd = Fs.openSync(absolute, "wx", like === undefined ? 0o666 : 0o600)
  try {
    Fs.writeFileSync(fd, bytes)
    if (like !== undefined) copyAttributes(like, absolute, Fs.statSync(like).mode)
    if (mode !== undefined) ifPermitted(() => Fs.fchmodSync(fd, mode))
    await fsync(fd)
  } finally {
    Fs.closeSync(fd)
  }
}
