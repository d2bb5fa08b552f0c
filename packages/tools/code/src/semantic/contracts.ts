/** What semantic search needs from outside. It can do without either, so their failures cost only quality or time. */
import type { ToolFailure } from "@mortise/core"
import type { Effect } from "effect"

export interface Embedder {
  /** Differs between any two embedders whose vectors cannot be compared. */
  readonly key: string
  /** The most texts to give `embed` at once. */
  readonly batchSize: number
  /** A vector of length 1 for each text, in order. */
  readonly embed: (texts: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<Float32Array>, ToolFailure>
}

/** One embedder's vectors, by the hash of their text. It is a cache, and may forget any of them. */
export interface VectorStore {
  readonly get: (hashes: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, Float32Array>, ToolFailure>
  readonly put: (vectors: ReadonlyMap<string, Float32Array>) => Effect.Effect<void, ToolFailure>
}

export interface Embeddings {
  readonly embedder: Embedder
  /** Without it, vectors last as long as the session. */
  readonly store?: VectorStore | undefined
}
