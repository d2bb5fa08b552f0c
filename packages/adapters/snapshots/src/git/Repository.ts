/** Where a repository lies, and what it says about which files count. That is read without the git program. */
import { orUndefined, Paths } from "@mortise/core"
import * as Path from "node:path"
import { isRacy, readRegular, statOf } from "../files.ts"
import type { Site } from "../Site.ts"
import { GitIndex } from "./GitIndex.ts"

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
  private stamp: string | undefined

  static at(top: string, git: string | undefined): Repository | undefined {
    const stats = orUndefined(() => statOf(`${top}.git`))
    if (!stats) return undefined
    const pointer = stats.isFile() ? /^gitdir: (.+)/.exec(textOf(`${top}.git`))?.[1] : ".git"
    return pointer === undefined ? undefined : new Repository(top, Path.resolve(top, pointer), git)
  }

  /** `path` is that of its `.git`, from the root. */
  static of({ git, root }: Site, path: string): Repository | undefined {
    return Repository.at(`${Path.resolve(root, path, "..")}/`, git)
  }

  /** The top of the nearest repository around a folder, unless the folder is one itself. */
  static topAbove(folder: string): string | undefined {
    const top = Paths.ancestors(folder).findLast((each) => orUndefined(() => statOf(`${each}/.git`)))
    return top === undefined || `${top}/` === folder ? undefined : `${top}/`
  }

  private constructor(top: string, own: string, git: string | undefined) {
    this.git = git
    this.top = top
    this.own = own
    this.common = Path.resolve(own, textOf(`${own}/commondir`).trim())
    this.read()
  }

  get config() {
    return textOf(`${this.common}/config`)
  }

  /** Reads what has changed. Returns the absolute paths that it bears on, or "all". */
  refresh(): ReadonlyArray<string> | "all" {
    const [index, exclude] = [this.index, this.exclude]
    this.read()
    if (exclude !== this.exclude) return "all"
    return index === this.index ? [] : index.differences(this.index).map((path) => this.top + path)
  }

  private read() {
    this.exclude = textOf(`${this.common}/info/exclude`)
    const stats = orUndefined(() => statOf(`${this.own}/index`))
    const stamp = `${stats?.ctimeMs} ${stats?.size} ${stats?.ino}`
    if (stamp !== this.stamp) {
      this.stamp = stats && isRacy(stats, Date.now()) ? undefined : stamp
      this.indexMs = stats?.mtimeMs ?? 0
      this.index = new GitIndex(
        readRegular(`${this.own}/index`),
        /objectformat\s*=\s*sha256/i.test(this.config) ? 32 : 20
      )
    }
  }
}

export const textOf = (absolute: string) => readRegular(absolute)?.toString("latin1") ?? ""
