/**
 * A record is one file: the offset of its header, the content of its files, then the header as JSON. Content that is
 * too large to hold in memory lies apart, in a folder of the record's own, where each file is named by its id.
 */
import { orUndefined, type PathNote } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import {
  type Change,
  codeOf,
  copySource,
  idOf,
  makePrivateFolder,
  readAt,
  type State,
  toBytes,
  withFile,
  writeWhole
} from "../files.ts"
import type { RepositoryChange } from "../git/RepositoryChange.ts"
import { MISSING, NO_ROOM } from "../limits.ts"

export interface Record {
  readonly changes: ReadonlyArray<Change>
  readonly repositories?: ReadonlyArray<RepositoryChange> | undefined
  /** The changes were seen to happen while a command ran, which does not prove that it made them. */
  readonly isObserved?: boolean | undefined
  /** Of a call, unless it was made outside a turn. Format 1 had none. */
  readonly turn?: string | undefined
  /** Of a call under way. `copies` is what a command's changes are to be compared with. */
  readonly call?: OpenCallNote | undefined
  /** Of an undo: the ids of the records that it takes back. */
  readonly takes?: ReadonlyArray<string> | undefined
  /** Of an undo, a redo or a recovery. Format 1 had none: its only such records were undos. */
  readonly restore?: RestoreNote | undefined
}

export interface OpenCallNote {
  readonly session: string
  readonly position: number
  readonly copies?: string | undefined
  /** The same for each added folder, by its path from the root. One that holds the root stands in for `copies`. */
  readonly folders?: ReadonlyArray<{ readonly path: string; readonly copies: string }> | undefined
  readonly isJob?: boolean | undefined
}

export interface RestoreNote {
  readonly type: "undo" | "retry" | "redo" | "recover" | "revert" | "unrevert"
  readonly logLength?: number | undefined
  /** The changes among `takes` that it had to leave, which therefore stay in force. */
  readonly left?: ReadonlyArray<{ readonly call: string; readonly path: string }> | undefined
  /** Of a redo: the ids of the undo and its retries. Of an unrevert: that of the revert. */
  readonly reverses?: ReadonlyArray<string> | undefined
  /** Of a revert: the changes that it takes out of force. */
  readonly reverts?: ReadonlyArray<{ readonly call: string; readonly path: string }> | undefined
  readonly merged: ReadonlyArray<string>
  readonly unsure: ReadonlyArray<string>
  readonly conflicts: ReadonlyArray<PathNote>
  readonly kept: ReadonlyArray<PathNote>
}

type Stored = Omit<State, "read" | "source"> & { readonly at?: number; readonly size?: number; readonly isApart?: true }
interface Header extends Omit<Record, "changes" | "repositories"> {
  readonly changes: ReadonlyArray<
    Change & { readonly before?: Stored | undefined; readonly after?: Stored | undefined }
  >
  readonly repositories?: ReadonlyArray<RepositoryChange & { readonly pack?: Stored | undefined }> | undefined
}

const DIGITS = 12

/** Where a record's large content lies. A record's name starts with its id. */
export const apartFolderOf = (store: string, path: string): string =>
  `${store}/apart/${/^\d+/.exec(Path.basename(path))?.[0]}`

/** Gives the record as it is stored, which says whose content was not. One that restores is whole and durable, or fails. */
export const writeRecord = (store: string, path: string, record: Record): Record => {
  const apart = apartFolderOf(store, path)
  let header: Header = { changes: [] }
  writeWhole(path, (fd) => {
    const places = new Map<string, Omit<Stored, "kind" | "mode" | "id">>()
    let end = DIGITS
    Fs.writeFileSync(fd, "0".repeat(DIGITS))
    const place = ({ id, read, source }: State): Omit<Stored, "kind" | "mode" | "id"> => {
      if (source) {
        const target = `${apart}/${id}`
        try {
          makePrivateFolder(apart)
          copySource(source, toBytes(target))
          if (record.restore) withFile(target, "r", Fs.fsyncSync)
          return { isApart: true }
        } catch (error) {
          Fs.rmSync(target, { force: true })
          if (record.restore) throw error
          return { lost: codeOf(error) === "ENOENT" ? MISSING : NO_ROOM }
        }
      }
      const bytes = read?.()
      if (!bytes) return { lost: MISSING }
      Fs.writeFileSync(fd, bytes)
      end += bytes.length
      return { at: end - bytes.length, size: bytes.length }
    }
    const keep = (state: State | undefined): Stored | undefined => {
      if (!state?.read && !state?.source) return state
      const { id, ino, kind, mode } = state
      if (!places.has(id)) places.set(id, place(state))
      return { kind, mode, id, ino, ...places.get(id) }
    }
    // What was there before matters most, so it gets the room first.
    const befores = record.changes.map(({ before }) => keep(before))
    header = {
      ...record,
      repositories: record.repositories?.map((change) => ({ ...change, pack: keep(change.pack) })),
      changes: record.changes.map((change, index) => ({ ...change, before: befores[index], after: keep(change.after) }))
    }
    Fs.writeFileSync(fd, JSON.stringify(header))
    Fs.writeSync(fd, String(end).padStart(DIGITS, "0"), 0)
    if (record.restore) Fs.fsyncSync(fd)
  })
  return recordOf(header, path, apart)
}

/** Content is read when it is asked for, and only given out if its hash is right. */
export const readRecord = (store: string, path: string): Record =>
  withFile(path, "r", (fd) =>
    orUndefined(() => {
      const at = Number(String(readAt(fd, 0, DIGITS)))
      const header = JSON.parse(String(readAt(fd, at, Fs.fstatSync(fd).size - at))) as Header
      return header.changes.every((each) => isPlain(each.path))
        ? recordOf(header, path, apartFolderOf(store, path))
        : undefined
    }) ?? { changes: [{ path: ".", doubt: `the record ${path} is damaged, so one call's changes are unknown` }] })

/** It may start with "..", for the rest of the checkout. */
const isPlain = (path: string) =>
  path === "." || path.replace(/^(\.\.\/)+/, "").split("/").every((name) => !["", ".", ".."].includes(name))

const recordOf = (header: Header, path: string, apart: string): Record => {
  const load = (stored: Stored | undefined): State | undefined => {
    if (!stored) return undefined
    const { at, id, ino, isApart, kind, mode, size = 0 } = stored
    if (isApart) {
      return { kind, mode, id, ino, source: { path: toBytes(`${apart}/${Path.basename(id)}`), isFixed: true } }
    }
    if (at === undefined) return stored
    const read = () => {
      const bytes = orUndefined(() => withFile(path, "r", (fd) => readAt(fd, at, size)))
      return bytes && idOf(bytes) === id ? bytes : undefined
    }
    return { kind, mode, id, ino, read }
  }
  return {
    ...header,
    changes: header.changes.map((each) => ({ ...each, before: load(each.before), after: load(each.after) })),
    repositories: header.repositories?.map((each) => ({ ...each, pack: load(each.pack) }))
  }
}
