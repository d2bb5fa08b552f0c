export { lastFrames, makeFrames } from "@mortise/text/frames"
export { applyChanges, recoverChanges } from "./changes/apply.ts"
export type { Change, ChangeSet, DeletedEntry } from "./changes/ChangeSet.ts"
export { diffChanges, diffLines, type FileDiff, formatDiff } from "./changes/diff.ts"
export { fingerprint, fingerprinter } from "./changes/fingerprint.ts"
export { mergeLines } from "./changes/merge.ts"
export { ReadTracker, type TextPosition, type TextSpan } from "./changes/ReadTracker.ts"
export {
  type BackgroundWork,
  type ChangedFile,
  ChangedSoFar,
  didRestore,
  type LogState,
  type PathNote,
  RecordCommand,
  type Recoverable,
  ReportBackgroundWork,
  type Restored,
  type Retried,
  type SeenVersion,
  type SessionFile,
  type SessionFiles,
  Snapshots,
  type TrackedCall,
  turnIdOf,
  type UndoOptions,
  type Unlogged
} from "./changes/Snapshots.ts"
export { diffVersions, type FileVersion, type FileVersions, withMoves } from "./changes/versions.ts"
export { layerVolatileSnapshots } from "./changes/volatile/layerVolatileSnapshots.ts"
export { Clearance, GIT_COMPANIONS, type GitWork, isInertGitSetting, isLifted, UNASKED } from "./Clearance.ts"
export { InfrastructureError, orUndefined, SettingsError, ToolFailure } from "./errors.ts"
export { type Job, type JobEnd, Jobs } from "./Jobs.ts"
export { AnswerTooLarge, type BodyLimit, limitBody } from "./limitBody.ts"
export { Limits, type LimitValues } from "./Limits.ts"
export { locateProgram } from "./locateProgram.ts"
export { Advice, layerAdvice } from "./parts/Advice.ts"
export { asEffect } from "./parts/asEffect.ts"
export { type CommandResult, commandsOf, describeCause, type PartCommand } from "./parts/commands.ts"
export { type Environment, Host, type Programs, type Proxy, worktreesIn } from "./parts/Host.ts"
export { Lineage } from "./parts/Lineage.ts"
export { onFirstUse } from "./parts/onFirstUse.ts"
export {
  type Assembled,
  type CommandOutcome,
  type FailureOf,
  type NeededBy,
  type Part,
  type ProvidedBy,
  type SettingsOf,
  type SlashCommand,
  type Supplied,
  supply,
  type Surroundings
} from "./parts/Part.ts"
export { providedModel } from "./parts/providers.ts"
export * as Setting from "./parts/Setting.ts"
export {
  type Command,
  type CommandExit,
  describeBlock,
  describeExit,
  describeWithheld,
  hasCommandRun,
  HostGate,
  type HostRequest,
  type Protection,
  type PublishedServer,
  Sandbox,
  type SandboxStatus,
  type Step,
  Unsandboxed
} from "./Sandbox.ts"
export * as Credentials from "./secrets/index.ts"
export {
  type Effort,
  isWanted,
  type Secrecy,
  secrecy,
  type SecretFiles,
  Secrets,
  type SecretSource,
  type SecretSources,
  type SecretsService,
  WantedSecrets
} from "./secrets/Secrets.ts"
export { EFFORT_NAMES, type EffortLevel, type EffortName, EFFORTS, readEffort } from "./session/effort.ts"
export type { Decision, ErrorKind, Event, EventOf, Facts, Prompt, Remedy } from "./session/Event.ts"
export { followSession, pollEvents } from "./session/followSession.ts"
export { InstructionSources } from "./session/InstructionSources.ts"
export { lastTurn } from "./session/lastTurn.ts"
export { type FeedbackAnswer, type FeedbackSource, feedbackWaits, LateFeedback } from "./session/LateFeedback.ts"
export type { CompactionMoment, Lifecycle, PromptVerdict, RunEndMoment } from "./session/Lifecycle.ts"
export {
  type FinishReason,
  type Message,
  Model,
  ModelError,
  type ModelEvent,
  type ModelRequest,
  type ModelService,
  type Prices,
  REASONING_EFFORTS,
  type ReasoningEffort,
  type Usage
} from "./session/Model.ts"
export { SessionLog } from "./session/SessionLog.ts"
export { type OpenSession, SessionError, type SessionInfo, SessionStore } from "./session/SessionStore.ts"
export { isUndone, makeState, type SessionState } from "./session/state.ts"
export { formatTodos, type Todo } from "./session/todos.ts"
export { traceRequest } from "./session/traceRequest.ts"
export { CommandCall, NamedCommand } from "./session/until.ts"
export { totalUsage } from "./session/usage.ts"
export { Spawner, type Task, type TaskResult } from "./Spawner.ts"
export { type Peer, startPeer } from "./startPeer.ts"
export { type Program, startProgram } from "./startProgram.ts"
export { fillVariables } from "./text/fillVariables.ts"
export { makeTailBuffer } from "./text/TailBuffer.ts"
export * as TextFormat from "./text/TextFormat.ts"
export { byteLength, clip, headBytes, tailBytes } from "./text/truncate.ts"
export { fitsPattern, formatSize, nearest, plural, quoted, shellQuote } from "./text/words.ts"
export { orderStages, type Slot, SLOTS } from "./tools/callPath.ts"
export { decodeCall } from "./tools/decode.ts"
export { type CallOutcome, Dispatcher } from "./tools/Dispatcher.ts"
export { canonical, type JsonSchema } from "./tools/jsonSchema.ts"
export { LiveOutput } from "./tools/LiveOutput.ts"
export { escapeStrays, parseJson } from "./tools/looseJson.ts"
export type { Middleware, PreparedCall, ToolCall } from "./tools/Middleware.ts"
export { addNotes } from "./tools/notes.ts"
export { type Place, Places } from "./tools/Places.ts"
export { Registry, type Withhold } from "./tools/Registry.ts"
export { parseArguments } from "./tools/repair.ts"
export * as Tool from "./tools/Tool.ts"
// A part's inferred type names its tools by `ToolOf`, since a declaration cannot reach into the namespace.
export type { CallError, Image, Note, Tool as ToolOf, ToolResult, ToolSpec } from "./tools/Tool.ts"
export { ownSnapshots } from "./tools/undoStage.ts"
export { makeUseTool } from "./tools/useTool.ts"
export { confine, type Confinement } from "./workspace/confine.ts"
export { holdsPackedText, PACKED_TEXT_ENDINGS } from "./workspace/fileKinds.ts"
export { type OutsideRead, OutsideReads } from "./workspace/OutsideReads.ts"
export * as Paths from "./workspace/paths.ts"
export {
  type DirectoryEntry,
  type ExtendedWorkspace,
  type FileMatches,
  type FileStat,
  type GrepQuery,
  type Journal,
  type NativeSearch,
  type ResolveOptions,
  type Spill,
  Workspace,
  WorkspaceError
} from "./workspace/Workspace.ts"
