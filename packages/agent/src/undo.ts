/** Undo and redo of a session: its files and its conversation together. Neither needs a model. */
import {
  didRestore,
  type Event,
  type Restored,
  SessionLog,
  Snapshots,
  turnIdOf,
  type UndoOptions,
  type Unlogged
} from "@mortise/core"
import { Effect, Option } from "effect"
import { DAMAGED_PROMPT, findCheckpoint, turnsOf } from "./history.ts"
import { modeAfterRedo, modeAfterUndo } from "./planMode.ts"

export interface Rewound extends Restored {
  /** The prompts that were taken back or brought back. */
  readonly prompts: ReadonlyArray<string>
  /** It only tried again what the last undo had to leave. */
  readonly isRetry?: true
  /** It only finished one that a crash had cut off, which even a dry run does. */
  readonly wasCutOff?: true
}

export interface RewindOptions extends UndoOptions {
  /** Only tries again what the last undo had to leave. */
  readonly retry?: boolean | undefined
}

const NOTHING: Restored = { restored: [], removed: [], merged: [], conflicts: [] }

const INHERITED = {
  path: ".",
  reason: "what was changed before the fork can be undone only in the session that it came from"
}

const optionalSnapshots = Effect.map(Effect.serviceOption(Snapshots), Option.getOrUndefined)

/**
 * Takes back the last turn, or all since a checkpoint or a position. Gives undefined if there is nothing to take back.
 * With no target, it first finishes the last undo, if that was cut off or a conflict of its has been settled.
 */
export const undo = (target?: string | number, options: RewindOptions = {}) =>
  Effect.uninterruptible(takeBack(target, options))

const takeBack = Effect.fnUntraced(function*(target: string | number | undefined, options: RewindOptions) {
  const finished = yield* finishCutOff
  if (finished?.type === "undo" && target === undefined) return finished.rewound
  if (options.retry || (target === undefined && (yield* canRetry(options)))) return yield* retry(options)

  const log = yield* SessionLog
  const events = yield* log.read()
  const start = typeof target === "string" ? yield* findCheckpoint(events, target) : target
  const { to, ...bounds } = start === undefined ? yield* findLastTurn(events) : { to: start }
  if (to === undefined) return undefined
  const isDamaged = events.slice(0, to).some((event) => event.type === "warning" && event.damaged)
  yield* log.flush
  const { length: logLength, undone } = log.state()
  const own =
    yield* (yield* optionalSnapshots)?.undo(log.id, to, { ...options, logLength, undone, isDamaged, ...bounds }) ??
      Effect.succeed(NOTHING)
  const isInherited = to < (events.find((event) => event.type === "session")?.forkedAt ?? 0)
  const files = isInherited ? { ...own, conflicts: [...own.conflicts, INHERITED] } : own
  const move = { type: "undo", position: to, files } as const
  const rewound = yield* options.dryRun ? describe(move) : commit(move)
  return start === undefined && rewound.prompts.length === 0 ? { ...rewound, prompts: [DAMAGED_PROMPT] } : rewound
})

/** If the log has lost the prompt of the latest turn that changed files, that turn is still the one to take back. */
const findLastTurn = Effect.fnUntraced(function*(events: ReadonlyArray<Event>) {
  const log = yield* SessionLog
  const last = turnsOf(events).at(-1)?.position
  const turns = events.flatMap((event, position) => event.type === "user" ? [turnIdOf(position, event.text)] : [])
  const recorded = yield* (yield* optionalSnapshots)?.lastTurn(log.id) ?? Effect.undefined
  if (recorded === undefined || turns.includes(recorded)) return { to: last, turns }
  const lost = parseInt(recorded)
  const hasLaterPrompt = last !== undefined && last >= lost && events[last]?.type === "user"
  return hasLaterPrompt ? { to: last, turns } : { to: Math.min(lost, events.length), turns: [recorded], undone: [] }
})

export const redo = Effect.gen(function*() {
  const finished = yield* finishCutOff
  if (finished?.type === "redo") return finished.rewound
  const log = yield* SessionLog
  const { length: logLength, redoable, undone } = log.state()
  const last = undone.at(-1)
  if (!last || redoable === 0) return undefined
  yield* log.flush
  const files = yield* (yield* optionalSnapshots)?.redo(log.id, last.start, { logLength }) ?? Effect.succeed(NOTHING)
  return yield* commit({ type: "redo", position: last.start, files })
}).pipe(Effect.uninterruptible)

/** Files are restored before the log is told, so after a crash it is the log that has to catch up. */
export const finishCutOff = Effect.gen(function*() {
  const log = yield* SessionLog
  const events = yield* log.read()
  const known = events.findLastIndex(({ type }) => type === "undo" || type === "redo" || type === "user") + 1
  const move = yield* (yield* optionalSnapshots)?.resume(log.id, known) ?? Effect.undefined
  if (!move) return undefined
  const rewound: Rewound = { ...yield* commit(move), wasCutOff: true }
  return { type: move.type, rewound }
}).pipe(Effect.uninterruptible)

const canRetry = Effect.fnUntraced(function*({ force }: UndoOptions) {
  const log = yield* SessionLog
  const snapshots = yield* optionalSnapshots
  if (!snapshots || log.state().redoable === 0) return false
  const trial = yield* snapshots.retry(log.id, { dryRun: true, force: force === true })
  return trial !== undefined && didRestore(trial.files)
})

const retry = Effect.fnUntraced(function*(options: UndoOptions) {
  const log = yield* SessionLog
  const retried = yield* (yield* optionalSnapshots)?.retry(log.id, options) ?? Effect.undefined
  if (!retried) return undefined
  const rewound: Rewound = { ...retried.files, prompts: yield* undonePrompts(retried.position), isRetry: true }
  return rewound
})

/** Those that the latest undo to this position took. */
const undonePrompts = Effect.fnUntraced(function*(to: number) {
  const log = yield* SessionLog
  const end = log.state().undone.findLast(({ start }) => start === to)?.end
  return turnsOf((yield* log.read()).slice(0, end)).filter(({ position }) => position >= to).map(({ text }) => text)
})

const describe = Effect.fnUntraced(function*({ files, position: to, type }: Unlogged) {
  const standing = turnsOf(yield* (yield* SessionLog).read()).filter(({ position }) => position >= to)
  const prompts = type === "undo" ? standing.map(({ text }) => text) : yield* undonePrompts(to)
  const rewound: Rewound = { ...files, prompts }
  return rewound
})

const commit = Effect.fnUntraced(function*(move: Unlogged) {
  const log = yield* SessionLog
  const rewound = yield* describe(move)
  const events = yield* log.read()
  const planning = move.type === "undo" ? modeAfterUndo(events) : modeAfterRedo(events)
  yield* log.append({ type: move.type, to: move.position, files: move.files })
  if (planning !== undefined && planning !== log.state().planning) {
    yield* log.append({ type: "mode", planning, carried: true })
  }
  yield* log.flush
  return rewound
})
