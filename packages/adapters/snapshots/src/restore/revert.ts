/** Takes single files back to before a session changed them. It belongs to no turn, so no undo or redo reverses it. */
import { orUndefined, Paths, type Restored, type SeenVersion, SessionError } from "@mortise/core"
import { historiesOf, type PathHistory, stateNow } from "../changes.ts"
import { type Change, namesIn, statOf, toBytes } from "../files.ts"
import { exactReader } from "../named.ts"
import { paced } from "../pace.ts"
import type { Site } from "../Site.ts"
import { reverseRestores } from "./history.ts"
import { finishCutOff, type Order, perform } from "./perform.ts"
import { NO_WISHES } from "./Plan.ts"
import { reversibleReverts } from "./reversibleReverts.ts"

export const revert = async (
  site: Site,
  session: string,
  position: number,
  files: ReadonlyArray<SeenVersion>
): Promise<Restored> => {
  const folder = site.store.folderOf(session)
  await finishCutOff(site, folder)
  const histories = await paced(historiesOf(site, session))
  const read = exactReader(site.root)
  const changes: Array<Change> = []
  for (const file of files) {
    const refuse = (reason: string) => refusal([{ path: file.path, reason }])
    const path = toBytes(file.path)
    const history = histories.get(path)
    if (!history?.start) return refuse("what it held before is not known")
    const now = orUndefined(() => stateNow(read, path, history))
    if ((now?.kind === "folder" ? undefined : now?.id) !== file.id) return refuse("it has just changed")
    if (now?.kind === "folder" && namesIn(site.root + path).length > 0) return refuse("a folder has taken its place")
    changes.push({ path, before: now, after: history.start.state })
  }
  const reverts = changes.flatMap(({ path }) => histories.get(path)?.steps.map(({ call }) => ({ call, path })) ?? [])
  const folders = [...missingFolders(site, histories, changes), ...emptiedFolders(site, histories, changes)]
  const call = {
    id: "",
    position,
    changes: [...changes, ...folders],
    repositories: []
  }
  return performWhole(site, { type: "revert", folder, position, calls: [call], wishes: NO_WISHES, reverts })
}

export const unrevert = async (site: Site, session: string, position: number, id: string): Promise<Restored> => {
  const folder = site.store.folderOf(session)
  await finishCutOff(site, folder)
  const found = reversibleReverts(site.store, session).find(({ name }) => name === id)
  if (!found) throw new SessionError({ reason: "NotFound", message: "That revert can no longer be taken back." })
  const calls = reverseRestores([found])
  return performWhole(site, { type: "unrevert", folder, position, calls, wishes: NO_WISHES, reverses: [found.id] })
}

const refusal = (conflicts: Restored["conflicts"]): Restored => ({ restored: [], removed: [], merged: [], conflicts })

/** Half of a move would lose the file, so one conflict stops all. */
const performWhole = async (site: Site, order: Order) => {
  const { conflicts } = await perform(site, { ...order, dryRun: true })
  return conflicts.length > 0 ? refusal(conflicts) : perform(site, order)
}

/** The folders that the session removed, and that a file needs in order to return. */
const missingFolders = ({ root }: Site, histories: ReadonlyMap<string, PathHistory>, changes: ReadonlyArray<Change>) =>
  changes.flatMap(({ after, path }) => after ? Paths.ancestors(path) : []).flatMap((path): Array<Change> => {
    const after = histories.get(path)?.start?.state
    return after?.kind === "folder" && !statOf(root + path) ? [{ path, after }] : []
  })

/** The folders that the session made, and that hold nothing but a file which is to go. */
const emptiedFolders = (
  { root }: Site,
  histories: ReadonlyMap<string, PathHistory>,
  changes: ReadonlyArray<Change>
) => {
  const read = exactReader(root)
  const emptied: Array<Change> = []
  for (const { path } of changes.filter(({ after }) => !after)) {
    for (const folder of Paths.ancestors(path).toReversed()) {
      const start = histories.get(folder)?.start
      const isNeeded = changes.some((change) => change.after && Paths.isWithin(change.path, folder))
      if (!start || start.state || isNeeded || namesIn(root + folder).length > 1) break
      emptied.push({ path: folder, before: read(folder) })
    }
  }
  return emptied
}
