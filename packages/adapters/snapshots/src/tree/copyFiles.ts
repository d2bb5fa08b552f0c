/** Gives each file that a scan found its id and its copy, or the reason that it has none. */
import * as Fs from "node:fs"
import {
  codeOf,
  contentOf,
  copySource,
  freeBytesAt,
  idOf,
  idOfFile,
  native,
  objectIdOf,
  statOf,
  unreadId
} from "../files.ts"
import { LIMITS, NO_ROOM, UNREADABLE } from "../limits.ts"
import type { Work } from "../pace.ts"
import type { Copies } from "../store/Copies.ts"
import { APART, BORROWED, type Entry, type FileUpdate, hasContent, type Update } from "./Entry.ts"

type Copy = Pick<Entry, "id" | "at">

export function* copyFiles(
  root: string,
  copies: Copies,
  updates: ReadonlyArray<Update>,
  files: ReadonlyArray<FileUpdate>
): Work {
  if (files.length === 0) return
  const deadlineMs = Date.now() + LIMITS.copyMs
  const keptBytes = updates.reduce((sum, { before }) => sum - copies.costOf(before), copies.usedBytes)
  let roomBytes = Math.min(LIMITS.copyBytes, (keptBytes + freeBytesAt(copies.folder)) / 4) - keptBytes
  // A file that was only moved need not be read again, and must keep its id even if it never was.
  const gone = new Map(
    updates.flatMap(({ after, before }) =>
      !after && hasContent(before) && (before.at === APART || typeof before.at === "string")
        ? [[unreadId(before), before]]
        : []
    )
  )

  function* copy({ after: entry, before, path }: FileUpdate): Work<Copy> {
    const none = (reason: string) => ({ id: unreadId(entry), at: reason })
    const objectId = entry.kind === "file" ? objectIdOf(path) : undefined
    if (objectId && link(root + path, copies.apart(objectId))) return { id: objectId, at: APART }
    const moved = gone.size > 0 ? gone.get(unreadId(entry)) : undefined
    if (moved) return moved
    if (entry.size > roomBytes || Date.now() > deadlineMs) {
      return objectId ? { id: objectId, at: NO_ROOM } : none(NO_ROOM)
    }
    roomBytes -= entry.size
    if (objectId) {
      copySource({ path: root + path, isFixed: false }, copies.apart(objectId))
      return { id: objectId, at: APART }
    }
    // Git rewrites its index all the time, and in "bytes" each version would bring the next compaction nearer.
    const isApart = entry.size > LIMITS.memoryBytes || (entry.kind === "file" && path.endsWith(".git/index"))
    if (isApart) return { id: yield* copyLarge(root + path, entry.size, copies), at: APART }
    const bytes = contentOf(root + path, entry.kind, entry.size)
    if (bytes?.length !== entry.size) return none(UNREADABLE)
    const id = idOf(bytes)
    return { id, at: before?.id === id && before.at !== BORROWED ? before.at : copies.add(bytes) }
  }

  // The smallest first: if room runs out, it is source code that has been kept.
  for (const file of files.filter(({ after }) => after.at !== BORROWED).sort((a, b) => a.after.size - b.after.size)) {
    yield
    let made: Copy
    try {
      made = yield* copy(file)
    } catch (error) {
      if (codeOf(error) === "ENOSPC" || (error instanceof Error && error.name === "AbortError")) throw error
      made = { id: unreadId(file.after), at: UNREADABLE }
    }
    file.after.id = made.id
    file.after.at = made.at
  }
  copies.flush()
}

/** It fails between two file systems. */
const link = (absolute: string, target: string): boolean => {
  try {
    Fs.linkSync(native(absolute), native(target))
    return true
  } catch {
    return statOf(target) !== undefined
  }
}

function* copyLarge(absolute: string, size: number, copies: Copies): Work<string> {
  const draft = native(copies.apart("draft"))
  const fd = Fs.openSync(draft, "w", 0o600)
  try {
    const id = yield* idOfFile(absolute, size, fd)
    Fs.renameSync(draft, native(copies.apart(id)))
    return id
  } finally {
    Fs.closeSync(fd)
    Fs.rmSync(draft, { force: true })
  }
}
