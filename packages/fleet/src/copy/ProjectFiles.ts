/**
 * Follows the working copy, `.git` and all, as plain files. It uses undo's scanner, so what moves is what undo covers,
 * and on Linux the kernel says which names have changed.
 */
import {
  type GitIndex,
  type Listing,
  native,
  paced,
  REBUILDABLE,
  Scanner,
  statOf,
  toBytes,
  TOO_MANY,
  toText,
  type Work
} from "@mortise/adapters-snapshots/tree"
import { type PathNote, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { Area } from "./Area.ts"
import { givenInGit } from "./clone.ts"
import { isPlain, statWithin } from "./disk.ts"
import type { Entry } from "./format.ts"

/** The kernel does not report a write through a memory map, so the tree is walked too: this many entries for each look. */
const WALKED_PER_LOOK = 100
/** These speak of one worker's packs and paths. */
const OF_THIS_WORKER = /^\.git\/(objects\/pack\/multi-pack-index|objects\/info\/commit-graph|worktrees($|\/))/

const REASONS: Readonly<Record<string, string>> = {
  [REBUILDABLE]: "an install or a build makes it, so run that again",
  [TOO_MANY]: "git ignores it, and it holds too many files"
}

export interface ProjectOptions {
  readonly root: string
  /** A private folder beside it. */
  readonly scratch: string
  readonly base: string
  /** That of the checkout, before any save was laid over it. */
  readonly index: GitIndex
  readonly saved: Map<string, Entry>
  readonly named: ReadonlyArray<string>
}

export class ProjectFiles {
  readonly area: Area
  /** What file tools wrote in folders that otherwise stay behind. */
  readonly named: Set<string>
  private readonly options: ProjectOptions
  /** The scanner does not list these, so each look asks after each. */
  private readonly followed: Set<string>
  private readonly skipped = new Map<string, string>()
  private readonly due = new Set<string>()
  private listing: Listing = new Map()
  private scanner: Scanner | undefined
  private looksSinceWalk = 0

  constructor(options: ProjectOptions) {
    const { base, index, named, root, saved } = options
    const given = new Set(givenInGit(base))
    const isGiven = (path: string) => given.has(path) || index.tracks(path) || index.tracks(`${path}/`)
    this.options = options
    this.area = new Area(toBytes(`${root}/`), saved, isGiven)
    this.named = new Set(named)
    this.followed = new Set(named)
  }

  get unkept(): Array<PathNote> {
    const unreadable = Array.from(this.area.unreadable, (path) => [path, "it cannot be read"] as const)
    const worktrees = Array.from(
      this.listing.get(".git/worktrees/")?.keys() ?? [],
      (name) => [`.git/worktrees/${name}`, "it is a worktree, of which only the branch moves"] as const
    )
    return [...worktrees, ...this.skipped, ...unreadable].map(([path, reason]) => ({ path: toText(path), reason }))
  }

  /** Takes the files as they are for saved. What a new `.git` was furnished with waits for the first save. */
  async start() {
    const { area, options: { index } } = this
    await this.scan(true)
    const paths = new Set([...this.due, ...area.saved.keys(), ...index.paths])
    this.due.clear()
    await paced(this.adopt(paths))
  }

  /** `written` are paths from the root that a file tool wrote. */
  async look({ isThorough = false, written = [] }: { isThorough?: boolean; written?: ReadonlyArray<string> }) {
    if (!statOf(this.area.top)) throw new Error("its folder is gone")
    this.looksSinceWalk++
    await this.scan(isThorough || this.looksSinceWalk * WALKED_PER_LOOK > this.area.seen.size + 10 * WALKED_PER_LOOK)
    const { root } = this.options
    for (const path of written.map((each) => toBytes(Path.relative(root, Path.resolve(root, each))))) {
      if (!isPlain(path) || this.isListed(path) || !statWithin(this.area.top, path)) continue
      this.named.add(path)
      this.followed.add(path)
    }
    await paced(this.compare())
  }

  close() {
    this.scanner?.close()
    this.scanner = undefined
  }

  private *adopt(paths: Iterable<string>): Work {
    const { area, options: { index } } = this
    for (const path of paths) {
      const isListed = this.isListed(path)
      if (!isListed && !area.saved.has(path) && !area.isGiven(path)) continue
      const stats = isListed ? statOf(area.top + path) : statWithin(area.top, path)
      if (!stats) continue
      if (!isListed) this.followed.add(path)
      yield* area.adopt(path, stats, area.saved.get(path)?.id ?? index.idOf(path) ?? "")
      if (!area.saved.has(path) && !area.isGiven(path)) area.unsaved.add(path)
      yield
    }
  }

  private *compare(): Work {
    const { area } = this
    for (const path of [...this.followed, ...area.unreadable]) this.due.add(path)
    for (const path of this.due) {
      const isListed = this.isListed(path)
      // What the base commit has is never left behind, whatever the rules now say of its folder.
      if (!isListed && area.isGiven(path) && statWithin(area.top, path)) this.followed.add(path)
      if (isListed || this.followed.has(path)) yield* area.look(path)
      else area.drop(path)
      this.due.delete(path)
      yield
    }
  }

  private async scan(isThorough: boolean) {
    const { area, options: { scratch } } = this
    if (isThorough) this.looksSinceWalk = 0
    if (!this.scanner) {
      Fs.mkdirSync(scratch, { recursive: true })
      this.listing = new Map()
      this.skipped.clear()
      const site = { root: area.top, home: scratch, store: { folder: scratch }, git: undefined }
      this.scanner = new Scanner(site, this.listing, scratch)
      for (const path of area.seen.keys()) this.due.add(path)
    }
    try {
      for (const { after, path } of await this.scanner.scan({ isThorough })) {
        const reason = after?.kind === "ignored" ? REASONS[after.at] : undefined
        if (reason && path === ".git") throw new Error("its .git holds too many files")
        if (reason) this.skipped.set(path, reason)
        else this.skipped.delete(path)
        // Until it is told that a file was dealt with, the scanner passes over it.
        if (after && after.kind !== "ignored") after.at = 0
        this.due.add(path)
      }
    } catch (error) {
      // Its listing is now ahead of what it has told.
      this.close()
      throw error
    }
  }

  private isListed(path: string) {
    const at = path.lastIndexOf("/") + 1
    const entry = this.listing.get(path.slice(0, at))?.get(path.slice(at))
    return entry !== undefined && entry.kind !== "ignored" && !OF_THIS_WORKER.test(path)
  }
}

/** Gives a checkout the modes that the usual umask would, since undo's records hold another worker's. */
export const evenModes = (root: string, index: GitIndex): void => {
  if ((Fs.statSync(`${root}/.git`).mode & 0o777) === 0o755) return
  const top = toBytes(`${root}/`)
  for (const path of new Set(index.paths.flatMap((each) => [...Paths.ancestors(each), each]))) {
    const stats = statWithin(top, path)
    if (stats && !stats.isSymbolicLink()) Fs.chmodSync(native(top + path), stats.mode & 0o100 ? 0o755 : 0o644)
  }
}
