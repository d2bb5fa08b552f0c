/** What paths hold, read and put back through the `Workspace` alone. */
import { Effect } from "effect"
import * as Paths from "../../workspace/paths.ts"
import { type FileStat, Workspace } from "../../workspace/Workspace.ts"
import { applyChanges } from "../apply.ts"
import { type Change, changedPaths, type ChangeSet } from "../ChangeSet.ts"

/** Undefined where nothing is. Only a file has `bytes`. */
export type State = { readonly stat: FileStat; readonly bytes?: Uint8Array } | undefined

export interface Edit {
  readonly path: string
  readonly before: State
  readonly after: State
}

export const stateAt = Effect.fnUntraced(function*(path: string) {
  const workspace = yield* Workspace
  const stat = yield* Effect.catchIf(
    workspace.stat(path),
    ({ reason }) => reason === "NotDirectory",
    () => Effect.undefined
  )
  const state: State = stat?.type === "file" ? { stat, bytes: yield* workspace.read(path) } : stat && { stat }
  return state
})

export const isSame = (a: State, b: State): boolean => {
  if (a?.bytes && b?.bytes) return Buffer.compare(a.bytes, b.bytes) === 0
  return a?.stat.type === b?.stat.type && a?.stat.target === b?.stat.target
}

/** With all that lies in a folder that moves, and the folders that a new file may bring. */
export const pathsTouchedBy = Effect.fnUntraced(function*(changes: ChangeSet) {
  const workspace = yield* Workspace
  const paths = changedPaths(changes)
  for (const move of changes.filter((change) => change.type === "move")) {
    const moved = [move.from]
    for (const path of moved) {
      if ((yield* workspace.stat(path))?.type !== "directory") continue
      for (const { name } of yield* workspace.list(path)) moved.push(Paths.join(path, name))
    }
    paths.push(...moved, ...moved.map((path) => move.path + path.slice(move.from.length)))
  }
  return [...new Set(paths.flatMap((path) => [...Paths.ancestors(path), path]))]
})

/** Makes a path hold `wanted` in place of `now`. A link cannot be made, and a folder must be empty to be removed. */
export const replaceState = (path: string, now: State, wanted: State) => {
  const staysFile = now?.bytes !== undefined && wanted?.bytes !== undefined
  const changes: Array<Change> = []
  if (now && !staysFile) changes.push({ type: "delete", path, entries: [{ path, ...now }] })
  if (wanted?.bytes) {
    changes.push({ type: "write", path, before: staysFile ? now.bytes : undefined, after: wanted.bytes })
  }
  if (wanted?.stat.type === "directory") changes.push({ type: "mkdir", path })
  return applyChanges(changes)
}
