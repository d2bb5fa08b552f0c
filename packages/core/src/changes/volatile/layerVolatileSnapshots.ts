/**
 * Undo for a host that keeps no snapshots. It holds in memory what file tools replaced. Nothing tells it what any other
 * call changed, so policy asks before a command, and an undo names that as not taken back.
 */
import { Effect, Layer } from "effect"
import { InfrastructureError } from "../../errors.ts"
import { SessionLog } from "../../session/SessionLog.ts"
import { SessionError } from "../../session/SessionStore.ts"
import * as Paths from "../../workspace/paths.ts"
import { Workspace } from "../../workspace/Workspace.ts"
import type { Change } from "../ChangeSet.ts"
import { diffChanges } from "../diff.ts"
import { fingerprint } from "../fingerprint.ts"
import {
  type PathNote,
  type Restored,
  type SessionFile,
  Snapshots,
  type TrackedCall,
  type UndoOptions
} from "../Snapshots.ts"
import type { Reverted } from "./revert.ts"
import { type Edit, isSame, pathsTouchedBy, stateAt } from "./states.ts"

interface Call {
  readonly position: number
  /** Undefined if they are not known. */
  readonly edits: ReadonlyArray<Edit> | undefined
}

interface Undone extends Reverted {
  readonly position: number
  readonly calls: ReadonlyArray<Call>
}

const NO_SNAPSHOTS = "this host keeps no snapshots"
const UNRECORDED = { path: ".", reason: `only what file tools changed is known, since ${NO_SNAPSHOTS}` }
const EARLIER = {
  path: ".",
  reason: `what changed before the session was reopened is not known, since ${NO_SNAPSHOTS}`
}

const make = Effect.gen(function*() {
  const inWorkspace = Effect.provideService(Workspace, yield* Workspace)
  const log = yield* SessionLog
  let standing: Array<Call> = []
  const undone: Array<Undone> = []

  const revert = (edits: ReadonlyArray<Edit>, options: UndoOptions = {}) =>
    inWorkspace(Effect.flatMap(Effect.promise(() => import("./revert.ts")), (it) => it.revert(edits, options)))

  /** A call still runs when what it replaces cannot be read. */
  const around = <A, E>({ changes, position }: TrackedCall, effect: Effect.Effect<A, E>) =>
    Effect.acquireUseRelease(
      changes ? orUnknown(Effect.flatMap(pathsTouchedBy(changes), Effect.forEach(readBefore))) : Effect.undefined,
      () => effect,
      Effect.fnUntraced(function*(begun) {
        standing.push({ position, edits: begun && (yield* orUnknown(Effect.forEach(begun, readAfter))) })
      })
    ).pipe(inWorkspace)

  const undo = Effect.fnUntraced(function*(position: number, options: UndoOptions = {}) {
    const calls = standing.filter((call) => call.position >= position)
    const reverted = yield* revert(netEdits(calls), options)
    if (!options.dryRun) {
      standing = standing.filter((call) => call.position < position)
      undone.push({ ...reverted, position, calls })
    }
    const unknown: Array<PathNote> = []
    if (calls.some(({ edits }) => !edits)) unknown.push(UNRECORDED)
    unknown.push(...interrupted(calls))
    if (position < log.resumedAt) unknown.push(EARLIER)
    return report(reverted, unknown)
  })

  const retry = Effect.fnUntraced(function*(options: UndoOptions = {}) {
    const last = undone.at(-1)
    if (!last || last.left.length === 0) return undefined
    const reverted = yield* revert(last.left, options)
    if (!options.dryRun) undone.splice(-1, 1, { ...last, ...reverted, done: [...last.done, ...reverted.done] })
    return { position: last.position, files: report(reverted) }
  })

  const redo = Effect.fnUntraced(function*(position: number) {
    const last = undone.at(-1)
    if (last?.position !== position) return report({ done: [], left: [], conflicts: [] }, [EARLIER])
    undone.pop()
    standing.push(...last.calls)
    return report(yield* revert(last.done))
  })

  const changed = Effect.gen(function*() {
    const edits = yield* Effect.forEach(netEdits(standing), readAfter)
    return edits.filter(({ after, before }) => !isSame(before, after))
  }).pipe(inWorkspace, Effect.mapError(({ message }) => new InfrastructureError({ message })))

  const files = Effect.map(changed, (edits) => ({
    files: edits.flatMap(asSessionFile),
    isWhole: log.resumedAt === 0 && standing.every((call) => call.edits),
    reverts: []
  }))
  const noRevert = () =>
    new SessionError({ reason: "NotFound", message: `Only undo takes files back: ${NO_SNAPSHOTS}.` })

  return Snapshots.of({
    around,
    atRisk: (changes) => Effect.succeed(changes ? [] : [{ path: ".", reason: NO_SNAPSHOTS }]),
    undo: (_, position, options) => undo(position, options),
    retry: (_, options) => retry(options),
    redo: (_, position) => redo(position),
    changes: () => Effect.map(changed, (edits) => diffChanges(edits.flatMap(asChange))),
    files: () => files,
    revert: noRevert,
    unrevert: noRevert,
    recoverable: () => Effect.succeed([]),
    recover: () => new SessionError({ reason: "NotFound", message: `Only redo brings files back: ${NO_SNAPSHOTS}.` }),
    // Nothing here outlasts the process or runs in the background.
    lastTurn: () => Effect.undefined,
    resume: () => Effect.undefined,
    endTurn: () => Effect.void,
    remove: () => Effect.void,
    warm: Effect.void
  })
})

export const layerVolatileSnapshots: Layer.Layer<Snapshots, never, Workspace | SessionLog> = Layer.effect(
  Snapshots,
  make
)

const orUnknown = <A, E, R>(read: Effect.Effect<A, E, R>) => Effect.orElseSucceed(read, () => undefined)
const readBefore = (path: string) => Effect.map(stateAt(path), (before) => ({ path, before }))
const readAfter = ({ before, path }: Omit<Edit, "after">) =>
  Effect.map(stateAt(path), (after) => ({ path, before, after }))

const editsOf = (calls: ReadonlyArray<Call>) =>
  calls.flatMap(({ edits = [] }) => edits).filter(({ after, before }) => !isSame(before, after))

/** The paths that someone else changed between two of these calls. */
const interrupted = (calls: ReadonlyArray<Call>): Array<PathNote> => {
  const latest = new Map<string, Edit>()
  const paths = new Set<string>()
  for (const edit of editsOf(calls)) {
    const earlier = latest.get(edit.path)
    if (earlier && !isSame(earlier.after, edit.before)) paths.add(edit.path)
    latest.set(edit.path, edit)
  }
  return [...paths].map((path) => ({ path, reason: "it is taken back only as far as a change from outside" }))
}

/** One edit for each path. Where someone else changed it between two calls, it reaches back only to that change. */
const netEdits = (calls: ReadonlyArray<Call>): Array<Edit> => {
  const net = new Map<string, Edit>()
  for (const edit of editsOf(calls)) {
    const earlier = net.get(edit.path)
    net.set(edit.path, earlier && isSame(earlier.after, edit.before) ? { ...edit, before: earlier.before } : edit)
  }
  return [...net.values()].sort((a, b) => Paths.compare(a.path, b.path))
}

const asChange = ({ after, before, path }: Edit): Array<Change> => {
  if (after?.bytes) return [{ type: "write", path, before: before?.bytes, after: after.bytes }]
  return before?.bytes ? [{ type: "delete", path, entries: [{ path, ...before }] }] : []
}

const asSessionFile = ({ path, ...edit }: Edit): Array<SessionFile> => {
  const [before, after] = [edit.before?.bytes, edit.after?.bytes].map((bytes) =>
    bytes && { kind: "file" as const, id: fingerprint(bytes), bytes }
  )
  return before || after ? [{ path, before, after, author: "unsure" }] : []
}

const report = ({ conflicts, done }: Reverted, unknown: ReadonlyArray<PathNote> = []): Restored => {
  const files = done.filter(({ after, before }) => after?.bytes !== undefined || before?.bytes !== undefined)
  return {
    restored: files.filter(({ after }) => after).map(({ path }) => path).sort(Paths.compare),
    removed: files.filter(({ after }) => !after).map(({ path }) => path).sort(Paths.compare),
    merged: [],
    conflicts: [...conflicts, ...unknown]
  }
}
