/** Follows what moves of a working copy's own state: undo's records, what the agent remembered, and the last publishing. */
import { namesIn, paced, statOf, toBytes, type Work } from "@mortise/adapters-snapshots/tree"
import { orUndefined, type PathNote } from "@mortise/core"
import { Area, MAX_BYTES, MAX_ENTRIES } from "./Area.ts"
import type { Entry } from "./format.ts"

export const PUBLISHED = "published"

export class StateFiles {
  readonly area: Area
  private readonly snapshots: string
  private isFull = false

  constructor(folder: string, key: string, saved: Map<string, Entry>) {
    this.area = new Area(toBytes(`${folder}/`), saved)
    this.snapshots = `snapshots/${key}`
  }

  get unkept(): Array<PathNote> {
    const reason = "undo's records are over their limit of 1 GiB, so it cannot take back all that was done"
    return this.isFull ? [{ path: ".", reason }] : []
  }

  start(): Promise<void> {
    return paced(this.adopt())
  }

  look(): Promise<void> {
    return paced(this.compare())
  }

  private *adopt(): Work {
    for (const { id, path } of this.area.saved.values()) {
      const stats = statOf(this.area.top + path)
      if (stats) yield* this.area.adopt(path, stats, id)
    }
  }

  private *compare(): Work {
    const { area, snapshots } = this
    const records = ["sessions", "apart"].flatMap((name) => this.within(`${snapshots}/undo/${name}`))
      .flatMap((folder) => this.within(folder)).filter((path) => !path.endsWith(".tmp"))
    // Between two calls nothing writes these databases, so each is whole together with its log.
    const databases = [...this.within("memory"), ...this.within("team")].filter((path) => !path.endsWith("-shm"))
    const others = [`${snapshots}/undo-version`, PUBLISHED, ...databases]
    const present = new Set([...records, ...others])
    let room = MAX_BYTES
    for (const [path, { size }] of area.seen) {
      if (present.has(path)) room -= size
      else area.drop(path)
    }
    for (const path of others) yield* area.look(path)
    this.isFull = false
    // A record is written once.
    for (const path of records.filter((each) => !area.seen.has(each))) {
      const size = statOf(area.top + path)?.size ?? 0
      if (size > room || area.seen.size >= MAX_ENTRIES) {
        this.isFull = true
        continue
      }
      room -= size
      yield* area.look(path)
    }
  }

  private within(folder: string): Array<string> {
    const absolute = this.area.top + folder
    const names = statOf(absolute)?.isDirectory() ? orUndefined(() => namesIn(absolute)) ?? [] : []
    return names.map((name) => `${folder}/${name}`)
  }
}
