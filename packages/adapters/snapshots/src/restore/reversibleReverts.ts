/** Which of a session's reverts can still be taken back. */
import type { Store } from "../store/Store.ts"
import { callsNotUndone, type Revert, revertsInForce } from "./inForce.ts"
import { recoveryIdOf } from "./report.ts"

/**
 * Those that would bring back exactly the changes to their files that no undo has taken. So one is out of reach while a
 * turn of it is undone, or a later change to its file stands. The latest first.
 */
export const reversibleReverts = (
  store: Store,
  session: string
): Array<Revert & { readonly name: string; readonly paths: ReadonlyArray<string> }> => {
  const folder = store.folderOf(session)
  const reverts = revertsInForce(store, folder)
  if (reverts.length === 0) return []
  /** By path, the calls whose change to it no undo has taken, nor any revert so far. */
  const standing = new Map<string, Set<string>>()
  for (const { changes, id } of callsNotUndone(store, folder)) {
    for (const { note, path } of changes) if (!note) standing.set(path, (standing.get(path) ?? new Set()).add(id))
  }

  return reverts.flatMap((revert) => {
    const paths = [...new Set(revert.takes.map(({ path }) => path))]
    const isIntact = revert.takes.every(({ call, path }) => standing.get(path)?.has(call))
    for (const { call, path } of revert.takes) standing.get(path)?.delete(call)
    const isLast = paths.every((path) => standing.get(path)?.size === 0)
    return paths.length > 0 && isIntact && isLast ? [{ ...revert, name: recoveryIdOf(revert.id), paths }] : []
  }).reverse()
}
