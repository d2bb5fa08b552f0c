/** Everything that happens in a session, as JSON data. */
import type { Schema } from "effect"
import type { FileDiff } from "../changes/diff.ts"
import type { ToolResult, ToolSpec } from "../tools/Tool.ts"
import type { FinishReason, ModelError, Usage } from "./Model.ts"

export type Event =
  /** The first event. It fixes the prefix of every request. */
  | {
    readonly type: "session"
    readonly version: 1
    readonly id: string
    readonly model: string
    readonly system: string
    readonly tools: ReadonlyArray<ToolSpec>
  }
  | { readonly type: "user"; readonly text: string }
  /** Something that Mortise tells the model. */
  | { readonly type: "notice"; readonly topic: "instructions" | "repetition"; readonly text: string }
  /** Something that Mortise tells the user. */
  | { readonly type: "warning"; readonly message: string }
  | { readonly type: "text"; readonly delta: string }
  | { readonly type: "reasoning"; readonly delta: string }
  | ({ readonly type: "usage" } & Usage)
  /** A reply has ended properly. The text and reasoning before it, and the calls straight after it, are one message. */
  | { readonly type: "reply"; readonly finishReason: FinishReason; readonly providerData?: Schema.Json }
  /** The arguments are parsed where they parse, and otherwise the model's own text. */
  | { readonly type: "tool_call"; readonly id: string; readonly name: string; readonly arguments: unknown }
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
  | { readonly type: "error"; readonly kind: ErrorKind; readonly message: string }
  /** Closes a run, however it ended. */
  | {
    readonly type: "done"
    readonly outcome: "completed" | "failed" | "interrupted"
    readonly steps: number
    readonly usage: Usage
  }

/** Whether policy let a call run, on whose word, and why. */
export interface Decision {
  readonly allowed: boolean
  /** "approval" is one that the user gave earlier. "nobody" means that it needed one, and nobody could be asked. */
  readonly by: "profile" | "settings" | "approval" | "user" | "nobody"
  readonly reason: string
  /** Of the command, if the call runs one. */
  readonly intent?: string
}

export type ErrorKind =
  | ModelError["kind"]
  | "max_steps"
  | "repetition"
  | "output_limit"
  | "content_filter"
  | "infrastructure"
  | "internal"
