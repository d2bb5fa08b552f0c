/** Takes edits back, except where that would overwrite what came later. */
import { Effect, Result } from "effect"
import * as Paths from "../../workspace/paths.ts"
import { Workspace } from "../../workspace/Workspace.ts"
import type { PathNote, UndoOptions } from "../Snapshots.ts"
import { type Edit, isSame, replaceState, stateAt } from "./states.ts"

export interface Reverted {
  /** What this did, so that reverting these in turn is a redo. */
  readonly done: ReadonlyArray<Edit>
  /** What it could not take back. */
  readonly left: ReadonlyArray<Edit>
  readonly conflicts: ReadonlyArray<PathNote>
}

export const revert = Effect.fnUntraced(function*(
  edits: ReadonlyArray<Edit>,
  { dryRun = false, force = false, keep = [] }: UndoOptions
): Effect.fn.Return<Reverted, never, Workspace> {
  const workspace = yield* Workspace
  const isAmong = (path: string, folders: ReadonlyArray<string>) => folders.some((it) => Paths.isWithin(path, it))
  const done: Array<Edit> = []
  const left: Array<Edit> = []
  const conflicts: Array<PathNote> = []

  /** Gives the reason, if the edit has to stay. */
  const takeBack = Effect.fnUntraced(function*({ after, before, path }: Edit) {
    const now = yield* stateAt(path)
    if (isSame(now, before)) return undefined
    const isForced = typeof force === "boolean" ? force : isAmong(path, force)
    if (!isSame(now, after) && !isForced) return "it has changed since"
    if (before && !before.bytes && before.stat.type !== "directory") return "a link cannot be made in this workspace"
    const isInUse = now?.stat.type === "directory" && (yield* workspace.list(path)).length > 0
    if (isInUse) return before && "a folder that is not empty is in its place"
    if (!dryRun) yield* replaceState(path, now, before)
    done.push({ path, before: now, after: before })
    const mode = dryRun ? undefined : (yield* workspace.stat(path))?.mode
    if (before?.bytes && mode !== undefined && mode !== before.stat.mode) {
      conflicts.push({ path, reason: `its content is back, but not its mode ${before.stat.mode.toString(8)}` })
    }
    return undefined
  })

  for (const edit of inOrder(edits).filter(({ path }) => !isAmong(path, keep))) {
    const reason = Result.getOrElse(yield* Effect.result(takeBack(edit)), ({ message }) => message)
    if (reason === undefined) continue
    left.push(edit)
    conflicts.push({ path: edit.path, reason })
  }
  return { done, left, conflicts }
})

/** Removals come first, from the inside out. Then the rest, from the outside in. */
const inOrder = (edits: ReadonlyArray<Edit>) => {
  const sorted = edits.toSorted((a, b) => Paths.compare(a.path, b.path))
  return [...sorted.filter(({ before }) => !before).reverse(), ...sorted.filter(({ before }) => before)]
}
