/** Everything that happens in a session, as JSON data. */
import type { Schema } from "effect"
import type { FileDiff } from "../changes/diff.ts"
import type { Restored } from "../changes/Snapshots.ts"
import type { Image, ToolResult, ToolSpec } from "../tools/Tool.ts"
import type { FinishReason, ModelError, Usage } from "./Model.ts"
import type { Todo } from "./todos.ts"

export type Event =
  /** The first event. It fixes the prefix of every request. */
  | {
    readonly type: "session"
    readonly version: 1
    readonly id: string
    readonly model: string
    readonly system: string
    readonly tools: ReadonlyArray<ToolSpec>
    /** Names the project's instructions that `system` holds. Empty for none. */
    readonly instructionsVersion: string
    /** For a fork: how many events it took over from another session. */
    readonly forkedAt?: number
  }
  /** Later replies are this model's. */
  | { readonly type: "model"; readonly model: string }
  /** It begins a turn, unless it is `steering`: typed while the agent worked. */
  | ({ readonly type: "user"; readonly steering?: true } & Prompt)
  /** Something that Mortise tells the model. One with a `version` amends the prefix, until the next on its topic. */
  | {
    readonly type: "notice"
    readonly topic:
      | "instructions"
      | "tools"
      | "repetition"
      | "job"
      | "mode"
      | "command"
      | "fork"
      | "moved"
      | "feedback"
      | "start"
      | "context"
      | "sent_back"
    readonly text: string
    readonly version?: string
  }
  /** Something that Mortise tells the user. A `damaged` one stands in for an event that could not be read back. */
  | { readonly type: "warning"; readonly message: string; readonly damaged?: true }
  | { readonly type: "text"; readonly delta: string }
  | { readonly type: "reasoning"; readonly delta: string }
  /** Of one request. `source` is absent for a step of the conversation itself. */
  | ({ readonly type: "usage"; readonly source?: "compaction" | "subagent" | "tool" } & Usage)
  /** A reply has ended properly. The text and reasoning before it, and the calls straight after it, are one message. */
  | { readonly type: "reply"; readonly finishReason: FinishReason; readonly providerData?: Schema.Json }
  /** The arguments are parsed where they parse, and otherwise the model's own text. A `direct` call is not the model's. */
  | {
    readonly type: "tool_call"
    readonly id: string
    readonly name: string
    readonly arguments: unknown
    readonly direct?: true
  }
  /** A request failed and will be sent again. Its text and reasoning so far are void. */
  | {
    readonly type: "retry"
    readonly kind: ModelError["kind"]
    readonly message: string
    readonly attempt: number
    readonly delayMs: number
  }
  | { readonly type: "preview"; readonly id: string; readonly files: ReadonlyArray<FileDiff> }
  | ({ readonly type: "decision"; readonly id: string; readonly tool: string } & Decision)
  | ({ readonly type: "tool_result"; readonly id: string } & ToolResult)
  /** The whole todo list. */
  | { readonly type: "plan"; readonly todos: ReadonlyArray<Todo> }
  /** A `carried` one is nobody's choice: it takes the mode across an undo or a redo. */
  | { readonly type: "mode"; readonly planning: boolean; readonly carried?: true }
  | { readonly type: "checkpoint"; readonly name: string }
  /** A page for the user to look at. Its scheme is http or https. */
  | { readonly type: "page"; readonly url: string }
  /** An event of a sub-agent's, at any depth. Its `user` event opens the task, and its `done` closes it. */
  | { readonly type: "subagent"; readonly task: string; readonly role?: string; readonly event: Event }
  /** From here on, requests hold `text` in place of the messages before position `keepFrom`. */
  | {
    readonly type: "compaction"
    readonly reason: "window" | "overflow" | "asked"
    readonly text: string
    readonly keepFrom: number
    /** What the messages that are kept are cut to, if they have to be. */
    readonly maxMessageBytes?: number
    /** The part of `text` that the model wrote. */
    readonly summary: string
    readonly tokensBefore: number
    readonly tokensAfter: number
  }
  /** `undo` makes the events from position `to` on void, and `redo` reverses the latest `undo`. */
  | { readonly type: "undo" | "redo"; readonly to: number; readonly files: Restored }
  | { readonly type: "error"; readonly kind: ErrorKind; readonly message: string }
  /** Closes a run, however it ended. */
  | {
    readonly type: "done"
    readonly outcome: "completed" | "failed" | "interrupted"
    readonly steps: number
    readonly usage: Usage
  }

export interface Prompt {
  /** The user's own words. */
  readonly text: string
  /** What they pointed at, such as a file's content. Compaction may drop this and the images. */
  readonly attached?: string
  readonly images?: ReadonlyArray<Image>
}

/** Whether policy let a call run, on whose word, and why. */
export interface Decision {
  readonly allowed: boolean
  /** "approval" is one that the user gave earlier. "nobody" means that it needed one, and nobody could be asked. */
  readonly by: "profile" | "settings" | "plan" | "approval" | "user" | "nobody"
  readonly reason: string
  /** Of the command, if the call runs one. */
  readonly intent?: string
}

export type ErrorKind =
  | ModelError["kind"]
  | "max_steps"
  | "repetition"
  | "refused"
  | "not_accepted"
  | "output_limit"
  | "content_filter"
  | "infrastructure"
  | "internal"
