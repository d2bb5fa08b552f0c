/**
 * What a computation has seen of the disk, so that its result can be used again for as long as all that is unchanged.
 * Checking takes one `lstat` for each entry on the way to what it looked at. Only looks through `paths.ts` are noted.
 */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { type Look, lstat, MAX_LINKS, observing } from "./paths.ts"

interface Seen {
  readonly stats: Fs.Stats
  /** A change in the same tick of the file system's clock would leave its change time as it is. */
  readonly isSettled: boolean
  readonly target: string | undefined
  /** Of a folder: the names that were looked for in vain. */
  readonly missing: Set<string>
  /** Of a folder: all its names. */
  listing?: string
  /** Of a file. */
  wasRead?: boolean
}

/** FAT's ticks are the longest. */
export const TICK_MS = 2000

const listingOf = (folder: string) => orUndefined(() => Fs.readdirSync(folder).join("/")) ?? ""

export class Observations {
  private readonly seen = new Map<string, Seen>()

  during<A>(compute: () => A): A {
    return observing((path, what) => this.add(path, what), compute)
  }

  stillHold(): boolean {
    for (const [path, seen] of this.seen) if (!isUnchanged(path, seen)) return false
    return true
  }

  /** Follows the path name by name, as the kernel does. */
  private add(path: string, what: Look) {
    const ahead = (Path.isAbsolute(path) ? path : `${process.cwd()}/${path}`).split("/").reverse()
    let end = "/"
    for (let links = 0; ahead.length > 0 && links <= MAX_LINKS;) {
      const name = ahead.pop() ?? ""
      if (name === "" || name === ".") continue
      const next = name === ".." ? Path.dirname(end) : `${end === "/" ? "" : end}/${name}`
      const folder = this.at(end)
      const seen = folder?.missing.has(name) ? undefined : this.at(next)
      if (seen === undefined) return void folder?.missing.add(name)
      if (seen.target === undefined) {
        end = next
        continue
      }
      links++
      ahead.push(...seen.target.split("/").reverse())
      if (Path.isAbsolute(seen.target)) end = "/"
    }
    const last = what === "content" ? this.at(end) : undefined
    if (last?.stats.isDirectory()) last.listing ??= listingOf(end)
    else if (last) last.wasRead = true
  }

  private at(path: string) {
    const stats = this.seen.has(path) ? undefined : lstat(path)
    if (stats) {
      const target = stats.isSymbolicLink() ? orUndefined(() => Fs.readlinkSync(path)) : undefined
      this.seen.set(path, { stats, target, isSettled: Date.now() - stats.ctimeMs > TICK_MS, missing: new Set() })
    }
    return this.seen.get(path)
  }
}

const isUnchanged = (path: string, { isSettled, listing, missing, stats, target, wasRead }: Seen) => {
  const now = lstat(path)
  if (now?.ino !== stats.ino || now.mode !== stats.mode || now.dev !== stats.dev) return false
  if (isSettled && now.ctimeMs === stats.ctimeMs) return true
  if (target !== undefined) return orUndefined(() => Fs.readlinkSync(path)) === target
  if (wasRead || (listing !== undefined && listingOf(path) !== listing)) return false
  return [...missing].every((name) => lstat(`${path}/${name}`) === undefined)
}
