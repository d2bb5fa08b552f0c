/**
 * An undo is a record too: of the calls that it takes back and what it does to the files. It is stored before any file
 * is touched, so a crash can be finished from it, and redo is that record in reverse.
 */
import type { Restored } from "@mortise/core"
import type { Change } from "../files.ts"
import { EXPIRED } from "../limits.ts"
import { exactReader } from "../named.ts"
import { readRecord } from "../store/record.ts"
import type { Filed, Store } from "../store/Store.ts"
import { apply } from "./apply.ts"
import { plan, reverse } from "./plan.ts"

export const undo = (root: string, store: Store, session: string, position: number): Restored => {
  const results = finishCutOff(root, store, session)
  const calls = callsInForce(store, session).filter((each) => each.position >= position)
  if (calls.length > 0) {
    const changes = plan(reverse(calls.flatMap(({ path }) => readRecord(path).changes)), exactReader(root))
    const record = store.add(session, position, "undoing", { changes, takes: calls.map(({ id }) => id) })
    results.push(apply(root, changes))
    store.advance(record, "undone")
  }
  return combine(results)
}

export const redo = (root: string, store: Store, session: string, position: number): Restored => {
  const last = () => store.list(session).findLast((each) => each.stage !== "call" && each.position === position)
  const wasUndoing = last()?.stage === "undoing"
  const finished = finishCutOff(root, store, session)
  const record = last()
  const results = record?.stage === "undone" ? [finish(root, store, store.advance(record, "redoing"))] : []
  return combine(wasUndoing ? results : [...finished, ...results])
}

/** Those that no undo has taken back, the oldest first. */
export const callsInForce = (store: Store, session: string): Array<Filed> => {
  const filed = store.list(session)
  const taken = new Set(
    filed.filter(({ stage }) => stage === "undone").flatMap(({ path }) => readRecord(path).takes ?? [])
  )
  return filed.filter(({ id, stage }) => stage === "call" && !taken.has(id))
}

const finishCutOff = (root: string, store: Store, session: string): Array<Restored> =>
  store.list(session).filter(({ stage }) => stage.endsWith("ing")).map((record) => finish(root, store, record))

const finish = (root: string, store: Store, record: Filed): Restored => {
  const { changes, takes } = readRecord(record.path)
  const isUndo = record.stage === "undoing"
  // What the undo left alone needs no redo. A record that has expired or is damaged must still say so.
  const wasDone = ({ doubt }: Change) => doubt === undefined || doubt === EXPIRED || !takes
  const restored = apply(root, plan(isUndo ? changes : reverse(changes.filter(wasDone)), exactReader(root)))
  store.advance(record, isUndo ? "undone" : "redone")
  return restored
}

const combine = (results: ReadonlyArray<Restored>): Restored => ({
  restored: [...new Set(results.flatMap(({ restored }) => restored))],
  merged: [...new Set(results.flatMap(({ merged }) => merged))],
  conflicts: results.flatMap(({ conflicts }) => conflicts)
})
