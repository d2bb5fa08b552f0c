/** What a session has done to the files in sum: each as it was before, and as it is now. */
import {
  diffVersions,
  type FileDiff,
  type FileVersion,
  type SessionFile,
  type SessionFiles,
  withMoves
} from "@mortise/core"
import { type Change, sameContent, type State, toText, unreadId } from "./files.ts"
import { gitFolderOf } from "./git/Repositories.ts"
import { LIMITS } from "./limits.ts"
import { exactReader, type Reader } from "./named.ts"
import { paced, type Work } from "./pace.ts"
import { callsInForce, revertsInForce } from "./restore/inForce.ts"
import type { Step } from "./restore/Plan.ts"
import { reversibleReverts } from "./restore/reversibleReverts.ts"
import type { Site } from "./Site.ts"

/** The changes to one path that still stand, the oldest first. */
export interface PathHistory {
  readonly steps: Array<Step<Change>>
  /** What it held before them, unless that is not known. */
  readonly start: { readonly state: State | undefined } | undefined
}

/** By path. "." has the calls whose changes are not known. */
export function* historiesOf({ store }: Site, session: string): Work<Map<string, PathHistory>> {
  const folder = store.folderOf(session)
  const lastReverts = new Map(
    revertsInForce(store, folder).flatMap(({ id, record }) =>
      record.changes.map(({ after, path }) => [path, { id, after }] as const)
    )
  )
  const startOf = ({ after, before, call, path }: Step<Change>): PathHistory["start"] => {
    const revert = lastReverts.get(path)
    // A redo has brought this change back onto the reverted file.
    if (revert && call < revert.id) return { state: revert.after }
    return before || after ? { state: before } : undefined
  }
  const histories = new Map<string, PathHistory>()
  for (const { changes, id, isObserved } of callsInForce(store, folder)) {
    for (const change of changes.filter(({ note, path }) => !note && !gitFolderOf(path))) {
      const step = { ...change, call: id, isObserved }
      const history = histories.get(step.path) ?? { steps: [], start: startOf(step) }
      history.steps.push(step)
      histories.set(step.path, history)
    }
    yield
  }
  return histories
}

/** A file that was too large to be read then is not read now, so that the two compare. */
export const stateNow = (read: Reader, path: string, { steps }: PathHistory): State | undefined =>
  read(path, (stats) => !steps.some(({ after, before }) => [before?.id, after?.id].includes(unreadId(stats))))

export const filesOf = (site: Site, session: string): Promise<SessionFiles> => paced(readFiles(site, session))

export const changesOf = (site: Site, session: string): Promise<Array<FileDiff>> => paced(diffsOf(site, session))

function* diffsOf(site: Site, session: string): Work<Array<FileDiff>> {
  const diffs: Array<FileDiff> = []
  for (const file of withMoves((yield* readFiles(site, session)).files)) {
    diffs.push(diffVersions(file))
    yield
  }
  return diffs
}

const UNKNOWN: FileVersion = { kind: "file", id: "" }

const withoutFolder = (state: State | undefined) => (state?.kind === "folder" ? undefined : state)

function* readFiles(site: Site, session: string): Work<SessionFiles> {
  const histories = yield* historiesOf(site, session)
  const isWhole = !histories.delete(".")
  const read = exactReader(site.root)
  let room = LIMITS.diffBytes
  const versionOf = (state: State | undefined): FileVersion | undefined => {
    if (!state || state.kind === "folder") return undefined
    const bytes = state.kind === "file" && room > 0 ? state.read?.() : undefined
    room -= bytes?.length ?? 0
    return { kind: state.kind, id: state.id, bytes }
  }

  const files: Array<SessionFile> = []
  for (const [name, history] of histories) {
    yield
    const path = toText(name)
    let now: State | undefined
    try {
      now = stateNow(read, name, history)
    } catch {
      files.push({ path, before: UNKNOWN, after: UNKNOWN, author: "unsure" })
      continue
    }
    const { start } = history
    const isSame = start ? sameContent(withoutFolder(start.state), withoutFolder(now)) : now?.kind === "folder"
    if (isSame) continue
    const before = start ? versionOf(start.state) : UNKNOWN
    files.push({ path, before, after: versionOf(now), author: authorOf(history, now) })
  }
  const reverts = reversibleReverts(site.store, session).map(({ name, paths }) => ({
    id: name,
    paths: paths.map(toText)
  }))
  return { files, isWhole, reverts }
}

const authorOf = ({ start, steps }: PathHistory, now: State | undefined): SessionFile["author"] => {
  const left = [start?.state, ...steps.map(({ after }) => after)]
  const found = [...steps.map(({ before }) => before), now]
  if (left.some((state, index) => !sameContent(state, found[index]))) return "mixed"
  return steps.some(({ doubt, isObserved }) => doubt || isObserved) ? "unsure" : "session"
}
