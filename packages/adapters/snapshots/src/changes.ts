/** What a session has done to the files in sum, as a diff against what they hold now. */
import { diffChanges, type FileDiff, Paths } from "@mortise/core"
import { type Change, sameContent, type State, toText } from "./files.ts"
import { gitFolderOf } from "./git/Repositories.ts"
import { LIMITS } from "./limits.ts"
import { exactReader } from "./named.ts"
import { paced, type Work } from "./pace.ts"
import { callsInForce } from "./restore/inForce.ts"
import type { Site } from "./Site.ts"

const withoutFolder = (state: State | undefined) => (state?.kind === "folder" ? undefined : state)

export const changesOf = (site: Site, session: string): Promise<Array<FileDiff>> => paced(diffsOf(site, session))

function* diffsOf({ root, store }: Site, session: string): Work<Array<FileDiff>> {
  const firsts = new Map<string, Change>()
  for (const { changes } of callsInForce(store, store.folderOf(session))) {
    for (const change of changes) {
      const isShown = change.path !== "." && !change.note && !gitFolderOf(change.path)
      if (isShown && !firsts.has(change.path)) firsts.set(change.path, change)
    }
    yield
  }

  const read = exactReader(root)
  const diffs: Array<{ readonly diff: FileDiff; readonly id?: string | undefined }> = []
  let room = LIMITS.diffBytes
  const bytesOf = (state: State | undefined) => {
    const bytes = state?.kind === "file" && room > 0 ? state.read?.() : undefined
    room -= bytes?.length ?? 0
    return bytes
  }
  for (const first of firsts.values()) {
    yield
    const path = toText(first.path)
    let now: State | undefined
    try {
      now = read(first.path)
    } catch {
      diffs.push({ diff: bare(path, "modified", "unread") })
      continue
    }
    const [before, after] = [withoutFolder(first.before), withoutFolder(now)]
    // What it held is unknown.
    if (!first.before && !first.after) {
      if (now?.kind !== "folder") diffs.push({ diff: bare(path, after ? "modified" : "deleted", "unread") })
    } else if (!sameContent(before, after)) {
      const id = (before ?? after)?.read ? `${(before ?? after)?.kind} ${(before ?? after)?.id}` : undefined
      diffs.push(...compare(path, [before, bytesOf(before)], [after, bytesOf(after)]).map((diff) => ({ diff, id })))
    }
  }
  return withMoves(diffs).sort((a, b) => Paths.compare(a.path, b.path))
}

type Side = readonly [State | undefined, Buffer | undefined]

const bare = (path: string, status: FileDiff["status"], kind: FileDiff["kind"]): FileDiff => ({
  path,
  status,
  kind,
  added: 0,
  removed: 0,
  hunks: []
})

const compare = (path: string, [before, old]: Side, [after, fresh]: Side): Array<FileDiff> => {
  if (fresh && (old || !before)) return diffChanges([{ type: "write", path, before: old, after: fresh }])
  if (before && old && !after) {
    const stat = { type: "file", size: old.length, mode: before.mode, modifiedMs: 0, createdMs: 0 } as const
    return diffChanges([{ type: "delete", path, entries: [{ path, stat, bytes: old }] }])
  }
  const isLink = before?.kind === "link" || after?.kind === "link"
  return [bare(path, !before ? "added" : after ? "modified" : "deleted", isLink ? "symlink" : "unread")]
}

/** A file that has gone, and a new one with the very same content, are one move. */
const withMoves = (diffs: ReadonlyArray<{ readonly diff: FileDiff; readonly id?: string | undefined }>) => {
  const gone = new Map(
    diffs.filter(({ diff, id }) => id && diff.status === "deleted").map(({ diff, id }) => [id, diff])
  )
  const sources = new Set<FileDiff>()
  return diffs.flatMap(({ diff, id }) => {
    const source = diff.status === "added" ? gone.get(id) : undefined
    if (!source || sources.has(source)) return [diff]
    sources.add(source)
    return diffChanges([{ type: "move", from: source.path, path: diff.path }])
  }).filter((diff) => !sources.has(diff))
}
