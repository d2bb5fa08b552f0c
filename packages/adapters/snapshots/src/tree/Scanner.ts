/** Brings a listing up to date with the disk, and says what differs. It reads no file's content. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import { isRacy, kindOf, modeOf, namesIn, objectIdOf, split, statOf, toBytes } from "../files.ts"
import { Repository, textOf } from "../git/Repository.ts"
import {
  enter,
  ignoreFilesAbove,
  inheritedBy,
  isTracked,
  matches,
  type Rules,
  rulesOf,
  withPatterns
} from "../git/Rules.ts"
import { LIMITS, NO_ROOM, TOO_MANY } from "../limits.ts"
import { isPause, paced, type Work } from "../pace.ts"
import type { Site } from "../Site.ts"
import { BORROWED, type Entry, IGNORED, type Listing, REBUILDABLE, type Update } from "./Entry.ts"
import { countEntries, isRebuildableFile, isSmall, originOf } from "./ignored.ts"
import { Watcher } from "./Watcher.ts"

/** Fewer entries than this are walked as quickly as a watcher answers. */
const WATCH_FROM = 16
const OUR_TEMP = /^\.mortise-.*\.tmp$/
/** Put back, these would stop git or be litter. */
const GIT_TEMP = /\.lock$|\/objects\/(?:[^/]+\/)?tmp_[^/]*$|\/gc\.pid$/
const IN_GIT: Rules = { patterns: [], isInIgnored: true }

const PENDING = "it has not been copied yet"

export class TooLarge extends Error {}

export interface ScanOptions {
  readonly isThorough?: boolean | undefined
  readonly signal?: AbortSignal | undefined
}

type ScanSite = Omit<Site, "store"> & { readonly store: { readonly folder: string } }

export class Scanner {
  private readonly root: string
  private readonly project: string
  private readonly site: ScanSite
  /** Our own folders, in case they lie within the root. */
  private readonly skipped: ReadonlyArray<string>
  private readonly skipsIgnored: boolean
  private readonly listing: Listing
  private readonly watcher: Watcher
  private readonly rules = new Map<string, Rules>()
  private readonly repositories = new Map<string, Repository>()
  private outer: Repository | undefined
  /** They can change through another name, of which no watcher hears. */
  private readonly hardLinked = new Set<string>()
  /** Folders that are not copied, and whose own time is all that tells of a change in them. */
  private readonly unlisted = new Set<string>()
  /** How many entries each ignored folder had when it was taken in. */
  private readonly admitted = new Map<string, number>()
  private surroundings = ""
  private size = 0
  private startMs = 0
  private isFirst = true
  private updates: Array<Update> = []

  constructor(site: ScanSite, listing: Listing, bell: string) {
    const { around, home, project, root, store } = site
    this.root = root
    this.site = site
    this.project = project ?? root
    this.skipped = [store.folder, orUndefined(() => Fs.realpathSync(home)) ?? home].map(toBytes)
      .concat(around?.slice(0, -1) ?? [])
    this.skipsIgnored = around !== undefined
    this.listing = listing
    this.watcher = new Watcher(bell)
  }

  get repository() {
    return this.repositories.get("") ?? this.outer
  }

  /** The one around the root, and all within it. */
  get allRepositories(): Array<Repository> {
    return [...this.repositories.values(), ...this.outer ? [this.outer] : []]
  }

  get isWatching() {
    return this.watcher.has(this.root)
  }

  /** With `isThorough`, it walks the tree even if it is watching. */
  async scan({ isThorough = false, signal }: ScanOptions): Promise<Array<Update>> {
    const heard = await this.watcher.take()
    return paced(this.update(isThorough ? undefined : heard), signal)
  }

  close() {
    this.watcher.close()
  }

  private *update(heard: ReadonlySet<string> | undefined): Work<Array<Update>> {
    if (this.isFirst) { for (const entries of this.listing.values()) this.size += entries.size }
    this.startMs = Date.now()
    this.updates = []
    const { root } = this
    const top = Repository.topAbove(root)
    if (top !== this.outer?.top) this.outer = top === undefined ? undefined : Repository.at(top, this.site)
    const { outer } = this
    const news = this.allRepositories.map((each) => each.refresh())
    const surroundings = JSON.stringify([statOf(root)?.ino, outer && ignoreFilesAbove(outer, root)])
    if (!heard || news.includes("all") || surroundings !== this.surroundings) yield* this.walk("", false)
    else {
      const paths = [...heard, ...news.flat()].filter((path) => path.startsWith(root))
      yield* this.revisit([...paths.map((path) => path.slice(root.length)), ...this.hardLinked, ...this.unlisted])
    }
    this.surroundings = surroundings
    this.isFirst = false
    if (this.size < WATCH_FROM) this.watcher.close()
    return this.updates.splice(0)
  }

  private *revisit(paths: ReadonlyArray<string>): Work {
    const due = new Set<string>()
    for (const prefix of this.listing.keys()) if (!this.watcher.has(this.root + prefix)) due.add(prefix.slice(0, -1))
    for (const path of paths) {
      const [prefix, name] = split(path)
      if (!this.listing.has(prefix)) due.add(Paths.ancestors(path).find((each) => !this.listing.has(`${each}/`)) ?? "")
      else due.add(name === ".gitignore" || name === ".git" ? prefix.slice(0, -1) : path)
    }
    if (due.has("")) return yield* this.walk("", false)
    // Visiting a folder covers all that is in it.
    const linked = this.hardLinked.size
    for (const path of due) {
      if (!Paths.ancestors(path).some((each) => due.has(each))) yield* this.visit(...split(path), false) ?? []
      yield
    }
    // Nothing was heard about the other name of a new hard link.
    if (this.hardLinked.size > linked) yield* this.walk("", false)
  }

  private *walk(prefix: string, isQuiet: boolean, inherited = inheritedBy(this.root, this.outer)): Work {
    const folder = this.root + prefix
    if (Date.now() - this.startMs > LIMITS.scanMs) throw new TooLarge("listing its files takes too long")
    if (this.isFirst || this.size >= WATCH_FROM) this.watcher.watch(folder)
    const names = orUndefined(() => namesIn(folder))
    if (!names) {
      // What it holds is unknown, not gone. If it never could be read, none of it may look new later.
      if (!this.listing.has(prefix) && prefix !== "") this.set(prefix.slice(0, -1), IGNORED, true)
      return
    }
    const entries = this.listing.get(prefix) ?? new Map<string, Entry>()
    this.listing.set(prefix, entries)
    if (this.size - entries.size + names.length > LIMITS.entries) {
      throw new TooLarge(`it holds more than ${LIMITS.entries.toLocaleString("en")} files`)
    }

    const repository = names.includes(".git")
      ? this.repositories.get(prefix) ?? Repository.at(folder, this.site)
      : undefined
    if (repository) this.repositories.set(prefix, repository)
    else this.repositories.delete(prefix)
    const text = names.includes(".gitignore") ? textOf(`${folder}.gitignore`) : ""
    const rules = repository ? rulesOf(repository) : inherited
    this.rules.set(prefix, rules === IN_GIT ? rules : withPatterns(rules, folder, text))

    // By the list, not by asking for each: where case is ignored, a name that was respelled still answers.
    const present = new Set(names)
    for (const name of entries.keys()) if (!present.has(name)) this.set(prefix + name, undefined, isQuiet)
    let round = 0
    for (const name of names) {
      const rest = this.visit(prefix, name, isQuiet)
      if (rest) yield* rest
      if (isPause(round++)) yield
    }
    yield
  }

  /** For a folder, it gives the work that remains. A generator for each file would cost too much. */
  private visit(prefix: string, name: string, isQuiet: boolean): Work | void {
    const path = prefix + name
    const rules = this.rules.get(prefix)
    const absolute = this.root + path
    if (!rules || this.skipped.includes(absolute) || OUR_TEMP.test(name)) return
    if (rules === IN_GIT && GIT_TEMP.test(path)) return
    const old = this.listing.get(prefix)?.get(name)
    // This scan has found it already.
    if (old?.at === PENDING) return
    let stats: Fs.Stats | undefined
    try {
      stats = statOf(absolute)
    } catch {
      return old ? undefined : this.set(path, IGNORED, true)
    }
    const kind = stats && kindOf(stats)
    if (!stats || !kind) return this.set(path, undefined, isQuiet)
    if (kind === "folder") return this.visitFolder(path, stats, rules, isQuiet)

    const isSkipped =
      (rules.isInSkipped || ((this.skipsIgnored || isRebuildableFile(name)) && matches(rules, absolute))) &&
      !isTracked(rules, absolute)
    if (isSkipped && (!old || old.kind === "ignored")) return this.set(path, IGNORED, true)
    const mode = modeOf(stats)
    const { ino, mtimeMs, size } = stats
    const isObject = rules === IN_GIT && objectIdOf(path) !== undefined
    if (stats.nlink > 1 && !isObject) this.hardLinked.add(path)
    const isSame = old?.kind === kind && old.size === size && old.mode === mode &&
      (isObject || (old.ctimeMs === stats.ctimeMs && old.mtimeMs === mtimeMs && old.ino === ino))
    if (!isSame || this.needsCopy(absolute, old)) {
      const ctimeMs = isRacy(stats, this.startMs) || isRacy(stats, Date.now()) ? 0 : stats.ctimeMs
      // Elsewhere, unpacking an archive sets the time of birth too.
      const bornMs = process.platform === "linux" && stats.nlink === 1 ? stats.birthtimeMs : undefined
      const entry: Entry = { kind, mode, size, mtimeMs, ctimeMs, ino, id: "", at: PENDING }
      this.set(path, entry, isQuiet || old?.kind === "ignored", bornMs)
    }
    // What has just become ignored was compared one last time.
    if (isSkipped) this.set(path, IGNORED, true)
  }

  private *visitFolder(path: string, stats: Fs.Stats, outer: Rules, isQuiet: boolean): Work {
    const [prefix, name] = split(path)
    const folder = `${this.root}${path}/`
    const old = this.listing.get(prefix)?.get(name)
    const rules = name === ".git" || outer === IN_GIT ? IN_GIT : enter(outer, folder)
    const reason = rules.isInIgnored && !this.project.startsWith(folder)
      ? yield* this.whyToSkip(path, outer, old)
      : undefined
    const isSkipped = reason !== undefined && !isTracked(rules, folder)
    const isNamed = isSkipped && (reason === TOO_MANY || reason === REBUILDABLE)
    if (isNamed) this.unlisted.add(path)
    const skipped: Entry = { ...IGNORED, mtimeMs: isNamed ? stats.mtimeMs : 0, at: reason ?? 0 }
    if (isSkipped && old?.kind !== "folder") {
      return this.set(path, skipped, isQuiet || (old !== undefined && old.at !== reason))
    }

    const quiet = isQuiet || old?.kind === "ignored"
    const mode = modeOf(stats)
    if (old?.kind !== "folder" || old.mode !== mode || old.ino !== stats.ino) {
      this.set(path, { ...IGNORED, kind: "folder", mode, ino: stats.ino }, quiet)
    }
    if (reason === undefined || rules !== IN_GIT) {
      yield* this.walk(`${path}/`, quiet, reason === undefined ? rules : { ...rules, isInSkipped: true })
    }
    // What has just become ignored was compared one last time.
    if (isSkipped) this.set(path, skipped, true)
  }

  /** Of a folder that git ignores, or a `.git`. */
  private *whyToSkip(path: string, outer: Rules, old: Entry | undefined): Work<string | undefined> {
    const [prefix, name] = split(path)
    if (outer === IN_GIT) return undefined
    if (this.skipsIgnored || (outer.isInSkipped && name !== ".git")) return ""
    const origin = orUndefined(() => originOf(this.root + path, name, () => namesIn(this.root + prefix)))
    if (origin === "cache") return ""
    if (origin === "install") return REBUILDABLE
    if (this.admitted.has(path)) return undefined
    if (origin === "build") {
      if ((old?.at === REBUILDABLE && !this.isFirst) || !isSmall(`${this.root}${path}/`)) return REBUILDABLE
      this.admitted.set(path, 0)
      return undefined
    }
    // The outermost ignored folder was counted with all that is in it.
    if (outer.isInIgnored) return undefined
    if (old?.at === TOO_MANY && !this.isFirst) return TOO_MANY
    const room = LIMITS.ignoredEntries - [...this.admitted.values()].reduce((sum, count) => sum + count, 0)
    const count = yield* countEntries(`${this.root}${path}/`, room)
    if (count > room) return TOO_MANY
    this.admitted.set(path, count)
    return undefined
  }

  /** Git may prune a blob once its index no longer names it. */
  private needsCopy(absolute: string, { at, id }: Entry) {
    const { repository } = this
    return at === BORROWED
      ? repository?.index.idOf(absolute.slice(repository.top.length)) !== id
      : at === NO_ROOM && this.isFirst
  }

  private set(path: string, after: Entry | undefined, isQuiet: boolean, bornMs?: number) {
    const [prefix, name] = split(path)
    const entries = this.listing.get(prefix)
    const before = entries?.get(name)
    if (!entries || before === after) return
    if (
      before?.kind === "ignored" && after?.kind === "ignored" && before.at === after.at &&
      before.mtimeMs === after.mtimeMs
    ) return
    if (before?.kind === "folder" && after?.kind !== "folder") {
      const inner = `${path}/`
      for (const each of this.listing.get(inner)?.keys() ?? []) this.set(inner + each, undefined, isQuiet)
      for (const map of [this.listing, this.rules, this.repositories]) map.delete(inner)
      this.watcher.forget(this.root + inner)
      this.admitted.delete(path)
    }
    if (after) entries.set(name, after)
    else entries.delete(name)
    if (!after) this.hardLinked.delete(path)
    if (after?.kind !== "ignored") this.unlisted.delete(path)
    this.size += Number(!before) - Number(!after)
    this.updates.push({ path, before, after, isQuiet, bornMs })
  }
}
