/** Undo, retry and redo of one session: which changes each makes. */
import {
  didRestore,
  type LogState,
  Paths,
  type Restored,
  type Retried,
  SessionError,
  type UndoOptions,
  type Unlogged
} from "@mortise/core"
import { toBytes } from "../files.ts"
import { reverseRepository } from "../git/RepositoryChange.ts"
import type { Site } from "../Site.ts"
import { type Call, callsInForce, type Restore, undosInForce } from "./inForce.ts"
import { finishCutOff, perform } from "./perform.ts"
import { NO_WISHES, type Wishes } from "./Plan.ts"
import { combine, report } from "./report.ts"

export const undo = async (site: Site, session: string, position: number, options: UndoOptions & LogState) => {
  const { dryRun, logLength, isDamaged, turns, undone = [] } = options
  const folder = site.store.folderOf(session)
  await finishCutOff(site, folder)
  // Such a call is in force only if the line of its redo was damaged.
  const isVoid = (call: Call) =>
    !call.isLeftOver && undone.some(({ end, start }) => call.position >= start && call.position < end)
  const isOfLostTurn = ({ isLeftOver, turn }: Call) =>
    !isLeftOver && turn !== undefined && turns?.includes(turn) === false
  const standing = [...callsInForce(site.store, folder, position)].filter((call) =>
    !isVoid(call) && !isOfLostTurn(call)
  )
  const calls = reverse(standing.map((call) => isDamaged && call.turn === undefined ? doubted(call) : call))
  const wishes = wishesOf(options, calls)
  let restored = await perform(site, { type: "undo", folder, position, calls, wishes, dryRun, logLength })
  // What happened to a repository before it was destroyed can be taken back only once it is there again.
  let hasMore = !dryRun && restored.git !== undefined
  for (let round = 0; hasMore && round < calls.length; round++) {
    const isStuck = restored.conflicts.some(({ path }) => Paths.isGit(path))
    const trial = isStuck ? await retry(site, session, { dryRun: true }) : undefined
    const next = trial && didRestore(trial.files) ? await retry(site, session, {}) : undefined
    if (next) restored = combine(restored, next.files)
    hasMore = next !== undefined && didRestore(next.files)
  }
  return restored
}

export const retry = async (site: Site, session: string, options: UndoOptions): Promise<Retried | undefined> => {
  const folder = site.store.folderOf(session)
  await finishCutOff(site, folder)
  const last = undosInForce(site.store, folder).at(-1)
  if (!last) return undefined
  const { position, record } = last
  const takes = new Set(record.takes)
  const calls = reverse([...callsInForce(site.store, folder, position)].filter(({ id }) => takes.has(id)))
  if (calls.length === 0) return undefined
  const order = {
    type: "retry",
    folder,
    position,
    calls,
    wishes: wishesOf(options, calls),
    dryRun: options.dryRun
  } as const
  return { position, files: await perform(site, order) }
}

export const redo = async (
  site: Site,
  session: string,
  position: number,
  { logLength }: LogState
): Promise<Restored> => {
  const folder = site.store.folderOf(session)
  await finishCutOff(site, folder)
  const all = undosInForce(site.store, folder).filter((each) => each.position === position)
  const undos = all.slice(Math.max(0, all.findLastIndex(({ record }) => record.restore?.type !== "retry")))
  const reverses = undos.map(({ id }) => id)
  return perform(site, {
    type: "redo",
    folder,
    position,
    calls: reverseRestores(undos),
    wishes: NO_WISHES,
    reverses,
    logLength
  })
}

export const resume = async (site: Site, session: string, logLength: number) => {
  const { store } = site
  const folder = store.folderOf(session)
  const finished = await finishCutOff(site, folder)
  let unlogged: Unlogged | undefined
  for (const filed of store.list(folder).filter(({ stage }) => stage === "undone").reverse()) {
    const record = store.read(filed.path)
    const type = record.restore?.type ?? "undo"
    if (type !== "undo" && type !== "redo") continue
    // Format 1 did not note the log's length.
    const isLate = record.restore
      ? (record.restore.logLength ?? -1) >= logLength
      : finished.some(({ id }) => id === filed.id)
    if (isLate) unlogged = { type, position: filed.position, files: report(record, store.failuresOf(filed), filed.id) }
    break
  }
  return { unlogged, othersFinished: finished.filter(({ path }) => !path.startsWith(folder)).length }
}

const UNPLACED = "the session's log is damaged, so the change may be an earlier turn's"

const doubted = (call: Call): Call => ({
  ...call,
  changes: call.changes.map((change) => ({ ...change, doubt: change.doubt ?? UNPLACED })),
  repositories: call.repositories.map((change) => ({ ...change, doubt: change.doubt ?? UNPLACED }))
})

const reverse = (calls: ReadonlyArray<Call>): Array<Call> =>
  calls.toReversed().map((call) => ({
    ...call,
    changes: call.changes.map((change) => ({ ...change, before: change.after, after: change.before })).reverse(),
    repositories: call.repositories.map(reverseRepository)
  }))

export const reverseRestores = (restores: ReadonlyArray<Restore>): Array<Call> =>
  reverse(restores.map(({ id, position, record: { changes, repositories = [], takes } }) => ({
    id,
    position,
    // Format 1 listed an undo's conflicts among its changes. A record that has expired or is damaged must still say so.
    changes: changes.filter(({ doubt, isOneWay }) => !isOneWay && (!doubt || !takes || doubt.includes("was dropped"))),
    repositories
  })))

/** A path that matches nothing is refused: a typing mistake would take back the very file that was to stay. */
export const wishesOf = ({ force = false, keep = [] }: UndoOptions, calls: ReadonlyArray<Call>): Wishes => {
  const changed = calls.flatMap(({ changes, repositories }) => [...changes, ...repositories].map(({ path }) => path))
  // From a folder within a checkout, too, the repository is just ".git".
  const outer = changed.find((path) => /^(\.\.\/)+\.git$/.test(path))
  const matcher = (typed: ReadonlyArray<string>) => {
    const given = typed.map((path) => path === ".git" && !changed.includes(path) ? outer ?? path : path)
    const exact = new Set(changed)
    const unknown = given.find((each) =>
      !exact.has(toBytes(each)) && !changed.some((path) => Paths.isWithin(path, toBytes(each)))
    )
    if (unknown !== undefined) {
      throw new SessionError({
        reason: "NotFound",
        message: `${unknown} is not among the changes, so nothing was done.`
      })
    }
    const paths = new Set(given.map(toBytes))
    return (path: string) => [".", ...Paths.ancestors(path), path].some((each) => paths.has(each))
  }
  return { isKept: matcher(keep), isForced: typeof force === "boolean" ? () => force : matcher(force) }
}
