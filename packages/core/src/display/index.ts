/** What every front end shows alike. Nothing here needs Effect or Node, so a web page can import it. */
export { markChanges, type MarkedLine } from "./changedWords.ts"
export { describeCall, labelOfCall } from "./describeCall.ts"
