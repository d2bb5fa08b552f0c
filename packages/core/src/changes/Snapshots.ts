import { Context, Effect } from "effect"
import type { InfrastructureError } from "../errors.ts"
import type { ChangeSet } from "./ChangeSet.ts"
import type { FileDiff } from "./diff.ts"

/** Records what the calls of a session do to files, so that it can be taken back. */
export class Snapshots extends Context.Service<Snapshots, {
  /**
   * Runs a call and records what it changes, even if it fails, is interrupted or the process is killed.
   * With `changes`, only those paths are looked at; without, every file that git would not ignore.
   * Calls may overlap, and a position may have several.
   */
  around<A, E>(call: TrackedCall, effect: Effect.Effect<A, E>): Effect.Effect<A, E | InfrastructureError>
  /**
   * Takes back what was recorded at `position` or later, and is not taken back already.
   * Doing it again after a crash finishes the job, and is otherwise harmless.
   */
  undo(session: string, position: number): Effect.Effect<Restored, InfrastructureError>
  /** Brings back what the `undo` from that position took. */
  redo(session: string, position: number): Effect.Effect<Restored, InfrastructureError>
  /** Each file that the session changed and has not undone, from before its first change to what it holds now. By path. */
  changes(session: string): Effect.Effect<ReadonlyArray<FileDiff>, InfrastructureError>
  /**
   * Takes the first look at the files, which the first command would otherwise wait for. It says nothing if that fails.
   * Interrupting it ends the wait at once; the work goes on until the layer closes, and is done only once.
   */
  readonly warm: Effect.Effect<void>
  /** Frees a deleted session's records. */
  remove(session: string): Effect.Effect<void, InfrastructureError>
}>()("@mortise/core/Snapshots") {}

export interface TrackedCall {
  readonly session: string
  /** The length of the session's log when the call began. */
  readonly position: number
  readonly changes?: ChangeSet | undefined
}

/**
 * For a stage inside `Snapshots.around`: the files that the running command has changed so far. It gives undefined
 * where nothing records them.
 */
export const ChangedSoFar = Context.Reference<Effect.Effect<ReadonlyArray<ChangedFile> | undefined>>(
  "@mortise/core/ChangedSoFar",
  { defaultValue: () => Effect.succeed(undefined) }
)

export interface ChangedFile {
  readonly path: string
  /** Reads what it held when the command began. It is absent for a new file, and gives undefined if no copy was kept. */
  readonly before?: (() => Uint8Array | undefined) | undefined
}

/** Paths are relative to the root. An edit that someone else made afterwards is never removed. */
export interface Restored {
  readonly restored: ReadonlyArray<string>
  /** Restored around a later edit. */
  readonly merged: ReadonlyArray<string>
  /** Left alone. */
  readonly conflicts: ReadonlyArray<{ readonly path: string; readonly reason: string }>
}
