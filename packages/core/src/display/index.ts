/** What every front end shows alike. Nothing here needs Effect or Node, so a web page can import it. */
export { asCutOff, type CallState, isOpen, UNFINISHED } from "./callState.ts"
export { markChanges, type MarkedLine } from "./changedWords.ts"
export { describeCall, labelOfCall } from "./describeCall.ts"
export { causeOf, countLines, outcomeOf, reasonOf } from "./describeOutcome.ts"
export { describePruning } from "./describePruning.ts"
export { describeRevert } from "./describeRevert.ts"
export { EFFORT_HINTS } from "./efforts.ts"
export { isWorrying } from "./facts.ts"
export { adviceLines, describeRetry, formatWait, waitLeftMs } from "./failures.ts"
export { imageTypeOf } from "./imageType.ts"
export {
  type CallItem,
  type Change,
  findCall,
  findTask,
  type Item,
  type MessageItem,
  type ShownResult,
  type TaskItem
} from "./items.ts"
export { formatMention, MAX_PATH_CHARS, mentionAt, mentionsIn, splitRange, withoutPunctuation } from "./mentions.ts"
export { plainOutput } from "./plainOutput.ts"
export { PROFILE_SUMMARIES } from "./profiles.ts"
export { matchCommands, parseCommand } from "./slash.ts"
export { makeTimeline, type Snapshot, type Summary, type Timeline } from "./timeline.ts"
export { readUndoWords } from "./undoWords.ts"
