/** Which of a session's recorded changes still stand, after its undos, retries, redos and reverts. */
import type { Change } from "../files.ts"
import type { RepositoryChange } from "../git/RepositoryChange.ts"
import type { Record, RestoreNote } from "../store/record.ts"
import type { Filed, Store } from "../store/Store.ts"

/** A record's changes, to be made or taken back. */
export interface Call {
  readonly id: string
  readonly position: number
  readonly changes: ReadonlyArray<Change>
  readonly repositories: ReadonlyArray<RepositoryChange>
  readonly isObserved?: boolean | undefined
  readonly turn?: string | undefined
  /** An undo has taken it back, but for these changes. */
  readonly isLeftOver?: boolean
}

export type Restore = Filed & { readonly record: Record }

export interface Revert extends Restore {
  /** The changes that it has taken out of force. */
  readonly takes: ReadonlyArray<{ readonly call: string; readonly path: string }>
}

/** Those of these types that no later record has reversed, the oldest first. */
const restoresInForce = (store: Store, folder: string, ...types: Array<RestoreNote["type"]>): Array<Restore> => {
  const all = store.list(folder).filter(({ stage }) => stage === "undone")
    .map((filed) => ({ ...filed, record: store.read(filed.path) }))
  const reversed = new Set(all.flatMap(({ record }) => record.restore?.reverses ?? []))
  return all.filter(({ id, record }) => types.includes(record.restore?.type ?? "undo") && !reversed.has(id))
}

export const undosInForce = (store: Store, folder: string): Array<Restore> =>
  restoresInForce(store, folder, "undo", "retry")

export const revertsInForce = (store: Store, folder: string): Array<Revert> =>
  restoresInForce(store, folder, "revert").map((revert) => {
    const failures = store.failuresOf(revert)
    return { ...revert, takes: (revert.record.restore?.reverts ?? []).filter(({ path }) => !failures.has(path)) }
  })

/** The oldest first. Only the records from `position` on are read. */
export function* callsInForce(store: Store, folder: string, position = 0): Generator<Call> {
  const takes = revertsInForce(store, folder).flatMap((revert) => revert.takes)
  const reverted = new Set(takes.map(({ call, path }) => `${call} ${path}`))
  for (const call of callsNotUndone(store, folder, position)) {
    yield { ...call, changes: call.changes.filter(({ path }) => !reverted.has(`${call.id} ${path}`)) }
  }
}

/** The same, with the changes that have been reverted. */
export function* callsNotUndone(store: Store, folder: string, position = 0): Generator<Call> {
  const leftOver = new Map<string, ReadonlySet<string>>()
  for (const undo of undosInForce(store, folder)) {
    // Format 1 listed an undo's conflicts among its changes.
    const failed = [
      ...store.failuresOf(undo).keys(),
      ...undo.record.changes.filter(({ doubt }) => doubt).map(({ path }) => path)
    ]
    const left = new Map((undo.record.takes ?? []).map((call) => [call, [...failed]]))
    for (const { call, path } of undo.record.restore?.left ?? []) left.get(call)?.push(path)
    for (const [call, paths] of left) {
      leftOver.set(call, new Set(paths.filter((path) => leftOver.get(call)?.has(path) ?? true)))
    }
  }
  for (const filed of store.list(folder)) {
    const left = leftOver.get(filed.id)
    if (filed.stage !== "call" || filed.position < position || left?.size === 0) continue
    const { changes, isObserved, repositories = [], turn } = store.read(filed.path)
    const stands = ({ path }: { readonly path: string }) => left?.has(path) ?? true
    yield {
      id: filed.id,
      position: filed.position,
      changes: changes.filter(stands),
      repositories: repositories.filter(stands),
      isObserved,
      turn,
      isLeftOver: left !== undefined
    }
  }
}

/** That of the latest call which no undo has touched. */
export const lastTurn = (store: Store, folder: string): string | undefined => {
  const taken = new Set(undosInForce(store, folder).flatMap(({ record }) => record.takes ?? []))
  const last = store.list(folder).findLast(({ id, stage }) => stage === "call" && !taken.has(id))
  return last && store.read(last.path).turn
}
