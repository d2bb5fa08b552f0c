/** What a person is shown of a session, as data. An item is never changed: another takes its place. */
import type { FileDiff } from "../changes/diff.ts"
import type { Restored } from "../changes/Snapshots.ts"
import type { Decision, EventOf } from "../session/Event.ts"
import type { CallLabel, Note, ToolResult } from "../tools/Tool.ts"
import type { CallState } from "./callState.ts"

export type Item = MessageItem | CallItem | TaskItem | UndoItem | FeedbackItem | PlainItem

interface Placed {
  /** That of the event which began the item. It is unique. */
  readonly position: number
}

export interface MessageItem extends Placed {
  readonly type: "text" | "reasoning"
  readonly text: string
  /** The model does not know of a `cut` one, which never ended properly. A `void` one is replaced, and leaves the list. */
  readonly state: "open" | "whole" | "cut" | "void"
}

export interface CallItem extends Placed {
  readonly type: "call"
  /** The model's own, which it may use again in a later step. */
  readonly id: string
  readonly label: CallLabel
  readonly state: CallState
  /** Policy has let it run. */
  readonly hasBegun?: true
  /** The arguments for the tool that the label names. */
  readonly input: unknown
  /** The call is not the model's. */
  readonly direct: boolean
  /** It runs the command of the prompt's `until`. */
  readonly until?: true
  readonly files?: ReadonlyArray<FileDiff>
  /** Those of its files that the user has reverted, once for each revert that stands. */
  readonly reverted?: ReadonlyArray<string>
  /** While it waits for one. */
  readonly approval?: EventOf<"approval"> | undefined
  /** The latest. */
  readonly decision?: Decision
  readonly result?: ShownResult
}

export interface ShownResult extends ToolResult {
  /** The tool's own, without a terminal's codes. */
  readonly output: string
  readonly applied?: true
  readonly notes: ReadonlyArray<Note>
}

export interface TaskItem extends Placed {
  readonly type: "task"
  readonly task: string
  readonly role: string | undefined
  readonly description: string
  readonly items: ReadonlyArray<Item>
  readonly outcome?: EventOf<"done">["outcome"]
  /** The run that it worked for was ended or restarted, and it has not gone on. */
  readonly isCutOff?: true
}

export interface UndoItem extends Placed {
  readonly type: "undo"
  readonly files: Restored
  /** What it took back. */
  readonly items: ReadonlyArray<Item>
}

/** What the model was told of its changes after their calls had ended. */
export interface FeedbackItem extends Placed {
  readonly type: "feedback"
  readonly text: string
}

/** The events that are shown as they are. */
export const PLAIN_EVENTS = [
  "user",
  "report",
  "answer",
  "warning",
  "error",
  "retry",
  "resume",
  "compaction",
  "pruning",
  "plan",
  "mode",
  "model",
  "effort",
  "checkpoint",
  "page",
  "facts",
  "redo",
  "revert",
  "done"
] as const

export type PlainItem = Placed & EventOf<(typeof PLAIN_EVENTS)[number]>

/** What one event did to the items, for a front end that draws as it goes. Each has the item as it now is. */
export type Change =
  & {
    /** The sub-agent whose item it is. */
    readonly task?: TaskItem
  }
  & (
    /** A message is added empty, and its text follows in pieces. */
    | { readonly type: "added"; readonly item: Item }
    | { readonly type: "piece"; readonly item: MessageItem; readonly delta: string }
    | { readonly type: "ended"; readonly item: MessageItem }
    | { readonly type: "previewed"; readonly item: CallItem; readonly files: ReadonlyArray<FileDiff> }
    | { readonly type: "asked"; readonly item: CallItem }
    | { readonly type: "decided"; readonly item: CallItem; readonly decision: Decision }
    | { readonly type: "finished"; readonly item: CallItem; readonly result: ShownResult }
    | { readonly type: "task_ended"; readonly item: TaskItem }
  )

export const findTask = (items: ReadonlyArray<Item>, task: string): TaskItem | undefined =>
  items.findLast((item): item is TaskItem => item.type === "task" && item.task === task)

/** Models reuse the ids of calls, so the latest is meant. */
export const findCall = (items: ReadonlyArray<Item>, id: string, task?: string): CallItem | undefined => {
  const among = task === undefined ? items : findTask(items, task)?.items
  return among?.findLast((item): item is CallItem => item.type === "call" && item.id === id)
}
