/** Undo and redo of a stored session, over `layerHistory`. */
export { redo, turnsOf, undo, unfinishedRun } from "@mortise/agent"
