/**
 * Follows the calls under way. Whenever one begins or ends it looks at the files, and what has changed since the last
 * look goes to the call that was running, or to nobody: then it is the user's. Its methods are called one at a time.
 */
import { type ChangedFile, orUndefined, type Restored, type TrackedCall } from "@mortise/core"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import { type Change, toBytes, toText } from "./files.ts"
import { boundedReader, differences, foresee, type States } from "./named.ts"
import { paced } from "./pace.ts"
import { recover, UNKNOWN } from "./recover.ts"
import { Copies } from "./store/Copies.ts"
import { ME, nextId } from "./store/owner.ts"
import { readRecord, writeRecord } from "./store/record.ts"
import { Store } from "./store/Store.ts"
import { Mirror } from "./tree/Mirror.ts"
import { TooLarge } from "./tree/Scanner.ts"

/** How often a command's open record is touched. Its time says until when the process was alive. */
const HEARTBEAT_MS = 50
const MAX_NAMED = 10
const SHARED = "another session ran a command at the same time, so the change may be that one's"

export interface OpenCall extends TrackedCall {
  readonly marker: string
  /** For a file tool, what its paths held at the last look. */
  readonly named?: States | undefined
  readonly heartbeat?: NodeJS.Timeout | undefined
}

export class Recorder {
  private readonly root: string
  private readonly store: Store
  private readonly warn: (message: string) => void
  private readonly sessions = new Set<string>()
  private open: Array<OpenCall> = []
  private mirror: Mirror | undefined
  /** Why commands are not followed in this root. */
  private refusal: string | undefined

  constructor(root: string, folder: string, warn: (message: string) => void) {
    this.root = toBytes(root.endsWith("/") ? root : `${root}/`)
    this.store = new Store(folder)
    this.warn = warn
    if (root === Path.dirname(root)) this.refusal = "it is the top of the file system"
    if (root === orUndefined(() => Fs.realpathSync(Os.homedir()))) this.refusal = "it is your home folder"
  }

  async begin(call: TrackedCall): Promise<OpenCall> {
    const { changes, position, session } = call
    if (!this.sessions.has(session)) {
      await recover(this.root, this.store)
      this.store.list(session)
      this.store.prune(this.warn, "start")
      this.sessions.add(session)
    }
    const running = this.command()
    if (running || !changes) await this.look(running)

    const { before, intended } = changes ? foresee(this.root, changes) : { before: undefined, intended: [UNKNOWN] }
    const marker = `${this.store.open}/${nextId()}.${ME}`
    const copies = changes ? undefined : this.mirror?.copies.id
    writeRecord(marker, { changes: intended, call: { session, position, copies } })
    const beat = () => orUndefined(() => Fs.appendFileSync(marker, " "))
    const open = {
      ...call,
      marker,
      named: before,
      heartbeat: changes ? undefined : setInterval(beat, HEARTBEAT_MS).unref()
    }
    this.open.push(open)
    return open
  }

  /** If it fails, the open record stays, and the next process treats the call as one that crashed. */
  async end(call: OpenCall) {
    try {
      if (call.named) this.settle(call, call.named)
      const command = call.named ? this.command() : call
      if (command) await this.look(command)
      Fs.unlinkSync(call.marker)
    } catch (error) {
      orUndefined(() => {
        if (call.named) return
        this.keep(call, [UNKNOWN])
        Fs.unlinkSync(call.marker)
      })
      throw error
    } finally {
      clearInterval(call.heartbeat)
      this.open = this.open.filter((each) => each !== call)
    }
    this.store.prune(this.warn, "growth")
  }

  async changedBy(call: OpenCall): Promise<Array<ChangedFile> | undefined> {
    await this.look(call)
    const files = new Map<string, Change>()
    for (const { id, path, position, stage } of this.store.list(call.session)) {
      if (stage !== "call" || position !== call.position || id < Path.basename(call.marker)) continue
      for (const change of readRecord(path).changes) if (!files.has(change.path)) files.set(change.path, change)
    }
    if (files.has(UNKNOWN.path)) return undefined
    return [...files.values()]
      .filter(({ after, before }) => before?.kind === "file" || after?.kind === "file")
      .map(({ before, path }) => ({
        path: toText(path),
        before: before?.kind === "file" ? () => before.read?.() : undefined
      }))
  }

  async restore(direction: "undo" | "redo", session: string, position: number): Promise<Restored> {
    const history = await import("./restore/history.ts")
    await recover(this.root, this.store)
    // What is restored must not count as the work of a command that is still running.
    const running = this.command()
    if (running) await this.look(running)
    const restored = history[direction](this.root, this.store, session, position)
    if (running) await this.look(undefined)
    return restored
  }

  async changes(session: string) {
    const { changesOf } = await import("./changes.ts")
    await recover(this.root, this.store)
    return paced(changesOf(this.root, this.store, session))
  }

  async warm(signal: AbortSignal) {
    if (!this.mirror && !this.command()) await this.refresh(undefined, signal)
  }

  async remove(session: string) {
    await recover(this.root, this.store)
    this.store.remove(session)
  }

  close() {
    this.mirror?.close()
    this.mirror = undefined
  }

  private command() {
    return this.open.findLast(({ named }) => !named)
  }

  private settle(call: OpenCall, before: States) {
    const read = boundedReader(this.root)
    const changes = differences(before, new Map(Array.from(before.keys(), (path) => [path, read(path)])))
    this.keep(call, changes)
    for (const { named } of this.open) {
      for (const { after, path } of changes) if (named?.has(path)) named.set(path, after)
    }
  }

  private async refresh(command: OpenCall | undefined, signal?: AbortSignal) {
    // A new mirror has nothing to compare with.
    const isBlind = !this.mirror
    try {
      if (this.refusal === undefined) {
        // The copies that a dead process left must serve its open calls before they are taken over.
        if (isBlind) await recover(this.root, this.store)
        this.mirror ??= new Mirror(this.root, this.store.folder, Copies.take(this.store.copies))
        const isUnnamed = ({ path }: Change) => !this.open.some(({ named }) => named?.has(path))
        await this.mirror.look(
          command && !isBlind ? (changes) => this.attribute(command, changes.filter(isUnnamed)) : undefined,
          signal
        )
      }
    } catch (error) {
      // Its listing is now ahead of its copies.
      this.close()
      if (!(error instanceof TooLarge)) throw error
      this.refusal = error.message
    }
    if (command && (isBlind || !this.mirror)) this.keep(command, [UNKNOWN])
  }

  private async look(command: OpenCall | undefined) {
    await this.refresh(command)
    if (this.refusal !== undefined) {
      this.warn(
        `Undo does not cover what commands change in ${toText(this.root)}, because ${this.refusal}. ` +
          "Start in a project's own folder, or list what is not source in a .gitignore file."
      )
    }
  }

  /** While several sessions run commands, a change cannot be put down to one. Undo then names it, and leaves it. */
  private attribute(command: OpenCall, changes: ReadonlyArray<Change>) {
    const suspects = new Map(this.open.flatMap((call) => call.named ? [] : [[call.session, call]]))
    if (suspects.size <= 1) return this.keep(command, changes)
    for (const call of suspects.values()) this.keep(call, changes.map(({ path }) => ({ path, doubt: SHARED })))
  }

  private keep({ position, session }: TrackedCall, changes: ReadonlyArray<Change>) {
    if (changes.length === 0) return
    const lost = this.store.add(session, position, "call", { changes }).changes.flatMap(({ after, before, path }) => {
      const reason = before?.lost ?? after?.lost
      return reason === undefined ? [] : [`${toText(path)} (${reason})`]
    })
    const more = lost.length > MAX_NAMED ? `, and ${lost.length - MAX_NAMED} more` : ""
    if (lost.length > 0) this.warn(`Undo may not be able to restore ${lost.slice(0, MAX_NAMED).join(", ")}${more}.`)
  }
}
