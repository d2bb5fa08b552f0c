import type { ToolFailure } from "@mortise/core"
import { Context, type Effect } from "effect"

/**
 * What one project sees of lasting memory: its own and the user's. Another project's is out of reach, even by id.
 * Work can go on without memory, so a store that is in trouble fails the call and not the run.
 */
export class MemoryStore extends Context.Service<MemoryStore, {
  /** Does what `planSave` says, atomically. Undefined if the draft's id names nothing. */
  save(draft: Draft): Effect.Effect<Saved | undefined, ToolFailure>
  /** Gives what was removed. Its id is never used again. */
  remove(id: string): Effect.Effect<Memory | undefined, ToolFailure>
  /** Best first, and the latest among equals. A query that has no words is looked for as it stands. */
  search(query: string, limit: number): Effect.Effect<ReadonlyArray<Memory>, ToolFailure>
  /** The last to be saved comes first. */
  latest(
    scope: MemoryScope,
    limit: number
  ): Effect.Effect<{ readonly memories: ReadonlyArray<Memory>; readonly total: number }, ToolFailure>
}>()("@mortise/tools-memory/MemoryStore") {}

export type MemoryScope = "project" | "user"

export interface Memory {
  readonly id: string
  readonly scope: MemoryScope
  /** Empty if it has none, like `category`. */
  readonly title: string
  readonly category: string
  readonly content: string
}

/** With `id` it updates that memory, which keeps whatever is left out. */
export type Draft = Partial<Memory> & Pick<Memory, "content">

export interface Saved {
  /** "known" changed nothing, because `memory` already has that content. */
  readonly outcome: "added" | "updated" | "known"
  readonly memory: Memory
}
