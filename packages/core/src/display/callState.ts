/** What has become of a tool call, by the log alone. */
import type { Restored } from "../changes/Snapshots.ts"
import type { EventOf } from "../session/Event.ts"
import type { CallItem, Item } from "./items.ts"

/**
 * `waiting` is for the user's word. `done` is the only state in which a call's change stands. A `cut_off` call may have
 * done some of its work if it `hasBegun`.
 */
export type CallState =
  | "proposed"
  | "waiting"
  | "running"
  | "done"
  | "failed"
  | "denied"
  | "cut_off"
  | "undone"
  | "reverted"

/** How the results of calls that never ended begin. Stored logs have these words, so they cannot change. */
export const UNFINISHED = {
  crashed: "This call was cut off when Mortise stopped unexpectedly.",
  stopped: "This call did not finish.",
  notRun: "This call was not run."
}
const PLAN_REJECTED = "The plan was not accepted"

export const stateOf = ({ approval, decision, hasBegun, label, result }: Omit<CallItem, "state">): CallState => {
  if (!result) {
    if (approval) return "waiting"
    if (hasBegun) return label.kind === "question" || label.kind === "plan" ? "waiting" : "running"
    return decision ? "denied" : "proposed"
  }
  if (result.applied) return "done"
  if (!result.isError) return result.exitCode ? "failed" : "done"
  if (Object.values(UNFINISHED).some((start) => result.content.startsWith(start))) return "cut_off"
  if (label.kind === "plan" && result.content.startsWith(PLAN_REJECTED)) return "denied"
  return decision?.allowed === false ? "denied" : "failed"
}

export const isOpen = ({ state }: CallItem): boolean =>
  state === "proposed" || state === "waiting" || state === "running"

/** The item once nothing works on it any more. */
export const asCutOff = (item: Item): Item => {
  if (item.type === "call") return isOpen(item) ? { ...item, state: "cut_off" } : item
  if (item.type !== "task") return item
  return { ...item, items: item.items.map(asCutOff), ...(!item.outcome && { isCutOff: true }) }
}

/** The item after an undo that did this to the files. A change that it had to leave still stands. */
export const asUndone = (item: Item, restored: Restored): Item => {
  if (item.type === "task") return asCutOff({ ...item, items: item.items.map((each) => asUndone(each, restored)) })
  if (item.type !== "call" || item.state !== "done" || !item.files) return asCutOff(item)
  const left = [...restored.conflicts, ...restored.kept ?? []].map(({ path }) => path)
  const stays = (file: string) => left.some((path) => path === "." || `${file}/`.startsWith(`${path}/`))
  return item.files.some(({ path }) => stays(path)) ? item : { ...item, state: "undone" }
}

/** The item after files were reverted, or a revert was taken back. It is the same object if that does not concern it. */
export const asReverted = (item: Item, revert: EventOf<"revert">): Item => {
  if (item.type === "task") {
    const items = item.items.map((each) => asReverted(each, revert))
    return items.every((each, index) => each === item.items[index]) ? item : { ...item, items }
  }
  if (item.type !== "call" || !item.files || (item.state !== "done" && item.state !== "reverted")) return item
  const paths = item.files.map(({ path }) => path)
  const concerned = [...revert.restored, ...revert.removed].filter((path) => paths.includes(path))
  if (concerned.length === 0) return item

  const before = item.reverted ?? []
  const reverted = revert.takenBack
    ? before.filter((path, index) => !concerned.includes(path) || index !== before.indexOf(path))
    : [...before, ...concerned]
  return { ...item, reverted, state: paths.every((path) => reverted.includes(path)) ? "reverted" : "done" }
}
