import { type Part, Registry } from "@mortise/core"
import { Effect, type Layer, Result } from "effect"
import { memoryDigest } from "./digest.ts"
import type { MemoryStore } from "./MemoryStore.ts"
import { memoryTools } from "./memoryTools.ts"

/** `remember`, `recall` and `forget` over a store, and a digest of it in the prompt of an agent that can recall. */
export const memory = <R>(store: Layer.Layer<MemoryStore, never, R>) =>
  ({
    name: "memory",
    layer: store,
    tools: memoryTools,
    prompt: Registry.use((registry) => (Result.isSuccess(registry.find("recall")) ? memoryDigest : Effect.succeed("")))
  }) satisfies Part
