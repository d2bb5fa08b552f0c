/** Moving about in a session's past: closing what a crash left open, undo and redo, and checkpoints. None of it needs a model. */
import {
  clip,
  type Event,
  isUndone,
  makeState,
  type Restored,
  SessionError,
  SessionLog,
  Snapshots,
  totalUsage
} from "@mortise/core"
import { Effect, Option } from "effect"
import { CUT_OFF } from "./conversation.ts"
import { noteStoppedTasks } from "./subAgents.ts"

/** Gives each call that has no result one, and closes a run that has no end. */
export const closeUnfinished = Effect.gen(function*() {
  const log = yield* SessionLog
  const events = yield* log.read()
  const run = events.slice(events.findLastIndex(({ type }) => type === "done") + 1)
  const open = new Map<string, { started: boolean }>()
  for (const event of run) {
    if (event.type === "tool_call") open.set(event.id, { started: false })
    if (event.type === "decision" && open.has(event.id)) open.set(event.id, { started: event.allowed })
    if (event.type === "tool_result") open.delete(event.id)
  }
  for (const [id, { started }] of open) {
    const effect = started
      ? "It may have done some or all of its work, so check before you repeat it."
      : "It had not begun."
    yield* log.append({ type: "tool_result", id, isError: true, content: `${CUT_OFF} ${effect}` })
  }
  if (!run.some(({ type }) => type === "user")) return
  yield* noteStoppedTasks(run)
  const steps = run.filter(({ type }) => type === "reply").length
  yield* log.append({ type: "done", outcome: "interrupted", steps, usage: totalUsage(run) })
})

/** The position just after the step that made the latest checkpoint of this name. */
export const findCheckpoint = (events: ReadonlyArray<Event>, name: string): Effect.Effect<number, SessionError> => {
  const state = makeState(events)()
  const known = events.flatMap((event, position) =>
    event.type === "checkpoint" && !isUndone(state, position) ? [{ ...event, position }] : []
  )
  const found = known.findLast((checkpoint) => checkpoint.name === name.trim())
  if (!found) {
    const names = [...new Set(known.map((checkpoint) => checkpoint.name))].join(", ")
    const message = `The session has no checkpoint "${clip(name, 100)}". It has ${names || "none"}.`
    return Effect.fail(new SessionError({ reason: "NotFound", message }))
  }
  const AFTER_STEP: ReadonlyArray<Event["type"]> = ["text", "reasoning", "reply", "user", "compaction", "done"]
  const end = events.findIndex(({ type }, position) => position > found.position && AFTER_STEP.includes(type))
  return Effect.succeed(end === -1 ? events.length : end)
}

export interface Rewound extends Restored {
  /** The prompts that were taken back or brought back. */
  readonly prompts: ReadonlyArray<string>
}

const NOTHING: Restored = { restored: [], merged: [], conflicts: [] }

const INHERITED = {
  path: ".",
  reason: "what was changed before the fork can be undone only in the session that it came from"
}

/** Where each turn that is not undone begins. */
export const turnsOf = (events: ReadonlyArray<Event>): Array<{ readonly position: number; readonly text: string }> => {
  const state = makeState(events)()
  return events.flatMap((event, position) =>
    event.type === "user" && !event.steering && !isUndone(state, position) ? [{ position, text: event.text }] : []
  )
}

/** Takes back the last turn, or all since a checkpoint or a position. Gives undefined if there is nothing to take back. */
export const undo = Effect.fnUntraced(function*(target?: string | number) {
  const log = yield* SessionLog
  const events = yield* log.read()
  const turns = turnsOf(events)
  const to = typeof target === "string" ? yield* findCheckpoint(events, target) : target ?? turns.at(-1)?.position
  if (to === undefined) return undefined
  return yield* move({ type: "undo", to }, turns.filter(({ position }) => position >= to))
})

export const redo = Effect.gen(function*() {
  const log = yield* SessionLog
  const { redoable, undone } = log.state()
  const last = undone.at(-1)
  if (!last || redoable === 0) return undefined
  const turns = turnsOf((yield* log.read()).slice(0, last.end)).filter(({ position }) => position >= last.start)
  return yield* move({ type: "redo", to: last.start }, turns)
})

/** Files go first: if the process dies in between, doing it again finishes the job. */
const move = Effect.fnUntraced(function*(
  { to, type }: { readonly type: "undo" | "redo"; readonly to: number },
  turns: ReadonlyArray<{ readonly text: string }>
) {
  const log = yield* SessionLog
  const snapshots = yield* Effect.serviceOption(Snapshots)
  yield* log.flush
  const own = Option.isSome(snapshots) ? yield* snapshots.value[type](log.id, to) : NOTHING
  const events = yield* log.read()
  const isInherited = type === "undo" && to < (events.find((event) => event.type === "session")?.forkedAt ?? 0)
  const files = isInherited ? { ...own, conflicts: [...own.conflicts, INHERITED] } : own
  const before = log.state()
  const last = events.findLast((event, position) =>
    (event.type === "mode" || event.type === "done") && !isUndone(before, position)
  )
  yield* log.append({ type, to, files })
  // A mode set after the turn had ended is the user's choice, and no part of the turn.
  if (last?.type === "mode" && last.planning !== log.state().planning) yield* log.append(last)
  yield* log.flush
  const rewound: Rewound = { ...files, prompts: turns.map(({ text }) => text) }
  return rewound
}, Effect.uninterruptible)
