/**
 * Follows the calls under way. Whenever one begins or ends it looks at the files, and what has changed since the last
 * look goes to the call that was running, or to nobody: then it is the user's. Its methods are called one at a time.
 */
import { type ChangedFile, type ChangeSet, orUndefined, type PathNote, type TrackedCall } from "@mortise/core"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import { closeAbandonedCalls, UNKNOWN } from "./afterCrash.ts"
import { announce, followActivity } from "./authors/activity.ts"
import { attribute } from "./authors/attribute.ts"
import { names, pushesIn } from "./authors/commandText.ts"
import { type Change, split, statOf, toBytes, toText } from "./files.ts"
import { gitFolderOf } from "./git/Repositories.ts"
import { TOO_MANY } from "./limits.ts"
import { boundedReader, differences, foresee, type States, tooLargeIn } from "./named.ts"
import type { Site } from "./Site.ts"
import { ME, nextId } from "./store/owner.ts"
import { prune } from "./store/prune.ts"
import type { Record } from "./store/record.ts"
import { Store } from "./store/Store.ts"
import type { Seen } from "./tree/Mirror.ts"
import { Mirrors, topsOf } from "./tree/Mirrors.ts"
import { type ScanOptions, TooLarge } from "./tree/Scanner.ts"
import { Surroundings } from "./tree/Surroundings.ts"
import { describeUnkept, summarizeUnkept } from "./unkept.ts"

/** How often a command's open record is touched. Its time says until when the process was alive. */
const HEARTBEAT_MS = 50
const AFTER_TURN = "it changed after the turn had ended, while a background job ran, so the change may be yours"

export interface OpenCall extends TrackedCall {
  readonly turn: string | undefined
  hasFailed?: boolean
  readonly marker: string
  /** For a file tool, what its paths held at the last look. */
  readonly named?: States | undefined
  /** The call has returned, and work that it started goes on. */
  job?: { hasOutlivedTurn: boolean }
  /** Since when changes have not been looked for. */
  sinceMs: number
  /** The records made of it so far. */
  readonly records: Array<Record>
  /** Stops the heartbeat, and tells other processes that it has ended. */
  release: () => void
}

const runsGit = ({ command = "" }: TrackedCall) => names(command, "git")

export class Recorder {
  private site: Site
  private readonly root: string
  private readonly store: Store
  private readonly warn: (message: string) => void
  private readonly activitySince: ReturnType<typeof followActivity>
  private readonly sessions = new Set<string>()
  /** Each session's latest command of the turn under way. */
  private readonly lastCommands = new Map<string, OpenCall>()
  private open: Array<OpenCall> = []
  private mirror: Mirrors | undefined
  private surroundings: Surroundings | undefined
  /** Why commands are not followed in this root. */
  private refusal: string | undefined
  /** The added folders that proved too large to follow. */
  private unfollowed: ReadonlyArray<PathNote> = []

  constructor(
    { folder, folders = [], git, home, isConfined, root }: Omit<Site, "store"> & { readonly folder: string },
    warn: (message: string) => void
  ) {
    this.root = toBytes(root.endsWith("/") ? root : `${root}/`)
    this.store = new Store(folder)
    this.site = {
      root: this.root,
      folders: folders.map((each) => toBytes(`${each}/`)),
      home,
      git,
      isConfined,
      store: this.store
    }
    this.warn = warn
    this.surroundings = Surroundings.of(this.site)
    this.activitySince = followActivity(home)
    if (root === Path.dirname(root)) this.refusal = "it is the top of the file system"
    if (root === orUndefined(() => Fs.realpathSync(Os.homedir()))) this.refusal = "it is your home folder"
  }

  async begin(call: TrackedCall & Pick<OpenCall, "turn">): Promise<OpenCall> {
    const { changes, command, position, session, turn } = call
    if (!this.sessions.has(session)) {
      await closeAbandonedCalls(this.site)
      this.store.list(this.store.folderOf(session))
      prune(this.store, this.warn, "start")
      this.sessions.add(session)
    }
    const sinceMs = Date.now()
    if (!changes || this.suspects().length > 0) await this.look()
    if (!changes && this.refusal !== undefined) this.warn(this.describeRefusal())
    for (const { path, reason } of changes ? [] : this.unfollowed) {
      this.warn(`Undo does not cover what commands change in ${path}, because ${reason}.`)
    }
    if (runsGit(call)) await this.surroundings?.look()

    const foreseen = changes && foresee(this.root, changes, this.store.roomBytes)
    const marker = `${this.store.open}/${nextId()}.${ME}`
    const stored = this.store.write(marker, {
      changes: foreseen?.intended ?? [UNKNOWN],
      turn,
      call: { session, position, ...(changes ? undefined : this.mirror?.note) }
    })
    // A large file is about to change, so from here on its copy stands for it.
    for (const { before, path } of stored.changes) {
      if (foreseen?.before.get(path)?.source) foreseen.before.set(path, before)
    }

    const end = foreseen
      ? announce(this.site.home, { session, root: this.root, changes: foreseen.intended })
      : this.announceCommand({ session, command })
    const beat = () => orUndefined(() => Fs.appendFileSync(marker, " "))
    const heartbeat = changes ? undefined : setInterval(beat, HEARTBEAT_MS).unref()
    const release = () => {
      clearInterval(heartbeat)
      end()
    }
    const open: OpenCall = { ...call, marker, named: foreseen?.before, sinceMs, records: [], release }
    this.open.push(open)
    if (!changes) this.lastCommands.set(session, open)
    return open
  }

  /** The call has returned, and its work goes on. */
  async detach(call: OpenCall) {
    const { command, marker, position, session, turn } = call
    try {
      await this.lookAfter(call)
    } finally {
      call.release()
      call.release = this.announceCommand({ session, command, isJob: true })
      call.job = { hasOutlivedTurn: false }
    }
    this.store.write(marker, {
      changes: [],
      turn,
      call: { session, position, ...this.mirror?.note, isJob: true }
    })
  }

  /** If it fails, the open record stays, and the next process treats the call as one that crashed. */
  async end(call: OpenCall) {
    try {
      if (call.named) this.settle(call, call.named)
      if (!call.named && !call.job) await this.lookAfter(call)
      else if (this.suspects().length > 0) await this.look()
      this.store.removeRecord(call.marker)
    } catch (error) {
      orUndefined(() => {
        if (call.named) return
        this.keep(call, { changes: [UNKNOWN] })
        this.store.removeRecord(call.marker)
      })
      throw error
    } finally {
      call.release()
      this.open = this.open.filter((each) => each !== call)
    }
    prune(this.store, this.warn, "growth")
  }

  async endTurn(session: string) {
    const jobs = this.open.flatMap((call) =>
      call.session === session && call.job?.hasOutlivedTurn === false ? [call.job] : []
    )
    if (jobs.length > 0) await this.look()
    for (const job of jobs) job.hasOutlivedTurn = true
  }

  /**
   * The kernel does not report a write through a memory map, or through a hard link outside the root. So the tree is
   * walked once after a turn, and what that alone finds goes to the turn's last command.
   */
  async sweep(session: string) {
    const command = this.lastCommands.get(session)
    this.lastCommands.delete(session)
    if (!command || !this.mirror?.isWatching) return
    await this.look()
    const wasBefore = ({ after, path }: Change) => after && (statOf(this.root + path)?.ctimeMs ?? 0) <= command.sinceMs
    await this.refresh((seen) => {
      this.keep(command, { changes: seen.changes.filter(wasBefore), isObserved: true })
      this.distribute({ ...seen, changes: seen.changes.filter((change) => !wasBefore(change)) }, this.suspects())
    }, { isThorough: true })
  }

  async changedBy(call: OpenCall): Promise<Array<ChangedFile> | undefined> {
    await this.look(call)
    const firsts = new Map(
      call.records.flatMap(({ changes }) => changes).reverse().map((change) => [change.path, change])
    )
    if (firsts.has(UNKNOWN.path)) return undefined
    return [...firsts.values()].reverse()
      .filter(({ after, before, path }) => (before?.kind === "file" || after?.kind === "file") && !gitFolderOf(path))
      .map(({ before, path }) => ({
        path: toText(path),
        before: before?.kind === "file" ? () => before.read?.() : undefined
      }))
  }

  async atRisk(changes: ChangeSet | undefined): Promise<Array<PathNote>> {
    if (changes) return tooLargeIn(this.root, changes, this.store.roomBytes)
    // Without a watcher a look is a walk, and the call is about to make one anyway.
    if (!this.mirror || this.mirror.isWatching) await this.look()
    if (this.refusal !== undefined) return [{ path: ".", reason: this.refusal }]
    return [...this.unfollowed, ...summarizeUnkept(this.mirror?.unkept ?? new Map())]
  }

  async reading<A>(work: (site: Site) => A | Promise<A>): Promise<A> {
    await closeAbandonedCalls(this.site)
    return work(this.site)
  }

  /** Runs work that changes files, which must not count as that of a command that is still running. */
  async restoring<A>(work: (site: Site) => Promise<A>): Promise<A> {
    await closeAbandonedCalls(this.site)
    const isFollowing = this.suspects().length > 0
    if (isFollowing) await this.look()
    try {
      return await work(this.site)
    } finally {
      if (isFollowing) await this.refresh(undefined)
    }
  }

  async warm(signal: AbortSignal) {
    if (!this.mirror && this.suspects().length === 0) await this.refresh(undefined, { signal })
  }

  close() {
    this.surroundings?.close()
    this.mirror?.close()
    this.mirror = undefined
  }

  private announceCommand(call: Pick<TrackedCall, "session" | "command"> & { readonly isJob?: boolean }) {
    const ends = topsOf(this.site).map((root) => announce(this.site.home, { ...call, root }))
    return () => ends.forEach((end) => end())
  }

  /** For each session, the call that changes are put down to: its latest command, or where none runs its latest job. */
  private suspects(preferred?: OpenCall): Array<OpenCall> {
    const commands = this.open.filter(({ job, named }) => !named && !job)
    const calls = commands.length > 0 ? commands : this.open.filter(({ job }) => job)
    return [...new Map([...calls, ...preferred ? [preferred] : []].map((call) => [call.session, call])).values()]
  }

  private settle(call: OpenCall, before: States) {
    const unread = new Set([...before.values()].flatMap((state) => state?.lost ? [state.id] : []))
    const read = boundedReader(this.root, this.store.roomBytes, unread)
    const changes = differences(before, new Map(Array.from(before.keys(), (path) => [path, read(path)])))
    for (const { after, path } of this.keep(call, { changes })?.changes ?? []) {
      for (const { named } of this.open) if (named?.has(path)) named.set(path, after)
    }
  }

  /** The last look for a command that has returned. */
  private async lookAfter(call: OpenCall) {
    const { command = "", sinceMs } = call
    await this.look(call)
    if (runsGit(call)) {
      await this.surroundings?.look((changes) => this.distribute({ changes, repositories: [] }, [{ ...call, sinceMs }]))
    }
    const isPushNoted = call.records.some(({ repositories = [] }) =>
      repositories.some(({ pushed = [] }) => pushed.length > 0)
    )
    const pushes = call.hasFailed ? [] : pushesIn(command)
    if (pushes.length > 0) {
      this.keep(call, { changes: [], repositories: this.mirror?.describePushes(pushes, isPushNoted) })
    }
    // Inside a folder that is not copied, no change is seen.
    const unseen = [...this.mirror?.unkept ?? []].filter(([path, reason]) =>
      reason === TOO_MANY && names(command, toText(split(path)[1]))
    )
    this.keep(call, { changes: unseen.map(([path]) => ({ path, note: `the command names it, and ${TOO_MANY}` })) })
  }

  private async look(preferred?: OpenCall) {
    const suspects = this.suspects(preferred)
    const lookedMs = Date.now()
    // A new mirror has nothing to compare with.
    const isBlind = !this.mirror
    await this.refresh(suspects.length > 0 && !isBlind ? (seen) => this.distribute(seen, suspects) : undefined)
    for (const call of this.open) call.sinceMs = lookedMs
    if (isBlind || !this.mirror) { for (const call of suspects) if (!call.job) this.keep(call, { changes: [UNKNOWN] }) }
  }

  private async refresh(keep: ((seen: Seen) => void) | undefined, options?: ScanOptions): Promise<void> {
    if (this.refusal !== undefined) return
    try {
      // The copies that a dead process left must serve its open calls before they are taken over.
      if (!this.mirror) await closeAbandonedCalls(this.site)
      this.mirror ??= new Mirrors(this.site)
      await this.mirror.look(keep, options)
    } catch (error) {
      // Its listing is now ahead of its copies.
      this.close()
      if (!(error instanceof TooLarge)) throw error
      const { folders = [] } = this.site
      if (folders.length === 0) return void (this.refusal = error.message)
      // The root alone may be small enough, which is why people start in a part of a large repository.
      this.unfollowed = folders.map((top) => ({ path: toText(Path.relative(this.root, top)), reason: error.message }))
      this.site = { ...this.site, folders: [] }
      this.surroundings = Surroundings.of(this.site)
      if (!keep) await this.refresh(undefined, options)
    }
  }

  private distribute(all: Seen, suspects: ReadonlyArray<OpenCall>) {
    const seen = { ...all, changes: all.changes.filter(({ path }) => !this.open.some(({ named }) => named?.has(path))) }
    if (seen.changes.length + seen.repositories.length === 0) return
    for (const call of suspects) {
      const others = this.activitySince(call.sinceMs).filter(({ session }) => session !== call.session)
      const { changes, repositories } = attribute(this.site, seen, call.command ?? "", others)
      const doubt = call.job?.hasOutlivedTurn ? AFTER_TURN : undefined
      const doubted = <A extends { readonly doubt?: string | undefined }>(change: A) => ({
        ...change,
        doubt: change.doubt ?? doubt
      })
      this.keep(call, { changes: changes.map(doubted), repositories: repositories.map(doubted), isObserved: true })
    }
  }

  private keep({ position, records, session, turn }: OpenCall, record: Record): Record | undefined {
    if (record.changes.length === 0 && !record.repositories?.length) return undefined
    const stored =
      this.store.add(this.store.folderOf(session), { id: nextId(), position, stage: "call" }, { ...record, turn })
        .record
    records.push(stored)
    const warning = describeUnkept(stored.changes)
    if (warning) this.warn(warning)
    return stored
  }

  private describeRefusal() {
    return `Undo does not cover what commands change in ${toText(this.root)}, because ${this.refusal}. ` +
      "Start in a project's own folder, or list what is not source in a .gitignore file."
  }
}
