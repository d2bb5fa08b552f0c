/** Where a repository lies, and what it says about which files count. That is read without the git program. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { isRacy, namesIn, native, readAt, readRegular, statOf, withFile } from "../files.ts"
import type { Site } from "../Site.ts"
import { GitIndex } from "./GitIndex.ts"

type Place = Pick<Site, "git" | "isConfined" | "root">

export class Repository {
  /** Absolute, with a "/" at the end. */
  readonly top: string
  /** The folder that all worktrees share. */
  readonly common: string
  /** The folder that holds this worktree's HEAD and index. */
  readonly own: string
  /** The program to run on it. */
  readonly git: string | undefined
  index = new GitIndex()
  /** When git wrote the index. */
  indexMs = 0
  exclude = ""
  /** The same for as long as the index has the same entries, although `git status` rewrites it. */
  entriesStamp: string | undefined
  private stamp: string | undefined
  private readonly place: Place

  static at(top: string, place: Place): Repository | undefined {
    const own = gitFolderAt(top)
    return own === undefined ? undefined : new Repository(top, own, place)
  }

  /** The folder that all worktrees share, of the repository that a folder is or lies in. */
  static commonAround(folder: string): string | undefined {
    const own = gitFolderAt(Repository.topAbove(folder) ?? folder)
    return own && commonOf(own)
  }

  /** `path` is that of its `.git`, from the root. */
  static of(site: Site, path: string): Repository | undefined {
    return Repository.at(`${Path.resolve(site.root, path, "..")}/`, site)
  }

  /** The top of the nearest repository around a folder, unless the folder is one itself. */
  static topAbove(folder: string): string | undefined {
    const top = Paths.ancestors(folder).findLast((each) => orUndefined(() => statOf(`${each}/.git`)))
    return top === undefined || `${top}/` === folder ? undefined : `${top}/`
  }

  private constructor(top: string, own: string, place: Place) {
    this.git = place.git
    this.place = place
    this.top = top
    this.own = own
    this.common = commonOf(own)
    this.read()
    this.entriesStamp = this.stamp
  }

  get config() {
    return textOf(`${this.common}/config`)
  }

  /** Git runs outside the sandbox, and follows pointers, links and `alternates` further than a command could. */
  leadsElsewhere(): boolean {
    if (!this.place.isConfined) return false
    const isOwn = (folder: string) =>
      `${folder}/`.startsWith(this.place.root) &&
      orUndefined(() => Fs.realpathSync.native(native(folder), "latin1")) === folder && !hasWayOut(folder)
    return commonOf(this.own) !== this.common || ![...new Set([this.own, this.common])].every(isOwn)
  }

  /** Reads what has changed. Returns the absolute paths that it bears on, or "all". */
  refresh(): ReadonlyArray<string> | "all" {
    const [index, exclude] = [this.index, this.exclude]
    this.read()
    const paths = index === this.index ? [] : index.differences(this.index)
    // A split index has most of its entries in another file.
    const isSplit = () => orUndefined(() => namesIn(this.own))?.some((name) => name.startsWith("sharedindex."))
    if (paths.length > 0 || (index !== this.index && isSplit())) this.entriesStamp = this.stamp
    return exclude === this.exclude ? paths.map((path) => this.top + path) : "all"
  }

  private read() {
    this.exclude = textOf(`${this.common}/info/exclude`)
    const stats = orUndefined(() => statOf(`${this.own}/index`))
    const stamp = indexStampOf(this.own)
    if (stamp === undefined || stamp !== this.stamp) {
      this.stamp = stamp
      this.indexMs = stats?.mtimeMs ?? 0
      this.index = new GitIndex(
        readRegular(`${this.own}/index`),
        /objectformat\s*=\s*sha256/i.test(this.config) ? 32 : 20
      )
    }
  }
}

const gitFolderAt = (top: string): string | undefined => {
  const stats = orUndefined(() => statOf(`${top}.git`))
  if (!stats) return undefined
  const pointer = stats.isFile() ? /^gitdir: (.+)/.exec(textOf(`${top}.git`))?.[1] : ".git"
  return pointer === undefined ? undefined : Path.resolve(top, pointer)
}

const commonOf = (own: string) => Path.resolve(own, textOf(`${own}/commondir`).trim())

/** A hook is often a link, and git runs none here. */
const hasWayOut = (gitFolder: string, below = ""): boolean =>
  Fs.readdirSync(native(gitFolder + below), { withFileTypes: true, encoding: "latin1" }).some((entry) => {
    const path = `${below}/${entry.name}`
    if (/^\/(hooks|lfs|modules)$/.test(path)) return false
    if (entry.isDirectory()) return hasWayOut(gitFolder, path)
    return entry.isSymbolicLink() || path.toLowerCase() === "/objects/info/alternates"
  })

const CHECKSUM_BYTES = 20

/** It is the same for as long as the index is. The index ends in a checksum, unless `index.skipHash` is set. */
const indexStampOf = (own: string): string | undefined =>
  orUndefined(() => {
    const stats = statOf(`${own}/index`)
    if (!stats?.isFile()) return "none"
    const at = Math.max(0, stats.size - CHECKSUM_BYTES)
    const checksum = withFile(native(`${own}/index`), "r", (fd) => readAt(fd, at, CHECKSUM_BYTES)).toString("hex")
    if (/^0*$/.test(checksum) && isRacy(stats, Date.now())) return undefined
    return `${stats.ctimeMs} ${stats.size} ${stats.ino} ${checksum}`
  })

export const textOf = (absolute: string) => readRegular(absolute)?.toString("latin1") ?? ""
