/**
 * Says exactly which names have changed, so that a large tree need not be walked. It relies on inotify, which queues
 * an event before the system call returns, in one queue for the whole process: once the event of a write of our own
 * has come, all earlier ones have too.
 */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { native } from "../files.ts"

/** ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS, F2FS and bcachefs. Shared and remote file systems change unannounced. */
const LOCAL = new Set([0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010, 0xca451a4e])
const PATIENCE_MS = 1000

const setting = (name: string) =>
  Number(orUndefined(() => Fs.readFileSync(`/proc/sys/fs/inotify/${name}`, "utf8")) ?? 0)

/** Counted for the whole process, because the echo of an earlier watcher's bell may still be in the queue. */
let rings = 0

/** One project's burst can overflow the queue for all. Node empties the queue within one turn of the event loop. */
const bursts = { events: 0, overflows: 0 }

const countEvent = (maxEvents: number) => {
  if (bursts.events === 0) setImmediate(() => bursts.events = 0).unref()
  bursts.events++
  if (bursts.events >= maxEvents) bursts.overflows++
}

export class Watcher {
  private readonly watchers = new Map<string, Fs.FSWatcher>()
  /** Node drops the notice that the queue overflowed, so any burst that comes near its size counts as one. */
  private readonly maxEvents = setting("max_queued_events") / 4
  /** The user's editor needs some too. */
  private readonly maxWatchers = setting("max_user_watches") / 2
  private changed = new Set<string>()
  private events = 0
  private overflows = bursts.overflows
  private readonly bell: string

  /** `bell` is a private folder. */
  constructor(bell: string) {
    this.bell = bell
  }

  has(folder: string) {
    return this.watchers.has(folder)
  }

  /** Call it before reading the folder, whose path ends in "/". It does nothing where watching cannot be trusted. */
  watch(folder: string) {
    const watcher = this.watchers.size >= this.maxWatchers ? undefined : orUndefined(() => {
      if (!LOCAL.has(Fs.statfsSync(native(folder)).type)) return undefined
      return Fs.watch(native(folder), { persistent: false, encoding: "latin1" }, (_, name) => {
        countEvent(this.maxEvents)
        if (++this.events < this.maxEvents && name) this.changed.add(folder + name)
      }).on("error", () => this.events = Infinity)
    })
    this.forget(folder)
    if (watcher) this.watchers.set(folder, watcher)
  }

  forget(folder: string) {
    this.watchers.get(folder)?.close()
    this.watchers.delete(folder)
  }

  /** The absolute paths that have changed since it was last asked, or undefined if it cannot say. */
  async take(): Promise<ReadonlySet<string> | undefined> {
    const isComplete = this.watchers.size > 0 && await this.ring() && this.events < this.maxEvents &&
      this.overflows === bursts.overflows
    this.overflows = bursts.overflows
    const { changed } = this
    this.changed = new Set()
    this.events = 0
    return isComplete ? changed : undefined
  }

  close() {
    for (const folder of this.watchers.keys()) this.forget(folder)
  }

  private async ring(): Promise<boolean> {
    const name = `bell-${rings++}`
    let watcher: Fs.FSWatcher | undefined
    let timer: NodeJS.Timeout | undefined
    const wasHeard = await new Promise<boolean>((resolve) => {
      timer = setTimeout(resolve, PATIENCE_MS, false)
      watcher = Fs.watch(this.bell, (_, heard) => heard === name && resolve(true)).on("error", () => resolve(false))
      Fs.writeFileSync(`${this.bell}/${name}`, "", { mode: 0o600 })
      Fs.unlinkSync(`${this.bell}/${name}`)
    }).catch(() => false)
    clearTimeout(timer)
    watcher?.close()
    return wasHeard
  }
}
