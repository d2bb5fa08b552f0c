import { Context, Effect } from "effect"
import type { InfrastructureError } from "../errors.ts"
import type * as Schemas from "../session/schema.ts"
import type { SessionError } from "../session/SessionStore.ts"
import type { ChangeSet } from "./ChangeSet.ts"
import type { FileDiff } from "./diff.ts"
import { fingerprint } from "./fingerprint.ts"
import type { FileVersions } from "./versions.ts"

/** Records what the calls of a session do to files and repositories, so that it can be taken back. */
export class Snapshots extends Context.Service<Snapshots, {
  /**
   * Runs a call and records what it changes, even if it fails, is interrupted or the process is killed.
   * With `changes`, only those paths are looked at; without, all under the root that cannot be rebuilt.
   * Calls may overlap, and a position may have several. Unless `succeeded` says otherwise, a `git push` in the command is taken to have gone through.
   */
  around<A, E>(
    call: TrackedCall,
    effect: Effect.Effect<A, E>,
    succeeded?: (result: A) => boolean
  ): Effect.Effect<A, E | InfrastructureError>
  /** What these changes, or without them any command, could destroy although no copy of it can be kept. */
  atRisk(changes?: ChangeSet): Effect.Effect<ReadonlyArray<PathNote>>
  /** From here on the user is at work again, so what changes while only a job runs may well be theirs. */
  endTurn(session: string): Effect.Effect<void>
  /** Takes back what was recorded at `position` or later and is not taken back already, and ends those calls' jobs. */
  undo(session: string, position: number, options?: UndoOptions & LogState): Effect.Effect<Restored, RestoreFailure>
  /** The turn of the latest call that no undo has taken back, as `turnIdOf` names it. */
  lastTurn(session: string): Effect.Effect<string | undefined, InfrastructureError>
  /** Tries again what the latest undo had to leave. Gives undefined if it left nothing. */
  retry(session: string, options?: UndoOptions): Effect.Effect<Retried | undefined, RestoreFailure>
  /** Brings back what the latest `undo` from that position took. */
  redo(session: string, position: number, log?: LogState): Effect.Effect<Restored, InfrastructureError>
  /**
   * Finishes every undo and redo in the project that a crash cut off. Then it gives this session's latest one, if that
   * began when the log had at least `logLength` events: it is one that the log may not know of.
   */
  resume(session: string, logLength: number): Effect.Effect<Unlogged | undefined, InfrastructureError>
  /** What each undo in the project replaced, or with `path` each kept version of that file. The latest first. */
  recoverable(path?: string): Effect.Effect<ReadonlyArray<Recoverable>, InfrastructureError>
  /** Brings back one of those, whatever has happened since. `path` is the one that it was listed for. */
  recover(
    id: string,
    options?: UndoOptions & { readonly path?: string | undefined }
  ): Effect.Effect<Restored, RestoreFailure>
  /** Each file that the session changed and has not undone, from before its first change to what it holds now. By path. */
  changes(session: string): Effect.Effect<ReadonlyArray<FileDiff>, InfrastructureError>
  /** The same files with their content, in no order. A move is two of them. */
  files(session: string): Effect.Effect<SessionFiles, InfrastructureError>
  /**
   * Takes these back to before the session changed them, or on a conflict none. Their changes then no longer count for
   * an undo, and no undo or redo reverses this.
   */
  revert(session: string, position: number, files: ReadonlyArray<SeenVersion>): Effect.Effect<Restored, RestoreFailure>
  /** Takes back one of the `reverts` that `files` lists, around later edits, or on a conflict not at all. */
  unrevert(session: string, position: number, id: string): Effect.Effect<Restored, RestoreFailure>
  /**
   * Takes the first look at the files, which the first command would otherwise wait for. It says nothing if that fails.
   * Interrupting it ends the wait at once; the work goes on until the layer closes, and is done only once.
   */
  readonly warm: Effect.Effect<void>
  /** Frees a deleted session's records. */
  remove(session: string): Effect.Effect<void, InfrastructureError>
}>()("@mortise/core/Snapshots") {}

/** A `SessionError` says that an id, or a path of the options, names nothing. */
type RestoreFailure = SessionError | InfrastructureError

export interface SessionFiles {
  readonly files: ReadonlyArray<SessionFile>
  /** False if what some call changed is not known. */
  readonly isWhole: boolean
  /** Those that can be taken back, the latest first. */
  readonly reverts: ReadonlyArray<{ readonly id: string; readonly paths: ReadonlyArray<string> }>
}

export interface SessionFile extends FileVersions {
  /** An `unsure` one changed while a command ran, so perhaps by the user. Someone else has edited a `mixed` one too. */
  readonly author: "session" | "unsure" | "mixed"
}

/** What a path must still hold: the `id` of its version, or undefined for no file. */
export interface SeenVersion {
  readonly path: string
  readonly id: string | undefined
}

export interface TrackedCall {
  readonly session: string
  /** The length of the session's log when the call began. */
  readonly position: number
  readonly changes?: ChangeSet | undefined
  /** Its text, if it is a command. It helps to tell two sessions' commands apart. */
  readonly command?: string | undefined
}

/** A path here stands for all that lies in it, and a `.git` for that repository's branches, index and stash. */
export interface UndoOptions {
  /** Changes nothing, and only says what it would do. */
  readonly dryRun?: boolean | undefined
  /** Leaves these as they are, for good. */
  readonly keep?: ReadonlyArray<string> | undefined
  /** Takes these back, or all, even over a later edit, or where the change may be someone else's. */
  readonly force?: boolean | ReadonlyArray<string> | undefined
}

export interface LogState {
  readonly logLength?: number | undefined
  /** The stretches that the log has as undone. An undo of what came before them leaves their calls alone. */
  readonly undone?: ReadonlyArray<{ readonly start: number; readonly end: number }> | undefined
  /** The turns that the log knows. If given, the calls of any other are left alone, whatever their position. */
  readonly turns?: ReadonlyArray<string> | undefined
  /** Lines before the position are damaged, so a record that names no turn may belong to an earlier one. */
  readonly isDamaged?: boolean | undefined
}

/** Names a turn by its prompt, in a way that starts with the prompt's position. */
export const turnIdOf = (position: number, text: string): string => `${position} ${fingerprint(Buffer.from(text))}`

export interface PathNote {
  readonly path: string
  readonly reason: string
}

/** Paths are relative to the root. An optional list is left out when it is empty. */
export type Restored = typeof Schemas.Restored.Type

/** Whether it changed anything, or under `dryRun` would. */
export const didRestore = ({ git = [], merged, removed = [], restored }: Restored): boolean =>
  [git, merged, removed, restored].some((list) => list.length > 0)

export interface Retried {
  /** That of the undo. */
  readonly position: number
  readonly files: Restored
}

export interface Unlogged extends Retried {
  readonly type: "undo" | "redo"
}

export interface Recoverable {
  readonly id: string
  /** When it was kept, in ISO 8601. */
  readonly keptAt: string
  readonly summary: string
}

/**
 * For a stage inside `Snapshots.around`: the files that the running command has changed so far. It gives undefined
 * where nothing records them.
 */
export const ChangedSoFar = Context.Reference<Effect.Effect<ReadonlyArray<ChangedFile> | undefined>>(
  "@mortise/core/ChangedSoFar",
  { defaultValue: () => Effect.succeed(undefined) }
)

/** For a stage that runs a command of its own after the call, as a hook does. Undo then takes back what that changes too. */
export const RecordCommand = Context.Reference<
  <A, E>(command: string, run: Effect.Effect<A, E>) => Effect.Effect<A, E | InfrastructureError>
>("@mortise/core/RecordCommand", { defaultValue: () => (_, run) => run })

export interface ChangedFile {
  readonly path: string
  /** Reads what it held when the command began. It is absent for a new file, and gives undefined if no copy was kept. */
  readonly before?: (() => Uint8Array | undefined) | undefined
}

/** Work that goes on after its call has returned. */
export interface BackgroundWork {
  /** Succeeds once the work has ended. */
  readonly wait: Effect.Effect<void>
  readonly cancel: Effect.Effect<void>
}

/** A tool reports such work here, so that what it writes is recorded too, and an undo of the call can end it. */
export const ReportBackgroundWork = Context.Reference<(work: BackgroundWork) => void>(
  "@mortise/core/ReportBackgroundWork",
  { defaultValue: () => () => {} }
)
