/** The contract between the loop and a language model. It is neutral: wire formats belong to the adapters. */
import { Context, Data, type Effect, type Schema, type Stream } from "effect"
import type { Image, ToolSpec } from "../tools/Tool.ts"
import type { EventOf } from "./Event.ts"
import type * as Schemas from "./schema.ts"

export class Model extends Context.Service<Model, {
  /** As the user names it, such as "ollama/qwen3". */
  readonly id: string
  /** In tokens, where it is known without asking the provider. The first use may load a table, so ask late. */
  readonly contextWindow?: Effect.Effect<number | undefined>
  /** One attempt at a request. A stream that does not fail ends with exactly one `finish`. */
  stream(request: ModelRequest): Stream.Stream<ModelEvent, ModelError>
}>()("@mortise/core/Model") {}

export interface ModelRequest {
  readonly sessionId: string
  readonly system: string
  readonly tools: ReadonlyArray<ToolSpec>
  /** A message keeps its identity from one request to the next, so an adapter may cache its encoding. */
  readonly messages: ReadonlyArray<Message>
}

export type Message =
  | { readonly role: "user"; readonly text: string; readonly images?: ReadonlyArray<Image> }
  | {
    readonly role: "assistant"
    readonly text: string
    readonly reasoning: string
    readonly toolCalls: ReadonlyArray<{
      readonly id: string
      readonly name: string
      readonly arguments: Readonly<Record<string, unknown>>
    }>
    readonly providerData?: Schema.Json
    /** The `Model.id` that wrote it. Absent means the model that is being asked. */
    readonly model?: string
  }
  | {
    readonly role: "tool"
    readonly callId: string
    readonly content: string
    readonly isError: boolean
    readonly images?: ReadonlyArray<Image>
  }

export type Usage = typeof Schemas.Usage.Type

export type FinishReason = EventOf<"reply">["finishReason"]

export type ModelEvent =
  | { readonly type: "text"; readonly delta: string }
  | { readonly type: "reasoning"; readonly delta: string }
  | ({ readonly type: "usage" } & Usage)
  | {
    readonly type: "finish"
    readonly reason: FinishReason
    /** Calls come only with a proper end. Their arguments are the model's own text, which may not be JSON. */
    readonly toolCalls: ReadonlyArray<{ readonly id: string; readonly name: string; readonly arguments: string }>
    /** What the provider wants back with this message, such as signed reasoning. */
    readonly providerData?: Schema.Json
  }

export class ModelError extends Data.TaggedError("ModelError")<{
  readonly kind: EventOf<"retry">["kind"]
  readonly message: string
  readonly retryable: boolean
  /** How long the provider asked us to wait. */
  readonly retryAfterMs?: number | undefined
}> {}
