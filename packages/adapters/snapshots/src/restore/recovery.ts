/** Gets back what an undo replaced, or any kept version of a file, from whichever session and however long ago. */
import {
  formatSize,
  Paths,
  plural,
  type Recoverable,
  type Restored,
  SessionError,
  type UndoOptions
} from "@mortise/core"
import { type State, statOf, toBytes } from "../files.ts"
import { exactReader } from "../named.ts"
import type { Site } from "../Site.ts"
import type { Filed, Store } from "../store/Store.ts"
import { reverseRestores, wishesOf } from "./history.ts"
import type { Call, Restore } from "./inForce.ts"
import { finishCutOff, perform } from "./perform.ts"
import { recoveryIdOf, report } from "./report.ts"

const MAX_NAMED = 3

export const recoverable = (store: Store, path: string | undefined): Array<Recoverable> => {
  const keptAt = ({ id }: Filed) => new Date(Number(id) / 1000).toISOString()
  if (path !== undefined) {
    return versionsOf(store, path).map(({ filed, id, summary }) => ({ id, keptAt: keptAt(filed), summary }))
  }
  return restoresIn(store).reverse().flatMap((restore) => {
    const { git = [], merged, recoveryId, removed = [], restored } = report(restore.record, new Map(), restore.id)
    const paths = [...new Set([...restored, ...merged, ...removed, ...git.map((each) => each.path)])]
    const more = paths.length > MAX_NAMED ? ` and ${plural(paths.length - MAX_NAMED, "other")}` : ""
    const summary = `${nounOf(restore)} changed ${paths.slice(0, MAX_NAMED).join(", ")}${more}`
    return recoveryId ? [{ id: recoveryId, keptAt: keptAt(restore), summary }] : []
  })
}

export const recover = async (
  site: Site,
  id: string,
  { path, ...options }: UndoOptions & { readonly path?: string | undefined }
): Promise<Restored> => {
  await finishCutOff(site)
  const wanted = id.trim().toLowerCase()
  const found = path === undefined ? undoCalled(site.store, wanted) : versionCalled(site, path, wanted)
  if (!found) {
    const list = path === undefined ? "mortise recover" : `mortise recover --file ${path}`
    throw new SessionError({ reason: "NotFound", message: `Nothing is kept under "${id}". "${list}" lists what is.` })
  }
  const { calls, filed } = found
  const place = { folder: Paths.parent(filed.path), position: filed.position }
  return perform(site, { type: "recover", ...place, calls, wishes: wishesOf(options, calls), dryRun: options.dryRun })
}

const restoresIn = (store: Store): Array<Restore> =>
  store.listAll().filter(({ stage }) => stage !== "call").map((filed) => ({ ...filed, record: store.read(filed.path) }))

const NOUNS = {
  undo: "An undo",
  retry: "An undo",
  redo: "A redo",
  recover: "A recovery",
  revert: "A revert",
  unrevert: "Taking back a revert"
}

const nounOf = ({ record }: Restore) => NOUNS[record.restore?.type ?? "undo"]

/** The retries of an undo are part of it. */
const undoCalled = (store: Store, id: string) => {
  const filed = store.listAll().find((each) => each.stage !== "call" && recoveryIdOf(each.id) === id)
  if (!filed) return undefined
  const later = store.list(Paths.parent(filed.path)).filter((each) => each.stage !== "call" && each.id >= filed.id)
    .map((each) => ({ ...each, record: store.read(each.path) }))
  const end = later.findIndex(({ record }, index) => index > 0 && record.restore?.type !== "retry")
  return { filed, calls: reverseRestores(end === -1 ? later : later.slice(0, end)) }
}

const versionCalled = ({ root, store }: Site, path: string, id: string) => {
  const version = versionsOf(store, path).find((each) => each.id === id)
  if (!version) return undefined
  const { filed, state } = version
  const before = exactReader(root)(toBytes(path))
  const changes = [{ path: toBytes(path), before, after: state }]
  const call: Call = { id: filed.id, position: filed.position, changes, repositories: [] }
  return { filed, calls: [call] }
}

/** Each content once, with the latest record that has it. The latest first. */
const versionsOf = (store: Store, path: string) => {
  const versions = new Map<string, { id: string; filed: Filed; state: State; summary: string }>()
  for (const filed of store.listAll().reverse()) {
    const record = store.read(filed.path)
    const change = record.changes.find((each) => each.path === toBytes(path))
    const event = filed.stage === "call" ? "a call" : nounOf({ ...filed, record }).toLowerCase()
    for (const side of ["after", "before"] as const) {
      const state = change?.[side]
      const size = state?.source ? statOf(state.source.path)?.size : state?.read?.()?.length
      if (!state || size === undefined || versions.has(state.id)) continue
      versions.set(state.id, {
        id: state.id.slice(0, 8),
        filed,
        state,
        summary: `${formatSize(size)}, ${side} ${event}`
      })
    }
  }
  return [...versions.values()]
}
