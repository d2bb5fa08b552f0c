/**
 * An undo is a record too: of all that it replaces, and with what. It is stored before any file is touched, so a crash
 * can be finished from it, and a redo or a recovery is that record in reverse. Those are records in their turn.
 */
import { orUndefined, type Restored } from "@mortise/core"
import * as Fs from "node:fs"
import { announce } from "../authors/activity.ts"
import { type Change, stateAt, toBytes } from "../files.ts"
import { Repository } from "../git/Repository.ts"
import type { Site } from "../Site.ts"
import { claim, ME, nextId } from "../store/owner.ts"
import type { Record, RestoreNote } from "../store/record.ts"
import type { Filed } from "../store/Store.ts"
import { applyFiles, tidyAfterCrash } from "./applyFiles.ts"
import { applyRepository } from "./applyRepository.ts"
import type { Call } from "./inForce.ts"
import { NO_WISHES, Plan, type Wishes } from "./Plan.ts"
import { planAll } from "./planAll.ts"
import { planFiles } from "./planFiles.ts"
import { report } from "./report.ts"
import { moveWholeFolders } from "./wholeFolders.ts"

export interface Order extends Pick<RestoreNote, "type" | "logLength" | "reverses" | "reverts"> {
  /** The session's, where the record goes. */
  readonly folder: string
  readonly position: number
  /** The changes to make, in order. */
  readonly calls: ReadonlyArray<Call>
  readonly wishes: Wishes
  readonly dryRun?: boolean | undefined
}

export const perform = async (site: Site, order: Order): Promise<Restored> => {
  const { store } = site
  const { calls, dryRun, folder, logLength, position, reverses, reverts, type, wishes } = order
  const id = nextId()
  // A name with two dots is swept away if this process dies.
  const scratch = dryRun ? undefined : `${store.restoring}/${id}.${ME}.pack`
  try {
    const plan = await planAll(site, calls, {
      wishes,
      isRecovery: type === "recover",
      scratch: scratch && toBytes(scratch)
    })
    const record: Record = {
      changes: [...plan.changes.values()],
      repositories: plan.repositories,
      takes: type === "undo" || type === "retry" ? calls.map((call) => call.id) : [],
      restore: {
        type,
        logLength,
        reverses,
        reverts,
        left: plan.left,
        merged: [...plan.merged],
        unsure: [...plan.unsure],
        conflicts: Array.from(plan.conflicts, ([path, reason]) => ({ path, reason })),
        kept: plan.kept
      }
    }
    if (dryRun) return report(record, new Map())
    const marker = `${store.restoring}/${id}.${ME}`
    Fs.writeFileSync(marker, "", { mode: 0o600 })
    const filed = store.add(folder, { id, position, stage: "undoing" }, record)
    const restored = await carryOut(site, filed, filed.record, filed.record.changes, new Map())
    Fs.unlinkSync(marker)
    return restored
  } finally {
    const packs = Fs.readdirSync(store.restoring).filter((name) => name.startsWith(`${id}.${ME}.pack`))
    for (const name of packs) Fs.unlinkSync(`${store.restoring}/${name}`)
  }
}

const carryOut = async (
  site: Site,
  filed: Filed,
  record: Record,
  changes: ReadonlyArray<Change>,
  failures: Map<string, string>
) => {
  const { home, root, store } = site
  const repositories = record.repositories ?? []
  const end = announce(home, {
    session: "",
    root,
    changes: [...changes, ...repositories.map(({ path }) => ({ path }))]
  })
  try {
    // Such a folder leaves before the folder around it is removed, and returns after that is made again.
    const wholes = record.changes.filter(({ isWhole }) => isWhole)
    const failed = [
      ...moveWholeFolders(site, wholes.filter(({ before }) => before)),
      ...applyFiles(root, changes.filter(({ isWhole }) => !isWhole)),
      ...moveWholeFolders(site, wholes.filter(({ after }) => after))
    ]
    for (const [path, reason] of failed) failures.set(path, reason)
    for (const change of repositories) {
      const repository = Repository.of(site, change.path)
      if (!repository) failures.set(change.path, "git finds no repository there now")
      else await applyRepository(repository, change).catch(({ message }: Error) => failures.set(change.path, message))
    }
  } finally {
    end()
  }
  store.noteFailures(filed, failures)
  store.advance(filed, "undone")
  return report(record, failures, filed.id)
}

/** Finishes what dead processes left half done in any session, and whatever is half done in the one in `folder`. */
export const finishCutOff = async (site: Site, folder?: string): Promise<Array<Filed>> => {
  const { root, store } = site
  const markers = [...claim(store.restoring)]
  const abandoned = markers.length === 0
    ? []
    : store.listAll().filter(({ id }) => markers.some((each) => each.id === id))
  const own = folder === undefined ? [] : store.list(folder)
  const cutOff = [...new Map([...abandoned, ...own].map((filed) => [filed.id, filed])).values()]
    .filter(({ stage }) => stage === "undoing")
  for (const filed of cutOff) {
    const record = store.read(filed.path)
    const files = record.changes.filter(({ isWhole }) => !isWhole)
    for (const { path } of files) orUndefined(() => tidyAfterCrash(root + path))
    const plan = new Plan()
    planFiles(plan, root, files.map((change) => ({ ...change, call: filed.id })), NO_WISHES)
    // A folder gets its own mode last, so one that is there may not have it yet.
    for (const { after, path } of files) {
      const before = after?.kind === "folder" ? orUndefined(() => stateAt(root + path, () => false)) : undefined
      if (before?.kind === "folder") plan.changes.set(path, { path, before, after })
    }
    await carryOut(site, filed, record, [...plan.changes.values()], plan.conflicts)
    Fs.rmSync(`${store.restoring}/${filed.id}.${ME}`, { force: true })
  }
  for (const { path } of markers) Fs.rmSync(path, { force: true })
  return cutOff
}
